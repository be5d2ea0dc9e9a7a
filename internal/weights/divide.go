package weights

import (
	"context"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/halt"
)

// halvedQuotientLimbs is the length, of both a divisor and its quotient, from
// which halves multiplied by transforms are as fast as math/big.
const halvedQuotientLimbs = 4 * transformLimbs

// QuoExact sets z to x/y, where y divides x, and returns it.
func QuoExact(z, x, y *big.Int) *big.Int {
	if len(y.Bits()) != 1 {
		QuoRem(context.Background(), z, new(big.Int), x, y)
		return z
	}
	limbs, negative := x.Bits(), x.Sign() != y.Sign()
	quotient := Nat(slices.Grow(z.Bits()[:0], len(limbs))[:len(limbs)])
	quotient.quoWord(limbs, y.Bits()[0])
	z.SetBits(quotient)
	if negative {
		z.Neg(z)
	}
	return z
}

// QuoRem is q.QuoRem(x, y, r), and halts if ctx ends.
//
// The leading limbs of x and y give a short quotient to within 1. A long one is
// found a half at a time, as in schoolbook division with two long digits.
func QuoRem(ctx context.Context, q, r, x, y *big.Int) {
	n := len(y.Bits())
	k := len(x.Bits()) - n
	if min(n, k) < halvedQuotientLimbs {
		q.QuoRem(x, y, r)
		return
	}
	halt.Check(ctx)
	above := func(x *big.Int, limbs int) *big.Int { return Nat(x.Bits()[limbs:]).View(new(big.Int)) }
	quotient, rest, divisor := new(big.Int), new(big.Int), above(y, 0)
	if cut := n - k - 2; cut > 0 {
		QuoRem(ctx, quotient, rest, above(x, cut), above(y, cut))
		rest.Sub(above(x, 0), MulInts(rest, quotient, divisor))
		if rest.Sign() < 0 {
			quotient.Sub(quotient, big.NewInt(1))
			rest.Add(rest, divisor)
		}
	} else {
		var low big.Int
		QuoRem(ctx, quotient, rest, above(x, k/2), divisor)
		rest.Lsh(rest, uint(k/2*WordBits)).Add(rest, Nat(x.Bits()[:k/2]).View(new(big.Int)))
		QuoRem(ctx, &low, rest, rest, divisor)
		quotient.Lsh(quotient, uint(k/2*WordBits)).Add(quotient, &low)
	}
	if x.Sign() != y.Sign() {
		quotient.Neg(quotient)
	}
	if x.Sign() < 0 {
		rest.Neg(rest)
	}
	q.Set(quotient)
	r.Set(rest)
}
