package invert

import (
	"math"

	"github.com/odds/odds/continuous/internal/survey"
)

const (
	// order is the degree of the polynomial on each piece.
	order = 5
	// For the first lightDepth halvings of a panel, a piece's error is also kept
	// below lightTolerance of its own mass, so that extreme quantiles have a few
	// digits right.
	lightDepth, lightTolerance = 6, 1e-4
	// A piece's slope stays within maxBend of what it starts with, so well above 0.
	maxBend = 0.6
)

// A piece is the quantile function on [a, b], as an increasing function of the
// share s in [0, 1] of the piece's own mass.
type piece struct {
	below, perMass float64 // s is (p - below) × perMass
	a, b           float64
	// The quantile is a + c[0]·s + … + c[4]·s⁵, unless there is a law.
	c   [order]float64
	law *powerLaw
}

// rise returns the polynomial at s.
func (p *piece) rise(s float64) float64 {
	square := s * s
	return s*(p.c[0]+s*p.c[1]) + square*s*(p.c[2]+s*p.c[3]+square*p.c[4])
}

// share returns the s whose quantile is x, for x in [a, b].
func (p *piece) share(x float64) float64 {
	if p.law != nil {
		return p.law.share(x)
	}
	// The slope varies little, so Newton's method needs no safeguard and few steps.
	const steps = 6
	s := (x - p.a) / (p.b - p.a)
	for range steps {
		slope := p.c[0] + s*(2*p.c[1]+s*(3*p.c[2]+s*(4*p.c[3]+s*5*p.c[4])))
		s -= (p.rise(s) - (x - p.a)) / slope
	}
	return min(max(s, 0), 1)
}

// An inverter cuts one polynomial panel into pieces.
type inverter struct {
	*panel
	cdf   polynomial // a share of the whole mass, plus a constant
	table *Piecewise
}

func invert(p *panel, share float64, t *Piecewise) {
	c := interpolate(p.values)
	density := c.powers()
	v := inverter{p, density.integral(), t}
	scale := share / (v.cdf.at(1) - v.cdf.at(-1))
	for k := range v.cdf {
		v.cdf[k] *= scale
	}
	v.cut(p.a, p.b, v.at(p.a, 0), v.at(p.b, 0), 0)
}

// at returns the CDF at x+offset, a sum that need not be a float64.
func (v *inverter) at(x, offset float64) float64 {
	return v.cdf.at(((x-v.a)+offset)/(v.b-v.a)*2 - 1)
}

// cut adds the pieces for [a, b] to the table. The CDF there goes from start to end.
func (v *inverter) cut(a, b, start, end float64, depth int) {
	mass, middle := end-start, survey.Middle(a, b)
	tolerance := pieceTolerance
	if depth < lightDepth {
		tolerance = min(tolerance, max(lightTolerance*math.Abs(mass), deadShare))
	}
	if math.Abs(mass) <= tolerance || middle == a || middle == b {
		v.table.add(piece{a: a, b: b, c: [order]float64{b - a}}, mass)
		return
	}
	if p, ok := v.fit(a, b, start, mass, tolerance); ok {
		v.table.add(p, mass)
		return
	}
	between := v.at(middle, 0)
	v.cut(a, middle, start, between, depth+1)
	v.cut(middle, b, between, end, depth+1)
}

// knots are where a piece is exact, as shares of its width: Chebyshev extrema.
var knots = [order + 1]float64{0, 0.0954915028125263, 0.3454915028125263, 0.6545084971874737, 0.9045084971874737, 1}

// fit interpolates the inverse of the CDF, and tests it between the knots.
func (v *inverter) fit(a, b, start, mass, tolerance float64) (p piece, ok bool) {
	shares, newton := knots, knots
	for j := 1; j < order; j++ {
		shares[j] = (v.at(a, (b-a)*knots[j]) - start) / mass
	}
	for k := 1; k <= order; k++ {
		for j := order; j >= k; j-- {
			newton[j] = (newton[j] - newton[j-1]) / (shares[j] - shares[j-k])
		}
	}
	// Multiply out Newton's form, from the inside. Its first factor is s itself.
	p = piece{a: a, b: b}
	for k := order; k >= 1; k-- {
		for j := order - 1; j > 0; j-- {
			p.c[j] = p.c[j-1] - shares[k]*p.c[j]
		}
		p.c[0] = newton[k] - shares[k]*p.c[0]
	}
	bend := 0.0
	for j := 1; j < order; j++ {
		bend += float64(j+1) * math.Abs(p.c[j])
	}
	if !(mass > 0 && bend < maxBend*p.c[0]) {
		return p, false
	}
	for j := range p.c {
		p.c[j] *= b - a
	}
	for _, j := range [order]int{2, 0, 4, 1, 3} { // the likeliest to fail first
		s := (shares[j] + shares[j+1]) / 2
		if !(math.Abs(v.at(a, p.rise(s))-start-s*mass) <= tolerance) {
			return p, false
		}
	}
	return p, true
}
