package poly

import (
	"math/big"

	"github.com/odds/odds/internal/parallel"
	"github.com/odds/odds/internal/weights"
)

// windowLimbs is how much of a product is finished at a time, so that it stays
// in the cache. Set by BenchmarkProduct/holed and /scattered.
const windowLimbs = 1 << 14

// A schoolbook adds the product of every pair of terms to the cell of its exponent.
type schoolbook struct {
	long, short Poly
	cells       weights.Vec
}

func (s schoolbook) add(nanos float64) {
	// Each term of short searches for its place in a window, which has to be worth it.
	step := max(windowLimbs/s.cells.Width, 16*s.short.terms())
	parallel.Ranges(s.cells.Len(), nanos, func(lo, hi int) {
		for ; lo < hi; lo += step {
			s.fill(lo, min(lo+step, hi))
		}
	})
}

// fill computes the cells from lo up to hi.
func (s schoolbook) fill(lo, hi int) {
	var scratch big.Int
	in := window{s.long, uint64(lo), uint64(hi - 1)}
	alike := s.long.Coefs.Width == s.cells.Width
	for j, shift := range s.short.Exps {
		long, c := in.shifted(shift), s.short.Coefs.At(j).Trim()
		if alike && s.cells.Width == 1 {
			addWords(s.cells.Words()[shift:], long.Exps, long.Coefs.Words(), c[0])
			continue
		}
		for i, n := 0, 0; i < long.terms(); i += n {
			// Terms that lie as their cells do are multiplied as one long number.
			n = 1
			for alike && i+n < long.terms() && long.Exps[i+n] == long.Exps[i]+uint64(n) {
				n++
			}
			cell := int(long.Exps[i] + shift)
			weights.Nat(s.cells.Slice(cell, cell+n).Words()).AddMul(long.Coefs.Slice(i, i+n).Words(), c, &scratch)
		}
	}
}

func addWords(dst []big.Word, places []uint64, coefs []big.Word, c big.Word) {
	for i, w := range coefs[:len(places)] {
		dst[places[i]] += w * c
	}
}
