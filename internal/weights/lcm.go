package weights

import (
	"math/big"
	"slices"
)

// Widen makes lcm the least multiple of itself that x > 0 divides.
func Widen(lcm *big.Int, x Nat) { widenBoth(lcm, nil, x) }

// widenBoth is [Widen], and multiplies num, unless it is nil, by as much.
func widenBoth(lcm, num *big.Int, x Nat) {
	var missing *big.Int
	if word, ok := x.Word(); ok {
		word /= Nat(lcm.Bits()).GCDWord(word)
		if word == 1 {
			return
		}
		missing = Nat{word}.Int()
	} else {
		missing = x.Int()
		QuoExact(missing, missing, GCD(lcm, missing))
	}
	MulInts(lcm, lcm, missing)
	if num != nil {
		MulInts(num, num, missing)
	}
}

// LCM returns the least common multiple of xs, which are positive. It gives up
// as soon as len(xs) numbers of that size would be past the limits.
func LCM(xs []Nat) (*big.Int, error) {
	lcm := big.NewInt(1)
	for i, x := range xs {
		if i > 0 && slices.Equal(x, xs[i-1]) {
			continue
		}
		Widen(lcm, x)
		if err := CheckSize(float64(len(xs)), float64(lcm.BitLen())); err != nil {
			return nil, err
		}
	}
	return lcm, nil
}

// Numerators returns the absolute values of rs over their least common denominator.
func Numerators(rs []*big.Rat) (Vec, error) {
	denominators, longest := make([]Nat, len(rs)), 0
	for i, r := range rs {
		denominators[i] = r.Denom().Bits()
		longest = max(longest, r.Num().BitLen()-r.Denom().BitLen()+1)
	}
	lcm, err := LCM(denominators)
	if err == nil {
		err = CheckSize(float64(len(rs)), float64(lcm.BitLen()+longest))
	}
	if err != nil {
		return Vec{}, err
	}
	numerators := Make(len(rs), WidthFor(lcm.BitLen()+longest))
	var scale, scratch big.Int
	for i, r := range rs {
		numerators.At(i).AddMul(QuoExact(&scale, lcm, r.Denom()).Bits(), r.Num().Bits(), &scratch)
	}
	return numerators, nil
}

// A RatSum adds multiples of fractions over one denominator, and so reduces only
// once. The zero RatSum is 0.
type RatSum struct {
	num, den, scale, part, term, view big.Int
}

// Add adds x·times.
func (s *RatSum) Add(x *big.Rat, times Nat) {
	if s.den.Sign() == 0 {
		s.den.SetUint64(1)
	}
	scale := &s.den
	if !x.IsInt() {
		widenBoth(&s.den, &s.num, x.Denom().Bits())
		scale = QuoExact(&s.scale, &s.den, x.Denom())
	}
	MulInts(&s.part, x.Num(), times.View(&s.view))
	s.num.Add(&s.num, MulInts(&s.term, &s.part, scale))
}

// Over returns the sum divided by den, after at least one Add.
func (s *RatSum) Over(den Nat) *big.Rat {
	return Fraction(&s.num, MulInts(&s.term, &s.den, den.View(&s.view)))
}
