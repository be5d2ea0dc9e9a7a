package continuous

import (
	"math"
	"math/rand/v2"

	"github.com/odds/odds/continuous/internal/invert"
	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/survey"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/random"
)

// An Inverse is a [Distribution] worked out from a density alone. Its CDF is
// within 1e-9 of the true one, and Quantile inverts that CDF. Only LogProb
// calls the density again; the other methods are safe for concurrent use.
type Inverse struct {
	log    func(float64) float64
	lo, hi float64
	table  *invert.Piecewise
}

// FromDensity integrates d over [lo, hi], of which either end may be infinite,
// and tabulates the inverse of its CDF. It copes with poles, heavy tails, gaps,
// jumps and several modes.
//
// It finds the mass by a scan. From 1e-12 to 1e12 away from the nearest end,
// hint or 0, and at the scale of the mass itself, its points are at most 1.1% of
// that distance apart, and on a finite range at most 1/2048 of that range. A mode
// is sure to be seen if, for a stretch that long, it is higher than the rest of
// the density nearby, however low that is. A narrower mode or gap needs a hint: a
// place at or near it.
//
// The support may end anywhere in the range. But a drop to zero far beyond the
// density's shape, at a number that no one would type, is taken for a formula that
// overflows. If it is meant, give that place as an end or a hint.
//
// The error is [ErrNoMass] or [ErrImproper] for an area of zero or infinity, or
// mass lost to underflow or overflow; [ErrNotConverged] if float64 can't reach the
// accuracy; and discrete.ErrInvalid for a bad range or hint, or a NaN amid the mass.
func FromDensity(d Density, lo, hi float64, hints ...float64) (v *Inverse, err error) {
	defer halt.Return("continuous.FromDensity", &err)
	halt.On(checkDensity("the density", d))
	if !(lo < hi) {
		halt.Invalid("the range is [%v, %v], want lo below hi", lo, hi)
	}
	for i, hint := range hints {
		if !(lo <= hint && hint <= hi) {
			halt.Invalid("hint %v at index %d is outside [%v, %v]", hint, i, lo, hi)
		}
	}
	found := survey.Run(d.LogProb, lo, hi, hints, false)
	return &Inverse{found.Density, lo, hi, invert.Fit(found)}, nil
}

// LogArea returns the logarithm of the area under the density as it was given.
// For a [Posterior] with a normalised prior, that is the log evidence.
func (v *Inverse) LogArea() float64 {
	constructed("continuous.Inverse.LogArea", v.isZero())
	return v.table.LogArea
}

// LogProb returns the logarithm of the normalised density at x. Where the formula
// is NaN at x alone, as 0*log(x) is at 0, that is its limit. It is -Inf outside
// the range, and in a dead tail where the formula breaks down.
func (v *Inverse) LogProb(x float64) float64 {
	constructed("continuous.Inverse.LogProb", v.isZero())
	if math.IsNaN(x) {
		return x
	}
	if x < v.lo || x > v.hi || math.IsInf(x, 0) {
		return numeric.LogZero
	}
	log := survey.Try(v.log, x)
	if math.IsNaN(log) {
		if v.table.Amid(x) {
			v.log(x) // a panic passes through
		}
		log = v.limit(x)
	}
	if math.IsNaN(log) {
		return numeric.LogZero
	}
	return log - v.table.LogArea
}

// limit returns the higher of the density's limits at x from inside the range, or
// NaN if it lacks one of them.
func (v *Inverse) limit(x float64) float64 {
	log := numeric.LogZero
	if x > v.lo {
		log = survey.Limit(v.log, x, -1)
	}
	if x < v.hi {
		log = max(log, survey.Limit(v.log, x, 1))
	}
	return log
}

// CDF returns the chance of a value of at most x.
func (v *Inverse) CDF(x float64) float64 {
	constructed("continuous.Inverse.CDF", v.isZero())
	if math.IsNaN(x) {
		return x
	}
	return v.table.CDF(x)
}

// Quantile returns the x whose CDF is p, and the ends of the range for 0 and 1.
// It panics unless p is in [0, 1].
func (v *Inverse) Quantile(p float64) float64 {
	checkQuantile("continuous.Inverse.Quantile", v.isZero(), p)
	switch p {
	case 0:
		return v.lo
	case 1:
		return v.hi
	}
	return v.table.Quantile(p)
}

// Mean returns the mean. It is infinite if one tail is too heavy to have one,
// and NaN if both are, or if it lies in a tail too rough or too far out to
// integrate.
func (v *Inverse) Mean() float64 {
	constructed("continuous.Inverse.Mean", v.isZero())
	return v.table.Mean
}

// Variance returns the variance, which is +Inf or NaN as the mean may be.
func (v *Inverse) Variance() float64 {
	constructed("continuous.Inverse.Variance", v.isZero())
	return v.table.Variance
}

// Sample returns one draw, in constant time and from one random word.
func (v *Inverse) Sample(src rand.Source) float64 {
	constructed("continuous.Inverse.Sample", v.isZero())
	return v.table.Quantile(random.Unit(src))
}

func (v *Inverse) isZero() bool { return v == nil || v.table == nil }
