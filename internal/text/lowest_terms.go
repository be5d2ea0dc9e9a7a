package text

import (
	"math"
	"math/big"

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

// leading returns the top 127 bits of n, once it is padded with leading zeros to length bits.
func leading(n weights.Nat, length int) *big.Int {
	high := new(big.Int).SetUint64(n.Shifted(length - 63))
	return high.Lsh(high, 64).Add(high, new(big.Int).SetUint64(n.Shifted(length-127)))
}

// shortDenominator returns the only q that can be the short denominator of a fraction whose
// leading bits are x/y, or a number past maxShort. If that fraction is p/q, then q·x - p·y
// is tiny, and Euclid's algorithm meets it as its first remainder that fits 64 bits.
func shortDenominator(x, y *big.Int) uint64 {
	q, before := uint64(1), uint64(0) // x and y are these multiples of the first x, modulo the first y and up to sign
	for times := new(big.Int); !x.IsUint64() && q <= maxShort; {
		times.QuoRem(y, x, y)
		x, y, q, before = y, x, before+times.Uint64()*q, q
	}
	return q
}
