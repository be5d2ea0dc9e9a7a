package factor

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/parallel"
	"github.com/odds/odds/internal/weights"
)

// Values are the numbers of a table's entries, in one of two arithmetics: natural
// numbers of any length, or floats. All the tables of a question use the same one.
type Values struct {
	weights.Vec
	Bits   int     // of the greatest natural number
	Floats []Float // unless nil, in place of Vec
}

// Len returns how many numbers v has.
func (v Values) Len() int { return max(v.Vec.Len(), len(v.Floats)) }

// Bytes returns the memory of v's numbers.
func (v Values) Bytes() float64 {
	return float64(len(v.Words()))*weights.WordBits/8 + float64(len(v.Floats))*FloatBytes
}

// ValuesOf returns v with its length in bits.
func ValuesOf(v weights.Vec) Values { return Values{Vec: v, Bits: v.BitLen()} }

// Limbs returns a length in the unit that estimates use: limbs of 64 bits, with the
// half that a number leaves empty on average. Every machine then makes the same plan.
func Limbs[N int | float64](bits N) float64 { return float64(bits)/64 + 0.5 }

// checkEvery is the estimated time, in nanoseconds, between looks at a context.
const checkEvery = 5e6

// sharingDiscount keeps short sums on one core, since a second one must fetch
// the tables from the first one's cache.
const sharingDiscount = 4

// Sum returns n entries, each the sum of its terms from x and y. Cores share the
// entries and not the terms, so the result does not depend on how many there are.
func Sum(ctx context.Context, n int, terms Terms, x, y Values) Values {
	if x.Floats != nil {
		return Values{Floats: sumFloats(ctx, n, terms, x.Floats, y.Floats)}
	}
	z := weights.Make(n, weights.WidthFor(x.Bits+y.Bits+bits.Len(uint(len(terms.Z)))))
	each := weights.MulNanos(Limbs(x.Bits), Limbs(y.Bits))
	parallel.Ranges(n, each*float64(len(terms.Z))/sharingDiscount, func(lo, hi int) {
		// Fresh memory is zero already, but a page that is read before it is written faults twice.
		clear(z.Slice(lo, hi).Words())
		for first, batch := 0, 1+int(checkEvery/each); first < len(terms.Z) && (first == 0 || ctx.Err() == nil); first += batch {
			addTerms(z, int32(lo), int32(hi), terms.Slice(first, min(first+batch, len(terms.Z))), x, y)
		}
	})
	halt.Check(ctx)
	return ValuesOf(z)
}

// fewLimbs is the longest factor that is taken a limb at a time, which spares each
// term the trimming and the choice of method in Nat.AddMul.
const fewLimbs = 3

// addTerms adds to z the terms of its entries from lo up to hi.
func addTerms(z weights.Vec, lo, hi int32, terms Terms, x, y Values) {
	if x.Bits < y.Bits {
		x, y, terms.X, terms.Y = y, x, terms.Y, terms.X
	}
	xs, ys, zs := x.Words(), y.Words(), weights.Nat(z.Words())
	xOf, yOf, xLimbs, yLimbs := terms.X[:len(terms.Z)], terms.Y[:len(terms.Z)], weights.WidthFor(x.Bits), weights.WidthFor(y.Bits)
	if yLimbs > fewLimbs {
		var scratch big.Int
		for t, k := range terms.Z {
			if lo <= k && k < hi {
				z.At(int(k)).AddMul(x.At(int(xOf[t])), y.At(int(yOf[t])), &scratch)
			}
		}
		return
	}
	for limb := range yLimbs {
		for t, k := range terms.Z {
			if word := ys[int(yOf[t])*y.Width+limb]; word != 0 && lo <= k && k < hi {
				from := int(xOf[t]) * x.Width
				zs[int(k)*z.Width+limb:].AddMulWord(xs[from:from+xLimbs], word)
			}
		}
	}
}
