package factor

import (
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// fewLimbs is the longest y that is multiplied a limb at a time, without the checks of Nat.AddMul.
const fewLimbs = 3

// addProducts adds to z those of terms that go to its entries from lo up to hi. y has the shorter numbers.
func addProducts(z weights.Vec, lo, hi int, terms Terms, x, y Values) {
	xs, ys, zs := x.Words(), y.Words(), z.Words()
	xLimbs, yLimbs := weights.WidthFor(x.Bits), weights.WidthFor(y.Bits)
	var scratch big.Int
	for t, k := range terms.Z {
		if int(k) < lo || int(k) >= hi {
			continue
		}
		sum := weights.Nat(zs[int(k)*z.Width:][:z.Width])
		a := weights.Nat(xs[int(terms.X[t])*x.Width:][:xLimbs])
		b := weights.Nat(ys[int(terms.Y[t])*y.Width:][:yLimbs])
		if yLimbs > fewLimbs {
			sum.AddMul(a, b, &scratch)
			continue
		}
		a = a.Trim()
		for i, limb := range b {
			if limb != 0 {
				sum[i:].AddMulWord(a, limb)
			}
		}
	}
}
