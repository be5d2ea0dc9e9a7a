package weights

import (
	"math/big"

	"github.com/odds/odds/arith"
)

// Reduce returns v divided by the GCD of its numbers, and narrowed. It consumes v.
func (v Vec) Reduce() Vec {
	gcd := v.gcd()
	if word, ok := gcd.Word(); !ok {
		var divisor, w, quo, rem big.Int
		gcd.View(&divisor)
		for i := range v.Len() {
			quo.QuoRem(v.At(i).View(&w), &divisor, &rem)
			v.At(i).Set(quo.Bits())
		}
	} else if word > 1 {
		for i := range v.Len() {
			v.At(i).Trim().divWord(word)
		}
	}
	return v.Narrow()
}

// gcd starts from the shortest number, because each step costs in proportion
// to the running GCD, and goes on in a machine word as soon as that fits one.
func (v Vec) gcd() Nat {
	var shortest Nat
	for i := 0; i < v.Len() && len(shortest) != 1; i++ {
		if w := v.At(i).Trim(); len(w) > 0 && (shortest == nil || len(w) < len(shortest)) {
			shortest = w
		}
	}
	if shortest == nil {
		return nil
	}
	gcd, i := shortest.Int(), 0
	for w := new(big.Int); i < v.Len() && len(gcd.Bits()) > 1; i++ {
		gcd.GCD(nil, nil, gcd, v.At(i).View(w))
	}
	limbs := gcd.Bits()
	for ; i < v.Len() && limbs[0] != 1; i++ {
		limbs[0] = big.Word(arith.GCD(uint64(limbs[0]), uint64(v.At(i).ModWord(limbs[0]))))
	}
	return limbs
}
