package weights

import (
	"math/big"
	"slices"

	"github.com/odds/odds/arith"
)

// includeInLCM makes lcm the least multiple of itself that x > 0 divides.
func includeInLCM(lcm *big.Int, x Nat) {
	var view big.Int
	word, ok := x.Word()
	if !ok {
		if new(big.Int).Rem(lcm, x.View(&view)).Sign() != 0 {
			lcm.Set(arith.BigLCM(lcm, x.Int()))
		}
		return
	}
	if rem := Nat(lcm.Bits()).ModWord(word); rem != 0 {
		missing := Nat{word / big.Word(arith.GCD(uint64(word), uint64(rem)))}
		lcm.Mul(lcm, missing.View(&view))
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
		includeInLCM(lcm, x)
		if err := CheckSize(float64(len(xs)), float64(lcm.BitLen())); err != nil {
			return nil, err
		}
	}
	return lcm, nil
}

// Numerators returns those of rs, none negative, over their least common denominator.
func Numerators(rs []*big.Rat) ([]*big.Int, error) {
	denominators := make([]Nat, len(rs))
	for i, r := range rs {
		denominators[i] = r.Denom().Bits()
	}
	denominator, err := LCM(denominators)
	if err != nil {
		return nil, err
	}
	numerators := make([]*big.Int, len(rs))
	for i, r := range rs {
		numerators[i] = new(big.Int).Quo(denominator, r.Denom())
		numerators[i].Mul(numerators[i], r.Num())
	}
	return numerators, nil
}
