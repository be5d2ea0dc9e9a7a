package poly

import (
	"math/bits"
	"slices"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/parallel"
	"github.com/odds/odds/internal/weights"
)

// A sparse product is a merge sort of its pairs of terms, done a window of exponents
// at a time so that it holds little more than the result. A window has at most
// windowPairs, or else pairsPerTerm for each term of the short factor, to repay
// finding their places. Set by BenchmarkProduct/scattered.
const windowPairs, pairsPerTerm = 1 << 16, 128

// denseTerms is how many terms the short factor needs for a dense kernel to repay
// cutting a gap out. Set by BenchmarkProduct/jackpots.
const denseTerms = 32

// timesApart returns long·short without a cell for any gap.
func timesApart(long, short Poly, nanos float64) Poly {
	// A large die with one far outcome, a jackpot, can go to a dense kernel once it is cut in two.
	for _, pair := range [][2]Poly{{short, long}, {long, short}} {
		p, other, at := pair[0], pair[1], pair[0].middle()
		if short.terms() >= denseTerms && p.Exps[at]-p.Exps[at-1] > long.degree()/4+short.degree()/4 {
			low, high, start := p.cut(at)
			return new(merger).merge(Poly{}, addend{times(low, other), weights.One, 0}, addend{times(high, other), weights.One, start})
		}
	}
	windows := window{long, 0, long.degree() + short.degree()}.split(short)
	parts := make([]Poly, len(windows))
	parallel.Ranges(len(windows), nanos, func(lo, hi int) {
		m := merger{halves: make([][2]Poly, bits.Len(uint(short.terms())))}
		for i := lo; i < hi; i++ {
			parts[i] = m.times(Poly{}, windows[i], short, 0)
		}
	})
	return concat(parts)
}

// timesWithGapsClosed multiplies a compact factor, such as a die, by a scattered one. No
// sum reaches across a gap that is wider than the compact factor, so any such gap can be
// closed to that width, and opened again in the product. ok is false if the product would still be mostly gaps.
func timesWithGapsClosed(scattered, compact Poly) (product Poly, ok bool) {
	if scattered.degree() < compact.degree() {
		scattered, compact = compact, scattered
	}
	var before, closedUp uint64
	clusters := 1
	closed := scattered.mapExps(func(e uint64) uint64 {
		clusters += oneIf(e-before > compact.degree())
		before, closedUp = e, closedUp+min(e-before, compact.degree()+1)
		return closedUp
	})
	leastTerms := float64(clusters) * float64(compact.terms())
	if span(closed.shape(), compact.shape()) > cellsPerTerm*leastTerms {
		return Poly{}, false
	}
	product = timesFilling(closed, compact, leastTerms)
	i := 0 // the last of the closed terms that is not past e
	for k, e := range product.Exps {
		for i+1 < closed.terms() && closed.Exps[i+1] <= e {
			i++
		}
		product.Exps[k] += scattered.Exps[i] - closed.Exps[i]
	}
	return product, true
}

// A window is the exponents from first to last, in a product with long.
type window struct {
	long        Poly
	first, last uint64
}

// shifted returns the terms of long that fall in w once moved up by shift.
func (w window) shifted(shift uint64) Poly {
	if shift > w.last {
		return Poly{}
	}
	from, _ := slices.BinarySearch(w.long.Exps, w.first-min(w.first, shift))
	to, found := slices.BinarySearch(w.long.Exps, w.last-shift)
	return w.long.slice(from, to+oneIf(found))
}

// split halves w until each part has few enough pairs. Two terms take a single
// merge, which holds nothing but its result.
func (w window) split(short Poly) []window {
	room := max(windowPairs, pairsPerTerm*int64(short.terms()))
	for _, shift := range short.Exps {
		room -= int64(w.shifted(shift).terms())
		if room < 0 && short.terms() > 2 {
			middle := w.first + (w.last-w.first)/2
			return append(window{w.long, w.first, middle}.split(short), window{w.long, middle + 1, w.last}.split(short)...)
		}
	}
	return []window{w}
}

// times returns the terms of long·short in w, in the memory of into. It merges the products
// with the two halves of short, so many levels down. Here exponents need not start from 0.
func (m *merger) times(into Poly, w window, short Poly, level int) Poly {
	var halves [2]addend
	for i, half := range [2]Poly{short.slice(0, short.terms()/2), short.slice(short.terms()/2, short.terms())} {
		if half.terms() == 1 {
			halves[i] = addend{w.shifted(half.Exps[0]), half.Coefs.At(0).Trim(), half.Exps[0]}
		} else if half.terms() > 1 {
			m.halves[level][i] = m.times(m.halves[level][i], w, half, level+1)
			halves[i] = addend{m.halves[level][i], weights.One, 0}
		}
	}
	return m.merge(into, halves[0], halves[1])
}

// concat returns the sum of parts whose exponents ascend from each to the next.
func concat(parts []Poly) Poly {
	if len(parts) == 1 {
		return parts[0]
	}
	terms, width := 0, 1
	for _, p := range parts {
		terms, width = terms+p.terms(), max(width, p.Coefs.Width)
	}
	budget.MakeRoom(float64(terms) * float64(termBytes+width*weights.WordBits/8))
	sum := Poly{make([]uint64, 0, terms), weights.Make(terms, width)}
	for _, p := range parts {
		for i, e := range p.Exps {
			copy(sum.Coefs.At(sum.terms()), p.Coefs.At(i))
			sum.Exps = append(sum.Exps, e)
		}
	}
	return sum
}
