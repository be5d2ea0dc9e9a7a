// Package ntt multiplies polynomials with natural coefficients of any size by
// number-theoretic transforms.
//
// Each coefficient is cut into pieces of a few limbs, which makes it a
// polynomial in y = 2^(bits in a piece). Putting x = y^slots, with slots enough
// that neighbouring coefficients of the product do not overlap, leaves one long
// polynomial in y (Kronecker substitution), whose coefficients are called points.
// That is multiplied modulo as many 60-bit primes as a sum of products of pieces
// needs, and the Chinese remainder theorem gives the sums.
//
// Long pieces take fewer points but more primes, and remaindering is quadratic
// in the primes. A [Scheme] weighs the two, and the padding to the length of a transform.
package ntt

import (
	"slices"

	"github.com/odds/odds/internal/parallel"
)

// A Poly is the sum of Coefs.at(i)·x^Exps[i].
type Poly struct {
	Exps  []uint64
	Coefs Cells
}

// Multiply sets dst.at(e), which is 0, to the coefficient of x^e in a·b, for every
// e up to the degree.
func (s Scheme) Multiply(dst Cells, a, b Poly) {
	const lineWords = 8 // between the primes' points, so that they do not compete for one place in a cache
	square := slices.Equal(a.Exps, b.Exps) && slices.Equal(a.Coefs.Limbs, b.Coefs.Limbs)
	n, basis := int(s.length), bases[s.primes]()
	residues := make([][]uint64, s.primes) // of the points, scaled for [basis.rebuild]
	parallel.Ranges(s.primes, s.Nanos, func(lo, hi int) {
		t := newTransform(n, s.leaf)
		var y []uint64
		if !square {
			y = make([]uint64, n)
		}
		for i := lo; i < hi; i++ {
			t.use(&fields()[i], n, basis.scales[i])
			x := make([]uint64, n+i*lineWords)[i*lineWords:]
			s.load(x, a, t.field)
			if square {
				y = x
			} else {
				clear(y)
				s.load(y, b, t.field)
			}
			t.convolve(x, y, 0)
			residues[i] = x
		}
	})
	parallel.Ranges(dst.len(), s.gatherNanos(), func(lo, hi int) { s.gather(dst, basis, residues, lo, hi) })
}

// load puts the residues of a's pieces in x, which is 0.
func (s Scheme) load(x []uint64, a Poly, f *field) {
	for i, e := range a.Exps {
		at := int(e) * s.slots
		for rest := trimmed(a.Coefs.at(i)); len(rest) > 0; at++ {
			n := min(len(rest), s.piece)
			x[at], rest = f.residue(rest[:n]), rest[n:]
		}
	}
}

// gather rebuilds the points of exponents lo to hi and adds each in its place.
func (s Scheme) gather(dst Cells, b *basis, residues [][]uint64, lo, hi int) {
	for e := lo; e < hi; e++ {
		cell := dst.at(e)
		for slot := range s.slots {
			b.rebuild(cell[slot*s.piece:], residues, e*s.slots+slot)
		}
	}
}
