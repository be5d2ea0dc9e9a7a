package weights

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/halt"
)

// Widen makes lcm the least multiple of itself that x > 0 divides, and returns the factor that this took.
func Widen(lcm *big.Int, x Nat) (missing Nat) {
	if word, ok := x.Word(); !ok {
		missing = QuoExact(new(big.Int), x.Int(), GCD(lcm, x.Int())).Bits()
	} else if word /= Nat(lcm.Bits()).GCDWord(word); word > 1 {
		missing = Nat{word}
	} else {
		return One
	}
	MulInts(lcm, lcm, missing.View(new(big.Int)))
	return missing
}

// LCM returns the least common multiple of xs, which are positive. It halts
// as soon as len(xs) numbers of that size would be past the limits.
func LCM(xs []Nat) *big.Int {
	lcm := big.NewInt(1)
	for i, x := range xs {
		if i == 0 || !slices.Equal(x, xs[i-1]) {
			Widen(lcm, x)
			halt.On(CheckSize(float64(len(xs)), float64(lcm.BitLen())))
		}
	}
	return lcm
}

// Numerators returns the absolute values of rs over their least common denominator.
func Numerators(rs []*big.Rat) Vec {
	denominators, longest := make([]Nat, len(rs)), 0
	for i, r := range rs {
		denominators[i] = r.Denom().Bits()
		longest = max(longest, r.Num().BitLen()-r.Denom().BitLen()+1)
	}
	lcm := LCM(denominators)
	numerators := MakeChecked(len(rs), lcm.BitLen()+longest)
	var scale, scratch big.Int
	for i, r := range rs {
		numerators.At(i).AddMul(QuoExact(&scale, lcm, r.Denom()).Bits(), r.Num().Bits(), &scratch)
	}
	return numerators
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
		MulInts(&s.num, &s.num, Widen(&s.den, x.Denom().Bits()).View(&s.view))
		scale = QuoExact(&s.scale, &s.den, x.Denom())
	}
	MulInts(&s.part, x.Num(), times.View(&s.view))
	s.num.Add(&s.num, MulInts(&s.term, &s.part, scale))
}

// Over returns the sum divided by den, after at least one Add.
func (s *RatSum) Over(den Nat) *big.Rat {
	return Fraction(&s.num, MulInts(&s.term, &s.den, den.View(&s.view)))
}
