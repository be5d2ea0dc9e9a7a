package pmf

import (
	"math/big"
	"slices"
	"sync/atomic"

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
	return times(e.f.num, e.f.total), e.f.den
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

// A change is what a step did to the total of a distribution: it scaled the
// total before up, and what was left of that is the total after times a GCD.
type change struct{ before, scale, gcd, after weights.Nat }

func (c change) keptAll() bool {
	// The lowest limbs tell most unequal products apart without making them.
	return c.before[0]*c.scale[0] == c.gcd[0]*c.after[0] && slices.Equal(times(c.before, c.scale), times(c.gcd, c.after))
}

// after returns e times the share that c kept, which is more than 0.
func (e Evidence) after(c change) Evidence {
	if c.keptAll() {
		return e
	}
	if !e.IsOne() && len(e.f.den) <= e.f.longest && slices.Equal(e.f.total, c.before) {
		return Evidence{&fraction{num: times(e.f.num, c.gcd), total: c.after, den: times(e.f.den, c.scale), longest: e.f.longest}}
	}
	// The terms double between reductions, so those cost little in all.
	const shortLimbs = 8
	r := e.Rat()
	den := times(times(r.Denom().Bits(), c.before), c.scale)
	return Evidence{&fraction{num: times(r.Num().Bits(), c.gcd), total: c.after, den: den, longest: 2*len(den) + shortLimbs}}
}

// times returns x·y, which may be x or y itself.
func times(x, y weights.Nat) weights.Nat {
	switch {
	case x.IsOne():
		return y
	case y.IsOne():
		return x
	}
	return weights.Mul(x, y)
}
