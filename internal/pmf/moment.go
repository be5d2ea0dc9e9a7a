package pmf

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/odds/odds/arith"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// Moment returns the sum of weight × outcome^power, for a power of 1 or 2, as
// sum/2^(power·shift). An infinite outcome is ErrInvalid.
func Moment[N arith.Real](d Dist[N], power int) (sum *big.Int, shift uint) {
	vs, ws := Outcomes(d), d.body.Weights()
	isFloat := N(1)/2 != 0
	least, greatest := 0, 0 // of the exponents
	for i := 0; isFloat && i < len(vs); i++ {
		if math.IsInf(float64(vs[i]), 0) {
			halt.Invalid("outcome %v is not finite", vs[i])
		}
		_, exp := splitFloat(float64(vs[i]))
		least, greatest = min(least, exp), max(greatest, exp)
	}
	sums := weights.Make(2, len(d.body.Total())+weights.WidthFor(power*(64+greatest-least)))
	plus, minus := sums.At(0), sums.At(1)
	for i, v := range vs {
		size, exp, side := uint64(v), 0, plus
		if v < 0 {
			size = -uint64(int64(v))
			if power == 1 {
				side = minus
			}
		}
		if isFloat {
			size, exp = splitFloat(float64(v))
		}
		w, up := ws.At(i).Trim(), uint(power*(exp-least))
		if power == 2 {
			var high uint64
			high, size = bits.Mul64(size, size)
			side.AddMulShifted(w, high, up+64)
		}
		side.AddMulShifted(w, size, up)
	}
	var a, b big.Int
	return new(big.Int).Sub(plus.View(&a), minus.View(&b)), uint(-least)
}

// splitFloat returns |x|, which is finite, as size·2^exp.
func splitFloat(x float64) (size uint64, exp int) {
	const precision = 53
	if x == 0 {
		return 0, 0
	}
	fraction, exp := math.Frexp(math.Abs(x))
	return uint64(fraction * (1 << precision)), exp - precision
}
