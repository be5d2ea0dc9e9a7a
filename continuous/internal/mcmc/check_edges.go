package mcmc

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/survey"
	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/fault"
)

// An edge is where the log density stops being finite without dying away first.
// Either the support ends there, or a term has overflowed or underflowed, and the
// true density goes on. To tell which, we cross it along one parameter, with the
// others held at short decimals. A simplex or an order then ends at a short decimal
// too. For any other edge, package survey looks along that line for the traces that
// overflow and underflow leave.

// An exit is a proposal from within the support to a place outside it, in y.
type exit struct{ from, to []float64 }

// checkEdges refuses draws that end at an edge which float64 has made.
func (s *sampler) checkEdges(r *round) error {
	const dead = 5 // a drop in the log density
	tries := 12    // each takes some thousands of calls
	for _, e := range r.exits {
		x, param, inward, ok := s.probe.oddEdge(e)
		if !ok || !(s.probe.given(x) > s.probe.given(s.space.restored(e.from))-dead) {
			continue
		}
		if survey.IsArtefact(s.probe.along(x, param), x[param], inward*r.reports[param].SD) {
			return fault.New(fault.ErrNotConverged, "the density drops to zero at x = %s, with mass still to come, as if a term overflowed or underflowed; "+
				"%s, or if the support does end there, set Edges", s.place(x), survey.Cure)
		}
		if tries--; tries == 0 {
			break
		}
	}
	return nil
}

// oddEdge returns a place on the edge that an exit went over, a parameter along which
// it can be crossed, and the side, -1 or 1, on which the support lies. It is false if
// that place is a short decimal, or if it finds none, as in a corner.
func (p *probe) oddEdge(e exit) (x []float64, param int, inward float64, ok bool) {
	const near = 0.05 // a share of the way to the edge
	from, to := p.space.restored(e.from), p.space.restored(e.to)
	at := func(share float64) []float64 {
		return vector.AddTo(vector.Scale(slices.Clone(from), 1-share), share, to)
	}
	share := survey.Edge(func(share float64) float64 { return p.given(at(share)) }, 0, 1)
	x, out := at(share*(1-near)), at(share*(1+near))
	for i := range x {
		unit := decade(max(math.Abs(out[i]-x[i])/10, math.Abs(x[i])/1e7, numeric.LeastNormal))
		x[i], out[i] = math.Round(x[i]/unit)*unit, math.Round(out[i]/unit)*unit
	}
	// Change one parameter after another, until one leaves the support.
	for i := 0; i < len(x) && numeric.Finite(p.given(x)); i++ {
		in, line := x[i], p.along(x, i)
		x[i] = out[i]
		if !numeric.Finite(line(out[i])) && in*out[i] > 0 && p.target.allows(x) {
			x[i] = survey.Edge(line, in, out[i])
			return x, i, math.Copysign(1, in-out[i]), !isShort(x[i])
		}
	}
	return nil, 0, 0, false
}

// along returns the target as a function of one parameter, with the others at x.
func (p *probe) along(x []float64, param int) func(float64) float64 {
	x = slices.Clone(x)
	return func(value float64) float64 {
		x[param] = value
		return p.given(x)
	}
}

// given returns the log density in the user's coordinates, or NaN where there is none.
func (p *probe) given(x []float64) float64 {
	if p.ctx.Err() != nil || !p.target.allows(x) {
		return math.NaN()
	}
	return survey.Try(p.target.Log, append(p.lent[:0], x...))
}

// isShort reports whether x has at most 12 digits, but for the rounding of a sum
// with 1. One number in 250 passes by chance.
func isShort(x float64) bool {
	const digits, rounding = 1e11, 0.002
	return math.Abs(math.Remainder(x/decade(max(math.Abs(x), 1))*digits, 1)) < rounding
}

// decade returns the greatest power of 10 that is at most x.
func decade(x float64) float64 { return math.Pow10(int(math.Floor(math.Log10(x)))) }
