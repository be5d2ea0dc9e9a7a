package hunt

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/vector"
)

// A Peak is a normal approximation to part of the target. Its draws are
// Center + Σ z[j]·Axes[j], for standard z, and Axes[j] is 0 before index j.
type Peak struct {
	Center []float64
	Axes   [][]float64
	Skews  []float64 // along each axis: how much wider the target is ahead than Axes say, and narrower behind
	Height float64   // the log target at Center, less a constant that all peaks share
}

// LogMassOver returns the logarithm of p's mass over q's.
func (p Peak) LogMassOver(q Peak) float64 {
	sum := p.Height - q.Height
	for j := range p.Axes {
		sum += math.Log(p.Axes[j][j]) - math.Log(q.Axes[j][j])
	}
	return sum
}

// from writes to x the point at z from origin, in units of the axes.
func (p Peak) from(origin, z, x []float64) []float64 {
	copy(x, origin)
	for j, axis := range p.Axes {
		vector.AddTo(x[j:], z[j], axis[j:])
	}
	return x
}

// Distance returns how many standard deviations x is from the centre.
func (p Peak) Distance(x []float64) float64 {
	rest, sum := vector.AddTo(slices.Clone(x), -1, p.Center), 0.0
	for j, axis := range p.Axes {
		z := rest[j] / axis[j]
		vector.AddTo(rest[j:], -z, axis[j:])
		sum += z * z
	}
	return math.Sqrt(sum)
}

// Covers reports whether x is no farther from the centre than a typical draw.
func (p Peak) Covers(x []float64) bool { return p.Distance(x) < math.Sqrt(float64(len(x))+3) }

// measure replaces the axes by those of the target's curvature at the centre
// (Laplace's approximation). One by one, it makes them conjugate (orthogonal under
// the curvature) and sets their lengths, so that scales of 1e-6 and 1e6 are measured
// equally well. It is false if the target is flat in some direction, or is only
// rounding noise.
func (p *Peak) measure(log func([]float64) float64) bool {
	const (
		near     = 0.01  // the bend (see gauge.bend) at a tenth of a deviation, within which a peak is quadratic
		repeats  = 4     // each gains several digits on a narrow ridge
		finest   = 1e-13 // a width below this share of the place is a few hundred floats
		muchMore = 4
	)
	g := gauge{log, p, make([]float64, len(p.Center))}
	axes := make([][]float64, len(p.Axes))
	for j := len(axes) - 1; j >= 0; j-- {
		axis := vector.Scale(slices.Clone(p.Axes[j]), math.Sqrt(near))
		growth := g.resize(axis, near)
		for pass := 0; growth > 0 && pass < repeats && j+1 < len(axes) && (pass == 0 || growth > muchMore); pass++ {
			before, own := slices.Clone(axis), g.bend(axis)
			for _, other := range axes[j+1:] {
				both := g.bend(vector.AddTo(slices.Clone(before), 1, other))
				// An overlap beyond 1 comes from an edge or a kink, not from curvature.
				if overlap := (both - own - near) / 2 / near; math.Abs(overlap) < 1.1 {
					vector.AddTo(axis, -overlap, other)
				}
			}
			growth = g.resize(axis, near)
		}
		if growth == 0 {
			return false
		}
		axes[j] = axis
	}
	for j, axis := range axes {
		growth := g.resize(vector.Scale(axis, 1/math.Sqrt(near)), 1)
		if growth == 0 || !(axis[j] > finest*math.Abs(p.Center[j])) {
			return false
		}
	}
	p.Axes = axes
	return true
}

// measureSkews compares the target's falls at two deviations each way along each
// axis, as for Geweke's split normal. The width of a normal goes as 1/√fall.
func (p *Peak) measureSkews(log func([]float64) float64) {
	const deviations, mostSkew = 2, 0.5
	g := gauge{log, p, make([]float64, len(p.Center))}
	for _, axis := range p.Axes {
		ratio := math.Sqrt(g.fall(deviations, axis) / g.fall(-deviations, axis))
		skew := 2/(1+ratio) - 1
		if math.IsNaN(skew) {
			skew = 0
		}
		p.Skews = append(p.Skews, min(max(skew, -mostSkew), mostSkew))
	}
}

// A gauge measures the target around a peak.
type gauge struct {
	log  func([]float64) float64
	peak *Peak
	x    []float64 // scratch
}

// fall returns how far the target falls from the centre over so many steps.
func (g gauge) fall(steps float64, step []float64) float64 {
	copy(g.x, g.peak.Center)
	return g.peak.Height - g.log(vector.AddTo(g.x, steps, step))
}

// bend returns the sum of the target's falls over a step each way. For a normal,
// that is the step's squared length in deviations. If one side is beyond an edge,
// the other counts twice.
func (g gauge) bend(step []float64) float64 {
	a, b := g.fall(1, step), g.fall(-1, step)
	if !numeric.Finite(a + b) {
		return 2 * min(a, b)
	}
	return a + b
}

// resize scales step until its bend is want, and returns the factor, or 0 if
// none will do.
func (g gauge) resize(step []float64, want float64) float64 {
	const tries, boldest, closeEnough = 40, 100.0, 1.1
	short, long, factor := 0.0, math.Inf(1), 1.0
	for range tries {
		change := math.Sqrt(want / max(g.bend(vector.Scale(slices.Clone(step), factor)), 0))
		if change > 1 {
			short = factor
		} else {
			long = factor
		}
		factor *= min(max(change, 1/boldest), boldest)
		near := 1/closeEnough < change && change < closeEnough
		if !near && short > 0 && numeric.Finite(long) {
			factor = math.Sqrt(short * long)
		}
		if near || long < closeEnough*short {
			vector.Scale(step, factor)
			return factor
		}
	}
	return 0
}
