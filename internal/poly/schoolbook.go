package poly

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/poly/parallel"
)

// windowLimbs is how much of a product is finished at a time, so that it stays
// in the cache. Set by BenchmarkKernels.
const windowLimbs = 1 << 14

// addProduct adds long·short to p, which has a cell for each of its terms.
func (p Poly) addProduct(long, short Poly, nanos float64) {
	// Each term of short searches for its place in a window, which has to be worth it.
	window := max(windowLimbs/p.Coefs.Width, 16*short.terms())
	parallel.Ranges(p.terms(), nanos, func(lo, hi int) {
		for ; lo < hi; lo += window {
			p.addWindow(long, short, lo, min(lo+window, hi))
		}
	})
}

// addWindow is addProduct for the cells from lo up to hi.
func (p Poly) addWindow(long, short Poly, lo, hi int) {
	var scratch big.Int
	first, last, gapless := p.Exps[lo], p.Exps[hi-1], p.gapless()
	words := gapless && p.Coefs.Width == 1 && long.Coefs.Width == 1
	for j, shift := range short.Exps {
		if shift > last {
			break
		}
		from := seek(long.Exps, 0, first-min(first, shift))
		to := long.terms()
		if last-shift < long.degree() {
			to = seek(long.Exps, from, last-shift+1)
		}
		c := short.Coefs.At(j).Trim()
		if words {
			addWords(p.Coefs.Limbs[shift:], long.Exps[from:to], long.Coefs.Limbs[from:to], c[0])
			continue
		}
		for i, cell := from, lo; i < to; i++ {
			if e := long.Exps[i] + shift; gapless {
				cell = int(e)
			} else {
				cell = seek(p.Exps, cell, e)
			}
			p.Coefs.At(cell).AddMul(long.Coefs.At(i), c, &scratch)
		}
	}
}

func addWords(dst []big.Word, exps []uint64, coefs []big.Word, c big.Word) {
	for i, w := range coefs[:len(exps)] {
		dst[exps[i]] += w * c
	}
}

// seek returns the first index from the given one on whose exponent is at
// least e. It gallops, because the answer is often near.
func seek(exps []uint64, from int, e uint64) int {
	step := 1
	for ; from+step <= len(exps) && exps[from+step-1] < e; step *= 2 {
		from += step
	}
	i, _ := slices.BinarySearch(exps[from:min(from+step-1, len(exps))], e)
	return from + i
}
