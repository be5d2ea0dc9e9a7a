package pmf

import (
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// scaled is the formula of long weights that are each still to be multiplied by
// a word. One observation after another then costs no copy of them all, until
// those words are full.
type scaled[T comparable] struct {
	outcomes []T
	base     weights.Vec
	factors  []big.Word
}

// leastScaledLimbs is the length of a total from which a copy costs more than the formula.
const leastScaledLimbs = 16

// scale returns d with each weight multiplied by its factor, and evidence 1. It
// consumes factors. It gives up unless the products are in lowest terms, given
// that every prime which they share divides primes.
func scale[T comparable](d Dist[T], factors []big.Word, primes weights.Nat) (product Dist[T], ok bool) {
	s := scaled[T]{outcomes: d.Outcomes(), factors: factors}
	if earlier, ok := scaledBy(d, factors); ok {
		s.base = earlier.base
		for i := range factors {
			factors[i] *= earlier.factors[i]
		}
	} else {
		s.base = d.Weights()
	}
	var view, factor, weight big.Int
	common := primes.Int()
	for i, n := 0, len(factors); i < n && common.BitLen() > 1; i++ {
		at := (i + n - 1) % n // the two ends are the least likely to share a prime
		common = weights.GCD(common, weight.Mul(s.base.At(at).View(&view), factor.SetUint64(uint64(factors[at]))))
	}
	if common.BitLen() > 1 {
		return product, false
	}
	total := make(weights.Nat, s.base.Width+2)
	for i, factor := range factors {
		total.AddMulWord(s.base.At(i).Trim(), factor)
	}
	product = newLazy(s, len(factors), total.Trim())
	product.b.outcomes = s.outcomes
	return product, true
}

// scaledBy returns d's formula, if it is a scaled whose factors have room for these too.
func scaledBy[T comparable](d Dist[T], factors []big.Word) (s scaled[T], ok bool) {
	if d.b.lazy != nil {
		s, ok = d.b.lazy.formula.(scaled[T])
	}
	for i := 0; ok && i < len(factors); i++ {
		_, ok = weights.MulWord(s.factors[i], factors[i])
	}
	return s, ok
}

func (scaled[T]) weightOf(T) (weights.Nat, bool) { return nil, false }

func (scaled[T]) same(formula[T]) bool { return false }

func (s scaled[T]) table() table[T] {
	return table[T]{s.outcomes, s.base.TimesWords(s.factors).Narrow()}
}
