package continuous

import (
	"math/rand/v2"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/random"
)

// Normal is the bell curve, with density exp(-((x-μ)/σ)²/2) / (σ√(2π)).
type Normal struct{ mu, sigma, logPeak float64 }

// NewNormal returns the normal distribution with mean mu and standard deviation
// sigma. It panics unless both are finite and sigma is above 0.
func NewNormal(mu, sigma float64) Normal {
	const op fault.Op = "continuous.NewNormal"
	op.Check(checkFinite("mu", mu))
	op.Check(checkPositive("sigma", sigma))
	return Normal{mu, sigma, -numeric.Log(sigma) - numeric.LogSqrt2Pi}
}

// LogProb returns the logarithm of the density at x.
func (n Normal) LogProb(x float64) float64 {
	constructed("continuous.Normal.LogProb", n.isZero())
	z := (x - n.mu) / n.sigma
	return n.logPeak - z*z/2
}

// CDF returns the chance of a value of at most x. It keeps its relative
// accuracy far into the lower tail.
func (n Normal) CDF(x float64) float64 {
	constructed("continuous.Normal.CDF", n.isZero())
	return numeric.NormalCDF((x - n.mu) / n.sigma)
}

// Quantile returns the x whose CDF is p. It panics unless p is in [0, 1].
func (n Normal) Quantile(p float64) float64 {
	checkQuantile("continuous.Normal.Quantile", n.isZero(), p)
	return n.mu + n.sigma*numeric.NormalQuantile(p)
}

// Mean returns μ.
func (n Normal) Mean() float64 {
	constructed("continuous.Normal.Mean", n.isZero())
	return n.mu
}

// Variance returns σ².
func (n Normal) Variance() float64 {
	constructed("continuous.Normal.Variance", n.isZero())
	return n.sigma * n.sigma
}

// Sample returns one draw.
func (n Normal) Sample(src rand.Source) float64 {
	constructed("continuous.Normal.Sample", n.isZero())
	return finite(n.mu + n.sigma*numeric.NormalQuantile(random.Unit(src)))
}

func (n Normal) isZero() bool { return n.sigma == 0 }
