package poly

import (
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// An addend is scale·x^shift·Poly. The zero addend is 0.
type addend struct {
	Poly
	scale weights.Nat
	shift uint64
}

// A merger adds polynomials, and keeps its working space from one sum to the next.
type merger struct {
	places []int32
	halves [][2]Poly // for each level of [merger.times]
}

// merge returns p + q in the least width. It overwrites into, if that has the room.
func (m *merger) merge(into Poly, p, q addend) Poly {
	m.places = resized(m.places, p.terms()+q.terms())
	inP, inQ := m.places[:p.terms()], m.places[p.terms():]
	terms, width := interleave(inP, inQ, p, q), weights.WidthFor(max(p.scaledBits(), q.scaledBits())+1)
	sum := Poly{resized(into.Exps, terms), weights.VecOf(resized(into.Coefs.Words(), terms*width), width)}
	clear(sum.Coefs.Words())
	p.addTo(sum, inP)
	q.addTo(sum, inQ)
	return Poly{sum.Exps, sum.Coefs.Narrow()}
}

// resized returns n elements of any value, in buf if they fit.
func resized[E any](buf []E, n int) []E {
	if n > cap(buf) {
		return make([]E, n, max(n, cap(buf)+cap(buf)/4))
	}
	return buf[:n]
}

// interleave finds the place of each term of p and q in their sum, and returns its length.
func interleave(inP, inQ []int32, p, q addend) int {
	i, j, n := 0, 0, 0
	xs, ys := p.Exps[:len(inP)], q.Exps[:len(inQ)]
	for ; i < len(inP) && j < len(inQ); n++ {
		// Which comes first cannot be predicted, so this does not branch on it.
		inP[i], inQ[j] = int32(n), int32(n)
		x, y := xs[i]+p.shift, ys[j]+q.shift
		i, j = i+oneIf(x <= y), j+oneIf(y <= x)
	}
	for _, rest := range [][]int32{inP[i:], inQ[j:]} {
		for k := range rest {
			rest[k] = int32(n + k)
		}
		n += len(rest)
	}
	return n
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (a addend) scaledBits() int {
	if a.terms() == 0 {
		return 0
	}
	return a.bits() + a.scale.BitLen()
}

// addTo adds a's terms to those of sum in the given places.
func (a addend) addTo(sum Poly, places []int32) {
	for i, e := range a.Exps {
		sum.Exps[places[i]] = e + a.shift
	}
	sum.Coefs.AddScaled(places, a.Coefs, a.scale, new(big.Int))
}
