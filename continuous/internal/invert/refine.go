// Package invert integrates a surveyed density and tabulates its inverse.
//
// The first stage is adaptive Clenshaw-Curtis quadrature. The range is cut into
// panels, each with a model of the density and an estimate of its error, and the worst
// are split until the errors are small beside the whole mass (refine.go, panel.go).
// Each panel is then cut into pieces on which the quantile function is a polynomial of
// low degree (piece.go). Only the pieces are kept: the CDF inverts them, so the two
// agree by construction (lookup.go).
//
// A panel's nodes are the Chebyshev points at which it calls the density. Points, breaks,
// tails, the sketch and the bulk are those of package survey.
package invert

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/survey"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
)

// The promise is a CDF within 1e-9. These are shares of the whole mass.
const (
	panelTolerance = 1e-10 // for the error of one panel
	totalTolerance = 4e-10 // for the root of the sum of their squares
	pieceTolerance = 5e-11 // for the error of the inverse
	deadShare      = 1e-17 // less than any draw can reach

	// Beyond maxOffset, logarithms move in steps of 1e-6, and these no longer average out.
	maxOffset = 1 << 32

	maxPanels = 1 << 16
	// With fewer panels than this, the fit also refines what only the moments
	// or the extreme quantiles need.
	sparePanels = 1 << 12
	// A fit that has not converged with manyPanels is tested for noise.
	manyPanels = 1 << 9
	// A panel with more than manyPoints of the survey is cut amid them.
	manyPoints = 128
)

// A fitter holds the panels while they are refined.
type fitter struct {
	*survey.Survey
	panels []panel
	jumps  map[float64]bool // the higher float at each discontinuity found
	// A jump may lie anywhere between two neighbouring floats, which leaves some mass in
	// doubt. blur is the log of that mass, over all jumps as a root sum of squares, and
	// worstJump has the place and log mass of the one with the most.
	blur      float64
	worstJump survey.Point
}

// Fit returns the distribution of a surveyed density. It halts if that cannot be had to 1e-9.
func Fit(s *survey.Survey) *Piecewise {
	if math.Abs(s.Offset) > maxOffset {
		unreachable("a log density as large as %.3g has too few digits left; it needs its constant terms left out", s.Offset)
	}
	s.CheckTails(totalTolerance)
	f := &fitter{Survey: s, jumps: map[float64]bool{}, blur: numeric.LogZero, worstJump: survey.Point{Log: numeric.LogZero}}
	f.cover()
	f.refine()
	f.panels = slices.DeleteFunc(f.panels, func(p panel) bool { return p.logMass == numeric.LogZero })
	logArea := f.logMoment(0)
	t := tabulate(f.panels, logArea)
	t.LogArea = logArea + s.Offset
	t.Mean, t.Variance = f.moments(logArea)
	return t
}

func unreachable(format string, args ...any) {
	halt.With(fault.ErrNotConverged, "the CDF can't be had to 1e-9: "+format, args...)
}

// at returns the log density at x.
func (f *fitter) at(x float64) float64 { return halt.Must(f.At(x)) }

// cover makes one panel between each two breaks. Toward infinity it stops at
// the last positive density.
func (f *fitter) cover() {
	for i, b := range f.Breaks[1:] {
		a := f.Breaks[i]
		seen := f.Within(a, b)
		if math.IsInf(a, 0) || math.IsInf(b, 0) {
			first := slices.IndexFunc(seen, survey.Point.Positive)
			if first < 0 {
				continue
			}
			last := len(seen) - 1
			for !seen[last].Positive() {
				last--
			}
			if math.IsInf(a, 0) {
				a = seen[first].X
				f.noteJump(seen[first], seen[max(first-1, 0)])
			} else {
				b = seen[last].X
				f.noteJump(seen[last], seen[min(last+1, len(seen)-1)])
			}
		}
		f.panels = append(f.panels, f.fit(a, b))
	}
}

