package continuous

import (
	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
)

// A Density gives the logarithm of a density that need not be normalised, and
// -Inf outside its support.
type Density interface {
	LogProb(x float64) float64
}

// Normalized is a [Density] whose area, or sum, is 1.
type Normalized interface {
	Density
	CDF(x float64) float64
}

// An Envelope is a [Density] that can be drawn from, through the inverse of
// its CDF.
type Envelope interface {
	Density
	Quantile(p float64) float64
}

// A Distribution is a [Normalized] density of which everything is known.
type Distribution interface {
	Normalized
	Envelope
	Mean() float64
	Variance() float64
}

// PDF makes a [Density] of a plain function. Where its values might underflow
// or overflow, as a product of many likelihoods will, use [LogPDF].
type PDF func(x float64) float64

// LogProb returns the logarithm of f(x), which is NaN if that is negative.
func (f PDF) LogProb(x float64) float64 {
	fault.Op("continuous.PDF.LogProb").Need("the function", f != nil)
	return numeric.Log(f(x))
}

// LogPDF makes a [Density] of a function that returns its logarithm.
type LogPDF func(x float64) float64

// LogProb returns f(x).
func (f LogPDF) LogProb(x float64) float64 {
	fault.Op("continuous.LogPDF.LogProb").Need("the function", f != nil)
	return f(x)
}
