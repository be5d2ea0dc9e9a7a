package fraction

import "math/big"

// Decimal returns six significant digits of r. A float64 would turn a rare goal's chance into 0.
func Decimal(r *big.Rat) string {
	const bits, digits = 53, 6
	return new(big.Float).SetPrec(bits).SetRat(r).Text('g', digits)
}

// Text returns r in full if it has up to about 12 digits above and below, and otherwise
// "≈" and its [Decimal].
func Text(r *big.Rat) string {
	const shortBits = 40
	if max(r.Num().BitLen(), r.Denom().BitLen()) > shortBits {
		return "≈" + Decimal(r)
	}
	return r.RatString()
}
