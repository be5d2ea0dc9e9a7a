package continuous

import (
	"math"
	"math/rand/v2"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/random"
)

// Exponential is the wait for an event that comes at a steady rate λ, with
// density λ·exp(-λx) for x ≥ 0.
type Exponential struct{ rate, logRate float64 }

// NewExponential returns the exponential distribution with mean 1/rate. It
// panics unless rate is finite and above 0.
func NewExponential(rate float64) Exponential {
	fault.Op("continuous.NewExponential").Check(checkPositive("rate", rate))
	return Exponential{rate, numeric.Log(rate)}
}

// LogProb returns the logarithm of the density at x.
func (e Exponential) LogProb(x float64) float64 {
	constructed("continuous.Exponential.LogProb", e.isZero())
	if x < 0 {
		return math.Inf(-1)
	}
	return e.logRate - e.rate*x
}

// CDF returns the chance of a value of at most x.
func (e Exponential) CDF(x float64) float64 {
	constructed("continuous.Exponential.CDF", e.isZero())
	return -math.Expm1(-e.rate * max(x, 0))
}

// Quantile returns the x whose CDF is p. It panics unless p is in [0, 1].
func (e Exponential) Quantile(p float64) float64 {
	checkQuantile("continuous.Exponential.Quantile", e.isZero(), p)
	return -math.Log1p(-p) / e.rate
}

// Mean returns 1/λ.
func (e Exponential) Mean() float64 {
	constructed("continuous.Exponential.Mean", e.isZero())
	return 1 / e.rate
}

// Variance returns 1/λ².
func (e Exponential) Variance() float64 {
	constructed("continuous.Exponential.Variance", e.isZero())
	return 1 / e.rate / e.rate
}

// Sample returns one draw.
func (e Exponential) Sample(src rand.Source) float64 {
	constructed("continuous.Exponential.Sample", e.isZero())
	return finite(e.Quantile(random.Unit(src)))
}

func (e Exponential) isZero() bool { return e.rate == 0 }
