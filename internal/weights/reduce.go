package weights

import (
	"math/big"

	"github.com/odds/odds/arith"
)

// Reduce returns v divided by the GCD of its numbers, and narrowed. It consumes v.
//
// Each step costs in proportion to the running GCD, so that starts as the
// shortest number, and goes on in a machine word as soon as it fits one.
func (v Vec) Reduce() Vec {
	var gcd Nat
	for i := 0; i < v.Len() && len(gcd) != 1; i++ {
		if w := v.At(i).Trim(); len(w) > 0 && (gcd == nil || len(w) < len(gcd)) {
			gcd = w
		}
	}
	if len(gcd) > 1 {
		gcd = v.wideGCD(gcd)
	}
	switch {
	case len(gcd) > 1:
		v.divide(gcd)
	case len(gcd) == 1:
		v.reduceWord(gcd[0])
	}
	return v.Narrow()
}

// wideGCD returns the GCD of v, or a multiple of it that fits a word.
func (v Vec) wideGCD(member Nat) Nat {
	gcd, w := member.Int(), new(big.Int)
	// Neighbours tend to share factors and the two ends not to, so the last goes first.
	for i, n := 0, v.Len(); i < n && len(gcd.Bits()) > 1; i++ {
		gcd.GCD(nil, nil, gcd, v.At((i+n-1)%n).View(w))
	}
	return gcd.Bits()
}

func (v Vec) divide(by Nat) {
	var divisor, w, quo, rem big.Int
	by.View(&divisor)
	for i := range v.Len() {
		quo.QuoRem(v.At(i).View(&w), &divisor, &rem)
		v.At(i).Set(quo.Bits())
	}
}

// reduceWord divides v by its GCD, of which gcd starts as a multiple.
func (v Vec) reduceWord(gcd big.Word) {
	for i := v.Len() - 1; i >= 0 && gcd != 1; i-- {
		gcd = big.Word(arith.GCD(uint64(gcd), uint64(v.At(i).ModWord(gcd))))
	}
	for i := 0; gcd != 1 && i < v.Len(); i++ {
		v.At(i).Trim().divWord(gcd)
	}
}
