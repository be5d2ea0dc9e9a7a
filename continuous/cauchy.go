package continuous

import (
	"math"
	"math/rand/v2"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/random"
)

// Cauchy has the density 1 / (πs(1 + ((x-c)/s)²)) for a center c and scale s.
// Its tails are so heavy that it makes an envelope for most targets.
type Cauchy struct{ center, scale, logPeak float64 }

// NewCauchy returns the Cauchy distribution whose quartiles are center ± scale.
// It panics unless both are finite and scale is above 0.
func NewCauchy(center, scale float64) Cauchy {
	const op fault.Op = "continuous.NewCauchy"
	op.Check(checkFinite("center", center))
	op.Check(checkPositive("scale", scale))
	return Cauchy{center, scale, -numeric.Log(scale) - math.Log(math.Pi)}
}

// LogProb returns the logarithm of the density at x.
func (c Cauchy) LogProb(x float64) float64 {
	constructed("continuous.Cauchy.LogProb", c.isZero())
	const farOut = 1e100 // z² might overflow beyond it, and the 1 counts for nothing
	if z := (x - c.center) / c.scale; math.Abs(z) < farOut {
		return c.logPeak - math.Log(1+z*z)
	}
	return c.logPeak - 2*(math.Log(math.Abs(x-c.center))-numeric.Log(c.scale))
}

// CDF returns the chance of a value of at most x.
func (c Cauchy) CDF(x float64) float64 {
	constructed("continuous.Cauchy.CDF", c.isZero())
	return math.Atan2(c.scale, c.center-x) / math.Pi
}

// Quantile returns the x whose CDF is p. It panics unless p is in [0, 1].
func (c Cauchy) Quantile(p float64) float64 {
	checkQuantile("continuous.Cauchy.Quantile", c.isZero(), p)
	// Each form of tan(π(p-½)) is used where its argument is exact.
	switch {
	case p < 0.25:
		return c.center - c.scale/math.Tan(math.Pi*math.Abs(p))
	case p > 0.75:
		return c.center + c.scale/math.Tan(math.Pi*(1-p))
	}
	return c.center + c.scale*math.Tan(math.Pi*(p-0.5))
}

// Mean returns NaN, as there is none.
func (c Cauchy) Mean() float64 {
	constructed("continuous.Cauchy.Mean", c.isZero())
	return math.NaN()
}

// Variance returns NaN, as there is no mean to vary from.
func (c Cauchy) Variance() float64 {
	constructed("continuous.Cauchy.Variance", c.isZero())
	return math.NaN()
}

// Sample returns one draw.
func (c Cauchy) Sample(src rand.Source) float64 {
	constructed("continuous.Cauchy.Sample", c.isZero())
	return finite(c.Quantile(random.Unit(src)))
}

func (c Cauchy) isZero() bool { return c.scale == 0 }
