package pmf

import (
	"iter"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/odds/odds/internal/weights"
)

// A cache holds what makes repeated questions to one distribution cheap.
type cache[T comparable] struct {
	index       later[Index[T]]
	denominator later[weights.Denominator]
	ladder      later[ladder]
}

func (d Dist[T]) cache() *cache[T] {
	if d.b.cache.Load() == nil {
		d.b.cache.CompareAndSwap(nil, new(cache[T]))
	}
	return d.b.cache.Load()
}

// A later is a value that is built once it has been asked for often enough to pay.
type later[V any] struct {
	value atomic.Pointer[V]
	asked atomic.Int32
}

// get returns nil for the first few questions. Goroutines that race here build equal values.
func (l *later[V]) get(few int32, build func() *V) *V {
	value := l.value.Load()
	if value == nil && l.asked.Add(1) > few {
		value = build()
		l.value.Store(value)
	}
	return value
}

// scansPerIndex is how many searches through all the outcomes take as long as indexing them.
const scansPerIndex = 8

// WeightOf returns the weight of v, which has passed [CheckOutcome]. It is
// empty if v is not an outcome.
func (d Dist[T]) WeightOf(v T) weights.Nat {
	if d.b.lazy != nil {
		w, ok := d.b.lazy.weightOf(v)
		if ok {
			return w
		}
	}
	outcomes := d.Outcomes()
	var index *Index[T]
	if len(outcomes) > scanLimit {
		index = d.cache().index.get(scansPerIndex, func() *Index[T] { return indexOf(outcomes) })
	}
	var i int
	if index != nil {
		i = index.Find(v)
	} else {
		i = slices.Index(outcomes, v)
	}
	if i < 0 {
		return nil
	}
	return d.Weight(i)
}

// Beside yields the number of each of d's outcomes, and its weight in e.
func Beside[T comparable](d, e Dist[T]) iter.Seq2[int, weights.Nat] {
	return func(yield func(int, weights.Nat) bool) {
		weightOf := func(i int) weights.Nat { return e.WeightOf(d.Outcomes()[i]) }
		if d.Len() == e.Len() && slices.Equal(d.Outcomes(), e.Outcomes()) {
			weightOf = e.Weight
		}
		for i := 0; i < d.Len() && yield(i, weightOf(i)); i++ {
		}
	}
}

// Share returns w over the total, in lowest terms.
func (d Dist[T]) Share(w weights.Nat) *big.Rat {
	const gcdsPerFactoring = 2
	if len(d.b.total) > 1 {
		den := d.cache().denominator.get(gcdsPerFactoring, d.denominator)
		if den != nil {
			return den.Ratio(w)
		}
	}
	return weights.Ratio(w, d.b.total)
}

// Shares yields the [Dist.Share] of each weight, with its number.
func (d Dist[T]) Shares() iter.Seq2[int, *big.Rat] {
	if len(d.b.total) > 1 && d.Len() > tiny {
		return d.cache().denominator.get(0, d.denominator).Ratios(d.Weights())
	}
	return func(yield func(int, *big.Rat) bool) {
		for i := 0; i < d.Len() && yield(i, d.Share(d.Weight(i))); i++ {
		}
	}
}

func (d Dist[T]) denominator() *weights.Denominator {
	return weights.NewDenominator(d.b.total, d.Len())
}
