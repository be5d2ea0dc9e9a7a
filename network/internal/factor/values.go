package factor

import (
	"cmp"
	"context"
	"math/big"
	"math/bits"
	"slices"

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
func ValuesOf(v weights.Vec) Values {
	limbs := v.Words()
	for limb := v.Width - 1; limb >= 0; limb-- {
		var all big.Word
		for i := limb; i < len(limbs); i += v.Width {
			all |= limbs[i]
		}
		if all != 0 {
			return Values{Vec: v, Bits: limb*weights.WordBits + bits.Len(uint(all))}
		}
	}
	return Values{Vec: v}
}

// widthOf returns the limbs that hold a sum of that many products of one of x and one of y.
func widthOf(x, y Values, terms int) int {
	return weights.WidthFor(x.Bits + y.Bits + bits.Len(uint(terms)))
}

// Limbs returns a length in the unit that estimates use: limbs of 64 bits, with the
// half that a number leaves empty on average. Every machine then makes the same plan.
func Limbs[N int | float64](bits N) float64 { return float64(bits)/64 + 0.5 }

// checkEvery is the estimated time, in nanoseconds, between looks at a context.
const checkEvery = 5e6

// Sum returns n entries, each the sum of its terms from x and y. Cores share the
// entries and not the terms, so the result does not depend on how many there are.
func (s *Space) Sum(ctx context.Context, n int, terms Terms, x, y Values) (Values, error) {
	if x.Floats != nil {
		return Values{Floats: sumFloats(ctx, n, terms, x.Floats, y.Floats)}, ctx.Err()
	}
	if x.Bits < y.Bits {
		x, y, terms.X, terms.Y = y, x, terms.Y, terms.X
	}
	z := s.cells(n, widthOf(x, y, len(terms.Z)))
	each := weights.MulNanos(Limbs(x.Bits), Limbs(y.Bits))
	batch := 1 + int(checkEvery/each)
	parallel.Ranges(n, each*float64(len(terms.Z))/sharingDiscount, func(lo, hi int) {
		// Fresh memory is zero already, but a page that is read before it is written faults twice.
		clear(z.Slice(lo, hi).Words())
		for first := 0; first < len(terms.Z) && (first == 0 || ctx.Err() == nil); first += batch {
			addProducts(z, lo, hi, terms.Slice(first, min(first+batch, len(terms.Z))), x, y)
		}
	})
	return ValuesOf(z), ctx.Err()
}

// sharingDiscount keeps short sums on one core, since a second one must fetch
// the tables from the first one's cache.
const sharingDiscount = 4

// maxSpares is how many freed tables are kept. Reusing them saves collections, and keeps the work in cache.
const maxSpares = 4

// Free says that v is no longer in use.
func (s *Space) Free(v Values) {
	if v.Floats != nil {
		return
	}
	s.spares = append(s.spares, v.Words())
	slices.SortFunc(s.spares, func(a, b []big.Word) int { return cmp.Compare(cap(a), cap(b)) })
	if len(s.spares) > maxSpares {
		s.spares = slices.Delete(s.spares, 0, 1)
	}
}

// cells returns n cells of any content, in the least spare that holds them without much waste.
func (s *Space) cells(n, width int) weights.Vec {
	const maxWaste = 4
	i := slices.IndexFunc(s.spares, func(spare []big.Word) bool { return cap(spare) >= n*width })
	if i < 0 {
		s.spares = slices.Delete(s.spares, 0, len(s.spares)/2) // so that outgrown ones do not add to the peak
	}
	if i < 0 || cap(s.spares[i])/maxWaste > n*width {
		return weights.Make(n, width)
	}
	cells := s.spares[i][:n*width]
	s.spares = slices.Delete(s.spares, i, i+1)
	return weights.VecOf(cells, width)
}

// Max is [Space.Sum] of natural numbers, with the greatest term in place of the sum.
// It also returns, for each entry, the first term that is as great.
func Max(ctx context.Context, n int, terms Terms, x, y Values) (Values, []int32, error) {
	z, best := weights.Make(n, widthOf(x, y, 0)), make([]int32, n)
	batch := 1 + int(checkEvery/weights.MulNanos(Limbs(x.Bits), Limbs(y.Bits)))
	product := make(weights.Nat, z.Width)
	var scratch big.Int
	for t, k := range terms.Z {
		if t%batch == 0 && ctx.Err() != nil {
			return Values{}, nil, ctx.Err()
		}
		clear(product)
		product.AddMul(x.At(int(terms.X[t])), y.At(int(terms.Y[t])), &scratch)
		if greatest := z.At(int(k)); product.Cmp(greatest) > 0 {
			copy(greatest, product)
			best[k] = int32(t)
		}
	}
	return ValuesOf(z), best, nil
}
