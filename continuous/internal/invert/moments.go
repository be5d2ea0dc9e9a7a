package invert

import (
	"math"

	"github.com/odds/odds/continuous/internal/numeric"
)

const (
	// momentTolerance is the error that a moment may have, as a share of it.
	momentTolerance = 1e-6
	// The survey's sketch overstates no moment by more than logSketchError.
	logSketchError = 5
)

// finiteMoments returns the highest order, up to 2, whose moment may be finite.
func (f *fitter) finiteMoments() float64 {
	for order := 2.0; order > 0; order-- {
		below, above, logError := f.tailMoments(order)
		if max(below, above) < math.Inf(1) || math.IsInf(logError, 1) {
			return order
		}
	}
	return 0
}

// tailMoments returns the logarithms of what the lower and upper tails add to the
// integral of distance^order, and of the error in that.
func (f *fitter) tailMoments(order float64) (below, above, logError float64) {
	below, above, logError = numeric.LogZero, numeric.LogZero, numeric.LogZero
	for _, t := range f.Tails {
		if !f.Matters(t, order) {
			continue
		}
		log, uncertainty := t.LogMoment(order)
		logError = max(logError, uncertainty)
		if t.X < f.Median {
			below = log
		} else {
			above = log
		}
	}
	return below, above, logError
}

// logReach returns the logarithm of how far p reaches from the bulk.
func (f *fitter) logReach(p *panel) float64 {
	return numeric.Log(max(p.b/2-f.Median/2, f.Median/2-p.a/2)) + math.Ln2
}

// logMoment returns the logarithm of the area for order 0, and of a bound on
// the integral of distance^order otherwise.
func (f *fitter) logMoment(order float64) float64 {
	logs := make([]float64, len(f.panels))
	for i := range f.panels {
		logs[i] = f.panels[i].logMass
		if order > 0 {
			logs[i] += order * f.logReach(&f.panels[i])
		}
	}
	return max(numeric.LogSum(logs...), f.logFloor(order))
}

// logFloor returns the log of a lower bound on a moment, from the survey's sketch. It
// stands in for the panels' estimate for as long as their nodes miss the mass.
func (f *fitter) logFloor(order float64) float64 {
	return f.LogArea + order*numeric.Log(f.Spread) - logSketchError
}

// moments returns the mean and the variance. Terms are formed in log space: in
// a heavy tail, the mass underflows long before its moments do.
func (f *fitter) moments(logArea float64) (mean, variance float64) {
	shift := 0.0 // of the mean from the median
	for _, p := range f.panels {
		offset, _ := p.moments()
		half := p.a/2 - f.Median/2 + offset/2
		shift += 2 * math.Copysign(math.Exp(p.logMass-logArea+numeric.Log(math.Abs(half))), half)
	}
	below, above, _ := f.tailMoments(1)
	shift += math.Exp(above-logArea) - math.Exp(below-logArea)
	if !f.resolves(1) {
		return math.NaN(), math.NaN()
	}
	if !numeric.Finite(shift) {
		return shift, math.Abs(shift)
	}
	for _, p := range f.panels {
		offset, sd := p.moments()
		variance += math.Exp(p.logMass - logArea + 2*numeric.Log(math.Hypot(p.a-f.Median+offset-shift, sd)))
	}
	if numeric.Finite(variance) && !f.resolves(2) {
		return f.Median + shift, math.NaN()
	}
	below, above, _ = f.tailMoments(2)
	return f.Median + shift, variance + math.Exp(below-logArea) + math.Exp(above-logArea)
}

// resolves reports whether a moment is known, be it infinite. It may not be where
// it lies far out, in a tail that oscillates or that float64 can't reach.
func (f *fitter) resolves(order float64) bool {
	below, above, logError := f.tailMoments(order)
	logMoment := numeric.LogSum(f.logMoment(order), below, above)
	squares := math.Exp(2 * (logError - logMoment))
	for i := range f.panels {
		squares += math.Exp(2 * (f.panels[i].logError + order*f.logReach(&f.panels[i]) - logMoment))
	}
	return squares < momentTolerance*momentTolerance
}
