package continuous

import (
	"math"
	"math/rand/v2"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/random"
	"github.com/odds/odds/sampling"
)

// An Observation is a value, and the weight that it counts for: how often it
// was seen, say.
type Observation struct{ Value, Weight float64 }

// Weighted is a distribution whose log density is multiplied by a weight, so
// that one observation counts as many. Only the likelihood changes: Sample,
// CDF, Quantile, Mean and Variance are the base's.
//
// A weight of zero, or one that is missing, gives -Inf. For counts in which an
// empty bin should change nothing, use a [Tally].
type Weighted struct {
	base   Distribution
	weight float64
	later  bool // the weight is missing until an Observation brings it
}

// Weight gives base a fixed weight. It panics if base is nil, or unless w is
// finite and not negative.
func Weight(base Distribution, w float64) Weighted {
	const op fault.Op = "continuous.Weight"
	op.Check(checkDensity("the base", base))
	op.Check(checkWeight("the weight", -1, w))
	return Weighted{base: base, weight: w}
}

// WeightLater leaves the weight to come with each [Observation]. It panics if
// base is nil.
func WeightLater(base Distribution) Weighted {
	fault.Op("continuous.WeightLater").Check(checkDensity("the base", base))
	return Weighted{base: base, weight: 1, later: true}
}

// LogProb returns the fixed weight times the base's LogProb.
func (w Weighted) LogProb(x float64) float64 {
	constructed("continuous.Weighted.LogProb", w.isZero())
	if w.later {
		return math.Inf(-1)
	}
	return w.score(Observation{x, 1})
}

// LogProbOf returns the base's LogProb times o's weight, and times the fixed
// weight if there is one. It panics unless o's is finite and not negative.
func (w Weighted) LogProbOf(o Observation) float64 {
	const op fault.Op = "continuous.Weighted.LogProbOf"
	constructed(op, w.isZero())
	op.Check(checkWeight("the observation's weight", -1, o.Weight))
	return w.score(o)
}

func (w Weighted) score(o Observation) float64 {
	if w.weight == 0 || o.Weight == 0 {
		return math.Inf(-1)
	}
	return w.weight * (o.Weight * w.base.LogProb(o.Value))
}

// CDF returns the base's CDF.
func (w Weighted) CDF(x float64) float64 { return w.unweighted("continuous.Weighted.CDF").CDF(x) }

// Quantile returns the base's quantile. It panics unless p is in [0, 1].
func (w Weighted) Quantile(p float64) float64 {
	checkQuantile("continuous.Weighted.Quantile", w.isZero(), p)
	return w.base.Quantile(p)
}

// Mean returns the base's mean.
func (w Weighted) Mean() float64 { return w.unweighted("continuous.Weighted.Mean").Mean() }

// Variance returns the base's variance.
func (w Weighted) Variance() float64 { return w.unweighted("continuous.Weighted.Variance").Variance() }

// Sample returns a draw from the base: by its own Sample if it is a
// sampling.Sampler, and through its Quantile if not.
func (w Weighted) Sample(src rand.Source) float64 { return w.sample("continuous.Weighted.Sample", src) }

func (w Weighted) sample(op fault.Op, src rand.Source) float64 {
	if s, ok := w.unweighted(op).(sampling.Sampler[float64]); ok {
		return s.Sample(random.OrGlobal(src))
	}
	return drawByQuantile(op, src, w.base.Quantile)
}

func (w Weighted) unweighted(op fault.Op) Distribution {
	constructed(op, w.isZero())
	return w.base
}

func (w Weighted) isZero() bool { return w.base == nil }
