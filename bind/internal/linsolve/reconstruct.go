package linsolve

import (
	"math/big"
	"slices"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// margin is how many bits shorter than the modulus a fraction must be. A residue
// that stands for no short fraction passes for one about once in 2^margin tries.
const margin = 24

// reconstruct looks for short fractions that agree with the digits of the seeds,
// with numerators up to extraBits longer than their denominator. Once the first
// has been found, most others share its denominator and cost only a multiplication.
func (l *lifting) reconstruct(extraBits int) (seeds fraction.Vector, ok bool) {
	modulus := weights.Pow(weights.Nat{big.Word(l.f.p)}, len(l.digits))
	denBits := (modulus.BitLen() - extraBits - margin) / 2
	var found []*fraction.Value
	den, negative := fraction.One, new(big.Int)
	for k := range l.seeds {
		halt.Check(l.ctx)
		v := new(fraction.Value)
		v.Num.Mod(weights.MulInts(&v.Num, l.seed(k), den), modulus)
		if negative.Sub(&v.Num, modulus).CmpAbs(&v.Num) < 0 {
			v.Num.Set(negative)
		}
		if v.Num.BitLen() > denBits+extraBits {
			den = fraction.Product(den, weights.Shorten(l.ctx, &v.Num, modulus, denBits+extraBits))
		}
		if den.BitLen() > denBits {
			return seeds, false
		}
		v.Den = den
		found = append(found, v)
	}
	return fraction.Gather(l.ctx, found), true
}

// seed returns seed k modulo p^steps, by Horner's rule.
func (l *lifting) seed(k int) *big.Int {
	x := make(weights.Nat, len(l.digits))
	for place, digit := range slices.Backward(l.digits) {
		halt.Check(l.ctx)
		x.AddMulWord(x[:len(x)-1-place], big.Word(l.f.p)-1) // x + x·(p-1), in place
		x.Add(digit[k : k+1])
	}
	return new(big.Int).SetBits(x)
}
