package invert

import (
	"math"
	"math/bits"
	"sort"
)

// A Piecewise is a distribution, held as pieces of its quantile function.
type Piecewise struct {
	LogArea, Mean, Variance float64

	pieces []piece
	upTo   []float64 // upTo[i] is the CDF at the end of pieces[i]; the last is 1
	// guide[j] is the first piece that holds a probability of j/len(guide) or more
	// (Chen and Asau's guide table), so a quantile needs no search.
	guide []int32
}

const (
	// A panel is left out if it is deadMargin times lighter than deadShare, or if it
	// is about that light and so was never refined.
	deadMargin = 8
	// A piece lighter than leastPiece could make its perMass overflow.
	leastPiece = 0x1p-100
	// With slotsPerPiece in the guide, few draws have to step on to the next piece.
	slotsPerPiece = 8
)

// tabulate cuts the panels into pieces.
func tabulate(panels []panel, logArea float64) *Piecewise {
	const usualPieces = 512
	t := &Piecewise{pieces: make([]piece, 0, usualPieces), upTo: make([]float64, 0, usualPieces)}
	for i := range panels {
		switch p, share := &panels[i], math.Exp(panels[i].logMass-logArea); {
		case share < deadShare/deadMargin || p.rough() && share < deadShare*deadMargin:
		case p.law != nil:
			t.add(piece{a: p.a, b: p.b, law: p.law}, share)
		default:
			invert(p, share, t)
		}
	}
	total, below := t.upTo[len(t.upTo)-1], 0.0
	for i := range t.pieces {
		t.upTo[i] /= total
		t.pieces[i].below, t.pieces[i].perMass = below, 1/(t.upTo[i]-below)
		below = t.upTo[i]
	}
	// With a power of two, p×len(guide) is exact.
	t.guide = make([]int32, slotsPerPiece<<bits.Len(uint(len(t.pieces))))
	i := 0
	for j := range t.guide {
		for t.upTo[i] <= float64(j)/float64(len(t.guide)) {
			i++
		}
		t.guide[j] = int32(i)
	}
	return t
}

// add appends a piece, unless its mass is too little to move the CDF.
func (t *Piecewise) add(p piece, mass float64) {
	below := 0.0
	if n := len(t.upTo); n > 0 {
		below = t.upTo[n-1]
	}
	if below+mass > below && mass > leastPiece {
		t.pieces, t.upTo = append(t.pieces, p), append(t.upTo, below+mass)
	}
}

// Quantile returns the x whose CDF is p, for p in [0, 1).
func (t *Piecewise) Quantile(p float64) float64 {
	i := t.guide[int(p*float64(len(t.guide)))]
	for t.upTo[i] <= p {
		i++
	}
	piece := &t.pieces[i]
	s := (p - piece.below) * piece.perMass
	var x float64
	if piece.law == nil {
		x = piece.a + piece.rise(s)
	} else {
		x = piece.law.quantile(s)
	}
	if x > piece.b {
		return piece.b
	}
	if x < piece.a {
		return piece.a
	}
	return x
}

// CDF returns the share of the mass at or below x, which is not NaN.
func (t *Piecewise) CDF(x float64) float64 {
	i := sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].b > x })
	if i == len(t.pieces) {
		return 1
	}
	piece := &t.pieces[i]
	if x <= piece.a {
		return piece.below
	}
	return min(piece.below+piece.share(x)*(t.upTo[i]-piece.below), t.upTo[i])
}

// Amid reports whether there is mass to speak of on both sides of x.
func (t *Piecewise) Amid(x float64) bool {
	p := t.CDF(x)
	return min(p, 1-p) > totalTolerance
}
