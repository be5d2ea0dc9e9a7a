package pmf

import (
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// Evidence is the chance that all that was observed was true. It is immutable.
// The zero Evidence is 1, that of having observed nothing.
//
// It is put in lowest terms only when it is asked for, since that costs more
// than the observation did.
type Evidence struct{ f *fraction }

// A fraction is num·total/den, and less than 1.
//
// Each observation multiplies it by the new total of a distribution over the old
// one, and by short factors. With the total kept apart, the next cancels it.
type fraction struct {
	num, total, den weights.Nat
	longest         int // limbs that den may reach before it is reduced
	reduced         atomic.Pointer[big.Rat]
}

var one = big.NewRat(1, 1)

// EvidenceOf returns chance, which is in [0, 1], as evidence. It keeps chance.
func EvidenceOf(chance *big.Rat) Evidence {
	if chance.IsInt() && chance.Sign() > 0 {
		return Evidence{}
	}
	f := &fraction{num: chance.Num().Bits(), total: weights.One, den: chance.Denom().Bits()}
	f.reduced.Store(chance)
	return Evidence{f}
}

// IsOne reports whether nothing was observed away.
func (e Evidence) IsOne() bool { return e.f == nil }

// IsZero reports whether everything was observed away.
func (e Evidence) IsZero() bool { return e.f != nil && len(e.f.num) == 0 }

// Rat returns e in lowest terms. Nothing may write to the result.
func (e Evidence) Rat() *big.Rat {
	if e.IsOne() {
		return one
	}
	if e.f.reduced.Load() == nil {
		e.f.reduced.Store(weights.Ratio(e.Terms()))
	}
	return e.f.reduced.Load()
}

// Terms returns e as a fraction that may not be in lowest terms, and so takes no
// GCD. Nothing may write to either.
func (e Evidence) Terms() (num, den weights.Nat) {
	if e.IsOne() {
		return weights.One, weights.One
	}
	return e.f.num.Times(e.f.total), e.f.den
}

// Times returns the evidence of two independent observations.
func (e Evidence) Times(f Evidence) Evidence {
	switch {
	case e.IsOne():
		return f
	case f.IsOne():
		return e
	}
	return EvidenceOf(weights.MulRats(e.Rat(), f.Rat()))
}

// Equal reports whether e and f are the same number.
func (e Evidence) Equal(f Evidence) bool {
	if e == f || e.IsOne() || f.IsOne() {
		return e == f
	}
	x, y := e.Rat(), f.Rat()
	return x.Num().Cmp(y.Num()) == 0 && x.Denom().Cmp(y.Denom()) == 0
}

// Of returns ways/outOf times e, not in lowest terms. Nothing may write to either result.
func (e Evidence) Of(ways, outOf weights.Nat) (_, _ weights.Nat) {
	if e.f == nil {
		return ways, outOf
	}
	return e.f.of(ways, outOf)
}

func (f *fraction) of(ways, outOf weights.Nat) (_, _ weights.Nat) {
	if len(f.den) == 1 && slices.Equal(f.total, outOf) { // these cancel, and a word needs no reducing
		return ways.Times(f.num), f.den
	}
	r := Evidence{f}.Rat()
	return ways.Times(r.Num().Bits()), outOf.Times(r.Denom().Bits())
}

// power returns the evidence of n independent observations like e.
func (e Evidence) power(n int) Evidence {
	if e.IsOne() {
		return e
	}
	num, den := weights.Nat(e.Rat().Num().Bits()), weights.Nat(e.Rat().Denom().Bits())
	halt.On(weights.CheckSize(1, float64(n)*den.Log2()))
	return EvidenceOf(weights.ReducedRat(weights.Pow(num, n), weights.Pow(den, n)))
}

// A Change records that a step kept the share After·GCD / (Before·Scale) of the mass.
// Before and After are the totals of a distribution on either side of the step. The
// step multiplied the weights up by Scale, and then divided those that it kept by GCD.
type Change struct{ Before, Scale, GCD, After weights.Nat }

// KeptAll reports whether the share is 1.
func (c Change) KeptAll() bool {
	// The lowest limbs tell most unequal products apart without making them.
	return c.Before[0]*c.Scale[0] == c.GCD[0]*c.After[0] && slices.Equal(c.Before.Times(c.Scale), c.GCD.Times(c.After))
}

// After returns e times the share that c kept, which is more than 0.
func (e Evidence) After(c Change) Evidence {
	if c.KeptAll() {
		return e
	}
	if !e.IsOne() && len(e.f.den) <= e.f.longest && slices.Equal(e.f.total, c.Before) {
		return Evidence{&fraction{num: c.GCD.Times(e.f.num), total: c.After, den: c.Scale.Times(e.f.den), longest: e.f.longest}}
	}
	// The terms double between reductions, so those cost little in all.
	const shortLimbs = 8
	r := e.Rat()
	den := c.Before.Times(r.Denom().Bits()).Times(c.Scale)
	return Evidence{&fraction{num: c.GCD.Times(r.Num().Bits()), total: c.After, den: den, longest: 2*len(den) + shortLimbs}}
}
