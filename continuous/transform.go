package continuous

import (
	"math"
	"math/rand/v2"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/random"
)

// A Transform draws by the inverse transform: if u is uniform on (0, 1), then
// quantile(u) has the distribution whose quantile function that is.
type Transform struct {
	density  Density
	quantile func(p float64) float64
}

// FromQuantile pairs a density, which need not be normalised, with its
// quantile function. It panics if either is nil. That the two match is checked
// when the result is used as the envelope of a [Rejection].
func FromQuantile(d Density, quantile func(p float64) float64) Transform {
	const op fault.Op = "continuous.FromQuantile"
	op.Check(checkDensity("the density", d))
	op.Need("the quantile function", quantile != nil)
	return Transform{d, quantile}
}

// LogProb returns the log density as it was given.
func (t Transform) LogProb(x float64) float64 {
	constructed("continuous.Transform.LogProb", t.isZero())
	return t.density.LogProb(x)
}

// Quantile calls the quantile function. It panics unless p is in [0, 1].
func (t Transform) Quantile(p float64) float64 {
	checkQuantile("continuous.Transform.Quantile", t.isZero(), p)
	return t.quantile(p)
}

// Sample returns one draw. It panics if the quantile function returns NaN.
func (t Transform) Sample(src rand.Source) float64 {
	const op fault.Op = "continuous.Transform.Sample"
	constructed(op, t.isZero())
	return drawByQuantile(op, src, t.quantile)
}

func (t Transform) isZero() bool { return t.quantile == nil }

// drawByQuantile is the inverse transform for a quantile function of the user's.
func drawByQuantile(op fault.Op, src rand.Source, quantile func(float64) float64) float64 {
	p := random.Unit(src)
	x := quantile(p)
	if math.IsNaN(x) {
		panic(op.New(fault.ErrInvalid, "the quantile at p = %v is NaN", p))
	}
	return finite(x)
}

// finite rounds an overflowed draw to the nearest float64.
func finite(x float64) float64 {
	if numeric.Finite(x) {
		return x
	}
	return math.Copysign(math.MaxFloat64, x)
}
