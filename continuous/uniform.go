package continuous

import (
	"math"
	"math/rand/v2"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/random"
)

// Uniform has the density 1/(hi-lo) on [lo, hi].
type Uniform struct{ lo, hi, logHeight float64 }

// NewUniform returns the uniform distribution on [lo, hi]. It panics unless lo
// is below hi and hi-lo is finite.
func NewUniform(lo, hi float64) Uniform {
	const op fault.Op = "continuous.NewUniform"
	if !(lo < hi && numeric.Finite(hi-lo)) {
		panic(op.New(fault.ErrInvalid, "the range is [%v, %v], want one of finite width above 0", lo, hi))
	}
	return Uniform{lo, hi, -numeric.Log(hi - lo)}
}

// LogProb returns the logarithm of the density at x.
func (u Uniform) LogProb(x float64) float64 {
	constructed("continuous.Uniform.LogProb", u.isZero())
	switch {
	case x < u.lo || x > u.hi:
		return math.Inf(-1)
	case math.IsNaN(x):
		return x
	}
	return u.logHeight
}

// CDF returns the chance of a value of at most x.
func (u Uniform) CDF(x float64) float64 {
	constructed("continuous.Uniform.CDF", u.isZero())
	return min(max((x-u.lo)/(u.hi-u.lo), 0), 1)
}

// Quantile returns the x whose CDF is p. It panics unless p is in [0, 1].
func (u Uniform) Quantile(p float64) float64 {
	checkQuantile("continuous.Uniform.Quantile", u.isZero(), p)
	if x := blend(u.lo, 1, u.hi-u.lo, p); x < u.hi && p < 1 {
		return x
	}
	return u.hi
}

// Mean returns the middle of the range.
func (u Uniform) Mean() float64 {
	constructed("continuous.Uniform.Mean", u.isZero())
	return u.lo + (u.hi-u.lo)/2
}

// Variance returns (hi-lo)²/12.
func (u Uniform) Variance() float64 {
	constructed("continuous.Uniform.Variance", u.isZero())
	return (u.hi - u.lo) * (u.hi - u.lo) / 12
}

// Sample returns one draw.
func (u Uniform) Sample(src rand.Source) float64 {
	constructed("continuous.Uniform.Sample", u.isZero())
	return u.Quantile(random.Unit(src))
}

func (u Uniform) isZero() bool { return u.lo == u.hi }