// refine splits panels in rounds. The mass is only an estimate at first, but
// the rounds end only when the errors are small beside it, and then it is right.
func (f *fitter) refine() {
	for noiseChecked := false; ; {
		logArea := f.logMoment(0)
		squares, worst := 0.0, &f.panels[0]
		for i, p := range f.panels {
			squares += math.Exp(2 * (p.logError - logArea))
			if p.logError > worst.logError {
				worst = &f.panels[i]
			}
		}
		met := squares <= totalTolerance*totalTolerance
		if !met && !noiseChecked && len(f.panels) > manyPanels {
			noiseChecked = true
			f.checkNoise()
		}
		limit := math.Log(panelTolerance)
		if !met {
			limit = min(limit, math.Log(totalTolerance/math.Sqrt(float64(len(f.panels)))))
		}
		before := len(f.panels)
		if before < maxPanels {
			f.splitAll(logArea, limit)
		}
		switch {
		case len(f.panels) > before:
			continue
		case !met || logArea <= f.logFloor(0):
			unreachable("near x = %v the density is too rough, "+
				"changes too fast for float64, or has a pole that needs a hint", survey.Middle(worst.a, worst.b))
		case f.blur-logArea > math.Log(totalTolerance):
			unreachable("float64 is too coarse to place the jump near x = %v; give it as a hint", f.worstJump.X)
		}
		return
	}
}

// splitAll splits each panel whose error is above the limit, as the logarithm of a share.
func (f *fitter) splitAll(logArea, limit float64) {
	spare := len(f.panels) < sparePanels
	var logMoments []float64 // of the orders from 1 that exist
	for order := 1.0; spare && order <= f.finiteMoments(); order++ {
		logMoments = append(logMoments, f.logMoment(order))
	}
	next := make([]panel, 0, 2*len(f.panels))
	for _, p := range f.panels {
		wanted := p.logError-logArea > limit || spare && p.rough() && p.logError-logArea > math.Log(deadShare)
		for i, logMoment := range logMoments {
			wanted = wanted || p.logError+float64(i+1)*f.logReach(&p)-logMoment > math.Log(totalTolerance)
		}
		x := p.a
		if wanted {
			x = f.cut(&p)
		}
		if p.a < x && x < p.b {
			next = append(next, f.fit(p.a, x), f.fit(x, p.b))
		} else {
			next = append(next, p)
		}
	}
	f.panels = next
}

// cut returns where to split p: at a jump, or else amid the survey's points,
// which crowd where the scale is small, or else in the middle.
func (f *fitter) cut(p *panel) float64 {
	if p.steepest != nil {
		x, ok := f.findJump(p.steepest[0], p.steepest[1])
		if ok && p.a < x && x < p.b {
			return x
		}
	}
	if seen := f.Within(p.a, p.b); len(seen) > manyPoints {
		return seen[len(seen)/2].X
	}
	return survey.Middle(p.a, p.b)
}

// checkNoise gives up early on a density whose rounding errors are more than
// the greatest number of panels could average away. It measures them at five
// places, on stretches so short that any true feature is smooth there.
func (f *fitter) checkNoise() {
	const (
		short      = 1e-6    // of the length over which the density holds its mass there
		manyFloats = 0x1p-36 // of x, so that the nodes are distinct
	)
	var noise []float64
	for _, p := range []float64{0.1, 0.3, 0.5, 0.7, 0.9} {
		x := f.Quantile(p)
		length := max(short*math.Exp(-f.LogProb(x)), manyFloats*math.Abs(x))
		// Near a break, the density may be a power, which is smooth only from afar.
		if f.Broken(x-leastWidth*length, x+leastWidth*length) {
			continue
		}
		probe := f.fit(x, x+length)
		if probe.logMass > numeric.LogZero {
			noise = append(noise, math.Exp(probe.logError-probe.logMass))
		}
	}
	slices.Sort(noise)
	if len(noise) > 2 && noise[len(noise)/2] > totalTolerance*math.Sqrt(maxPanels) {
		unreachable("near x = %v the density has rounding errors of %.0e of itself; "+
			"it needs a steadier formula, or Metropolis, which can do with fewer digits", f.Median, noise[len(noise)/2])
	}
}
