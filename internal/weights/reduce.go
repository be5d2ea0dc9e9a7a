package weights

import (
	"context"
	"math/big"
	"math/rand/v2"

	"github.com/odds/odds/internal/halt"
)

// Reduce returns v divided by the GCD of its numbers, and narrowed. It consumes v.
func (v Vec) Reduce() Vec {
	reduced, _ := v.Factor(context.Background())
	return reduced
}

// Factor is [Vec.Reduce], and also returns the GCD. It halts if ctx ends, as do the functions below.
//
// It starts from the shortest number, since each of the others costs in
// proportion to the GCD so far.
func (v Vec) Factor(ctx context.Context) (reduced Vec, gcd Nat) {
	var shortest Nat
	for i, n := 0, v.Len(); i < n && len(shortest) != 1; i++ {
		if w := v.At(i).Trim(); len(w) > 0 && (shortest == nil || len(w) < len(shortest)) {
			shortest = w
		}
	}
	if shortest == nil {
		return v.Narrow(), One
	}
	gcd = v.divideWithin(ctx, shortest)
	return v.Narrow(), gcd
}

// FactorOver is [Vec.Factor] when every prime of the GCD is known to divide
// primes. If that is short, it takes no long GCD unless the answer is long.
func (v Vec) FactorOver(primes Nat) (reduced Vec, gcd Nat) {
	for gcd = One; ; {
		part := v.divideWithin(context.Background(), primes)
		if part.IsOne() {
			return v.Narrow(), gcd
		}
		gcd, primes = Mul(gcd, part), Pow(part, max(2, WordBits/part.BitLen())).Bits()
	}
}

// divideWithin divides v by the GCD of bound and its numbers, and returns that.
func (v Vec) divideWithin(ctx context.Context, bound Nat) Nat {
	if len(bound) > 1 {
		bound = v.likelyGCD(ctx, bound)
	}
	if len(bound) > 1 {
		return v.divideByMost(ctx, bound)
	}
	word := bound[0]
	for i := v.Len() - 1; i >= 0 && word != 1; i-- {
		word = v.At(i).Trim().GCDWord(word)
	}
	if word == 1 {
		return One
	}
	for i := range v.Len() {
		cell := v.At(i).Trim()
		cell.quoWord(cell, word)
	}
	return Nat{word}
}

// likelyGCD returns a multiple of the GCD of bound and v, nearly always a small one.
func (v Vec) likelyGCD(ctx context.Context, bound Nat) Nat {
	n := v.Len()
	// Neighbours tend to share factors, and the two ends not to.
	tests := []func() Nat{func() Nat { return v.At(n - 1) }, func() Nat { return v.At(0) }, v.scrambledSum}
	for _, test := range tests[:min(n, len(tests))] {
		var a, b big.Int
		bound = GCDContext(ctx, bound.View(&a), test().View(&b)).Bits()
		if len(bound) == 1 {
			break
		}
	}
	return bound
}

// divideByMost divides v by the GCD of guess and its numbers, and returns that. It divides by
// guess until one leaves a remainder. Then it lowers the guess, and multiplies the earlier quotients to match.
func (v Vec) divideByMost(ctx context.Context, guess Nat) Nat {
	const limbProductsPerLook = 1 << 16 // at the context
	gcd, perLook := guess.Int(), 1+limbProductsPerLook/v.Width/len(guess)
	var w, quotient, rest big.Int
	for i := 0; i < v.Len(); {
		if i%perLook == 0 {
			halt.Check(ctx)
		}
		QuoRem(ctx, &quotient, &rest, v.At(i).View(&w), gcd)
		if rest.Sign() == 0 {
			v.At(i).Set(quotient.Bits())
			i++
			continue
		}
		less := GCD(gcd, &rest)
		QuoExact(&rest, gcd, less)
		for j := range i {
			v.At(j).Set(MulInts(&quotient, v.At(j).View(&w), &rest).Bits())
		}
		gcd = less
	}
	return gcd.Bits()
}

// scrambledSum returns a sum of arbitrary multiples of v's numbers. It lacks
// nearly every factor that any one of them lacks.
func (v Vec) scrambledSum() Nat {
	sum, multiples := make(Nat, v.Width+2), rand.NewPCG(0, 0)
	for i := range v.Len() {
		sum.AddMulWord(v.At(i).Trim(), big.Word(multiples.Uint64()))
	}
	return sum
}
