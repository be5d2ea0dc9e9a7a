package mcmc

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/odds/odds/continuous/internal/mcmc/proposal"
	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/survey"
	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/random"
)

// scan takes the place of [sampler.search] for a target of one parameter, which can be
// surveyed from end to end, with the starts as hints. The survey's histogram is then a
// better proposal than any fit.
func (s *sampler) scan(ctx context.Context) (starts [][]float64) {
	log, lo, hi := s.Log, s.Lower[0], s.Upper[0]
	seen := survey.Run(func(x float64) float64 {
		if ctx.Err() != nil {
			return numeric.LogZero
		}
		return log([]float64{x}) // a slice of its own, as the chains share the survey
	}, lo, hi, vector.Column(s.Starts, 0), s.Edges)
	const mostUnseen = 1e-3
	if share, x := seen.Grain(); share > mostUnseen && x != lo && x != hi {
		s.doubt = tooFine(s.Name(0), x)
	}
	// The survey knows where the formula's NaN and noise hide no mass.
	s.Log = func(x []float64) float64 {
		value, err := seen.At(x[0])
		if err != nil {
			return math.NaN()
		}
		return value + seen.Offset
	}

	h := histogram{Sketch: seen.Sketch, space: s.space}
	median, spread := h.quantile(0.5), seen.Spread
	for _, b := range s.space {
		spread = max(h.quantile(0.75)/2-h.quantile(0.25)/2, min(seen.Spread/math.Exp(b.logSlope(b.value(median))), 1))
	}
	h.beyond = proposal.Cauchy(median, spread)
	s.tuning = newTuning(proposal.Mix(proposal.Part{Shape: proposal.OfLaw(h, median, spread), Weight: 1}), nil, []float64{spread})
	for c := range s.Chains {
		starts = append(starts, []float64{h.quantile((float64(c) + 0.5) / float64(s.Chains))})
	}
	return starts
}

// A histogram is a survey's sketch as a law of y, with a small share of another
// law for the places that the sketch leaves out.
type histogram struct {
	survey.Sketch
	space  space
	beyond proposal.Law
}

const shareBeyond = 0.02

var logSketched, logBeyond = math.Log(1 - shareBeyond), math.Log(shareBeyond)

func (h histogram) quantile(p float64) float64 {
	y := h.Quantile(p)
	for _, b := range h.space {
		y = min(max(b.free(y), b.least), b.most)
	}
	return y
}

func (h histogram) Draw(rng *rand.Rand) float64 {
	if rng.Float64() < shareBeyond {
		return h.beyond.Draw(rng)
	}
	y := h.quantile(random.Unit(rng))
	for _, b := range h.space {
		if y == b.least || y == b.most {
			return math.NaN() // too near a bound to have a density, so it is rejected
		}
	}
	return y
}

func (h histogram) LogProb(y float64) float64 {
	x := [1]float64{y}
	sketched := numeric.LogZero
	if h.space.excess(x[:]) == 0 {
		logJacobian := h.space.values(x[:])
		sketched = h.Sketch.LogProb(x[0]) + logJacobian
	}
	return numeric.LogSum(logSketched+sketched, logBeyond+h.beyond.LogProb(y))
}
