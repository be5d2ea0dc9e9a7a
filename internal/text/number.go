package text

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/odds/odds/internal/weights"
)

// shortBits bounds the denominators that are written out: about 12 digits.
const shortBits = 40

// Fraction returns num/den, a number in [0, 1], in lowest terms. If those are
// long, it returns four significant digits after "≈".
func Fraction(num, den weights.Nat) string {
	// Euclid's algorithm, given up once the GCD is too small to make den short.
	gcd, rem := den.Int(), num.Int()
	for rem.Sign() != 0 && rem.BitLen() >= den.BitLen()-shortBits {
		gcd, rem = rem, gcd.Rem(gcd, rem)
	}
	if rem.Sign() == 0 {
		return new(big.Rat).SetFrac(rem.Quo(num.Int(), gcd), new(big.Int).Quo(den.Int(), gcd)).RatString()
	}

	log10 := weights.LogRatio(num, den) / math.Ln10
	if log10 > -300 {
		return fmt.Sprintf("≈%#.4g", weights.FloatRatio(num, den))
	}
	// Past float64's range, the power of ten is kept apart. Rounding may add one.
	power := math.Floor(log10)
	digits, carry, _ := strings.Cut(strconv.FormatFloat(math.Pow(10, log10-power), 'e', 3, 64), "e")
	if carry == "+01" {
		power++
	}
	return fmt.Sprintf("≈%se%.0f", digits, power)
}

// Percent returns num/den to two decimals, which are 0.00 or 100.00 only if exact.
func Percent(num, den weights.Nat) string {
	percent := fmt.Sprintf("%.2f%%", 100*weights.FloatRatio(num, den))
	switch {
	case percent == "0.00%" && !num.IsZero():
		return "<0.01%"
	case percent == "100.00%" && num.Cmp(den) != 0:
		return ">99.99%"
	}
	return percent
}
