package text

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/odds/odds/arith"

	"github.com/odds/odds/internal/weights"
)

// The denominators that are written out have up to about 12 digits.
const (
	shortBits = 40
	maxShort  = 1 << shortBits
)

// shortTerms returns num/den, a number in [0, 1], as p/q in lowest terms, unless
// q is past maxShort. It takes no long GCD.
func shortTerms(num, den weights.Nat) (p, q uint64, ok bool) {
	length := den.BitLen()
	switch {
	case length <= 64:
		p, q = num.Shifted(0), den.Shifted(0)
		gcd := arith.GCD(p, q)
		return p / gcd, q / gcd, q/gcd <= maxShort
	case num.BitLen() < length-shortBits:
		return 0, 1, num.IsZero()
	}
	q = shortDenominator(leading(num, length), leading(den, length))
	if q > maxShort {
		return 0, 0, false
	}
	p = uint64(math.Round(float64(q) * weights.FloatRatio(num, den)))
	times := func(x weights.Nat, y uint64) weights.Nat { return weights.Mul(x, new(big.Int).SetUint64(y).Bits()) }
	return p, q, times(num, q).Cmp(times(den, p)) == 0
}

// A uint128 is hi·2^64 + lo.
type uint128 struct{ hi, lo uint64 }

// leading returns the top 127 bits of n, once it is padded with leading zeros to length bits.
func leading(n weights.Nat, length int) uint128 {
	return uint128{n.Shifted(length - 63), n.Shifted(length - 127)}
}

// shortDenominator returns the only q that can be the short denominator of a fraction whose
// leading bits are x/y, or a number past maxShort. If that fraction is p/q, then q·x - p·y
// is tiny, and Euclid's algorithm meets it as its first remainder that fits 64 bits.
func shortDenominator(x, y uint128) uint64 {
	q, before := uint64(1), uint64(0) // x and y are these multiples of the first x, modulo the first y and up to sign
	for x.hi != 0 && q <= maxShort {
		times := max(1, y.hi/(x.hi+1)) // too few is safe
		carry, lo := bits.Mul64(times, x.lo)
		lo, borrow := bits.Sub64(y.lo, lo, 0)
		y, before = uint128{y.hi - times*x.hi - carry - borrow, lo}, before+times*q
		if y.hi < x.hi || y.hi == x.hi && y.lo < x.lo {
			x, y, q, before = y, x, before, q
		}
	}
	return q
}
