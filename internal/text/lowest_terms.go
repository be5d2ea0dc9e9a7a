package text

import (
	"context"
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
	// If num/den is a short p/q, and x/y are its 128 leading bits, then q·x - p·y is tiny.
	// Euclid's algorithm finds that as its first remainder of half their length.
	leading := func(n weights.Nat) *big.Int {
		top := new(big.Int).SetUint64(n.Shifted(length - 64))
		return top.Lsh(top, 64).Or(top, new(big.Int).SetUint64(n.Shifted(length-128)))
	}
	multiple, _ := weights.Shorten(context.Background(), leading(num), leading(den), 64)
	if !multiple.IsUint64() || multiple.Uint64() > maxShort {
		return 0, 0, false
	}
	q = multiple.Uint64()
	p = uint64(math.Round(float64(q) * weights.FloatRatio(num, den)))
	times := func(x weights.Nat, y uint64) weights.Nat { return weights.Mul(x, new(big.Int).SetUint64(y).Bits()) }
	return p, q, times(num, q).Cmp(times(den, p)) == 0
}
