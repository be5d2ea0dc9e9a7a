package pmf

import (
	"math/big"
	"sync/atomic"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/weights"
)

// A cache holds what makes repeated questions to one distribution cheap.
type cache struct {
	denominator later[weights.Denominator]

	// These depend on the outcomes, so only a Body of more than Few has them.
	slots     later[numbering]
	ladder    later[ladder]
	spellings later[map[string]bool] // see [RefuseTwin]
}

func (b *Body) cached() *cache {
	if b.cache.Load() == nil {
		b.cache.CompareAndSwap(nil, new(cache))
	}
	return b.cache.Load()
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

// Position returns where v, which has passed [CheckOutcome], is among d's outcomes, or -1.
func Position[T comparable](d Dist[T], v T) int {
	if d.outcomes == nil {
		return d.body.lazyPosition(v)
	}
	slots, isNew := d.body.slots()
	if isNew {
		enter(slots, d.outcomes)
		d.body.cached().slots.value.Store(slots)
	}
	return find(slots, d.outcomes, v)
}

// slots returns the numbering of b's outcomes, or nil while it is quicker to scan. If it
// is new, the caller fills it and stores it.
func (b *Body) slots() (x *numbering, isNew bool) {
	const scansPerNumbering = 8
	if b.len <= Few {
		return nil, false
	}
	slots := &b.cached().slots
	if x = slots.value.Load(); x != nil || slots.asked.Add(1) <= scansPerNumbering {
		return x, false
	}
	x = &numbering{ceiling: b.len + 1}
	x.reserve(b.len, 0, 0, 0)
	return x, true
}

// Prob returns the probability of outcome i, or of no outcome if i is -1. It may not be
// in lowest terms. Unlike [Body.Weight], it lists no weights that are not yet listed.
func (b *Body) Prob(i int) (ways, outOf weights.Nat) {
	switch {
	case i < 0:
		return nil, weights.One
	case b.lazy != nil && b.lazy.prefersFormula(1):
		return b.lazy.prob(i)
	}
	return b.Weight(i), b.Total()
}

// Probs yields the [Body.Prob] of each of some outcomes, all out of the same number.
func (b *Body) Probs(positions []int, yield func(ways, outOf weights.Nat)) {
	byFormula := b.lazy != nil && b.lazy.prefersFormula(len(positions))
	for _, i := range positions {
		if byFormula {
			yield(b.lazy.prob(i))
		} else {
			yield(b.Weight(i), b.Total())
		}
	}
}

// WeightAt is [Body.Prob] as a weight. Where the formula has another total, that takes the table.
func (b *Body) WeightAt(op fault.Op, i int) weights.Nat {
	if b == nil || i >= 0 && b.total == nil {
		op.Check(b.Check("the distribution"))
		return b.Weight(i)
	}
	ways, _ := b.Prob(i)
	return ways
}

// ProbRat is [Body.Prob] in lowest terms.
func (b *Body) ProbRat(i int) *big.Rat {
	ways, outOf := b.Prob(i)
	if b.total == nil {
		return weights.Ratio(ways, outOf)
	}
	return b.Share(ways)
}

// Share returns w over the total, in lowest terms.
func (b *Body) Share(w weights.Nat) *big.Rat {
	const gcdsPerFactoring = 2
	if len(b.Total()) > 1 {
		if den := b.cached().denominator.get(gcdsPerFactoring, b.denominator); den != nil {
			return den.Ratio(w)
		}
	}
	return weights.Ratio(w, b.Total())
}

// Shares yields the [Body.Share] of each weight, with its position.
func (b *Body) Shares(yield func(int, *big.Rat) bool) {
	const tooFewToBatch = 4
	if len(b.Total()) > 1 && b.len > tooFewToBatch {
		b.cached().denominator.get(0, b.denominator).Ratios(b.Weights())(yield)
		return
	}
	for i := 0; i < b.len && yield(i, b.Share(b.Weight(i))); i++ {
	}
}

func (b *Body) denominator() *weights.Denominator { return weights.NewDenominator(b.Total(), b.len) }

// Beside returns the weight in e of each of d's outcomes, by its position in d. It asks as [Ask] does.
func Beside[T comparable](op fault.Op, d, e Dist[T]) func(i int) weights.Nat {
	vs, others := Outcomes(d), Outcomes(e)
	return func(i int) weights.Nat {
		if i >= len(others) || others[i] != vs[i] {
			i = Ask(op, e, vs[i])
		}
		return e.body.WeightAt(op, i)
	}
}
