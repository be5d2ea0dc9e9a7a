package continuous

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// A Grid is a posterior over finitely many candidates.
type Grid[T comparable] struct {
	candidates  []T
	probs       []float64
	logEvidence float64
}

// GridPosterior scores each candidate by prior × likelihood, and normalises.
// A nil logPrior is uniform. The likelihood is not called where the prior is 0.
//
// If every score is zero the error is [ErrNoMass]. No candidates, a NaN among
// them, and a score of NaN or +Inf are discrete.ErrInvalid.
func GridPosterior[T comparable](candidates []T, logPrior, logLikelihood func(T) float64) (g *Grid[T], err error) {
	defer halt.Return("continuous.GridPosterior", &err)
	halt.Need("logLikelihood", logLikelihood != nil)
	if len(candidates) == 0 {
		halt.Invalid("there are no candidates")
	}
	halt.On(pmf.CheckOutcomes(candidates))
	call := func(name string, log func(T) float64, i int) float64 {
		value := log(candidates[i])
		if !numeric.IsLog(value) {
			halt.Invalid("%s is %v for candidate %s at index %d", name, value, text.Brief(candidates[i]), i)
		}
		return value
	}
	priors, scores := make([]float64, len(candidates)), make([]float64, len(candidates))
	for i := range candidates {
		if logPrior != nil {
			priors[i] = call("logPrior", logPrior, i)
		}
		if scores[i] = numeric.LogZero; priors[i] > numeric.LogZero {
			scores[i] = call("logLikelihood", logLikelihood, i)
		}
	}
	if numeric.Max(scores) == numeric.LogZero {
		halt.With(ErrNoMass, "prior × likelihood is zero for all %d candidates", len(candidates))
	}
	probs, logEvidence := weigh(priors, scores)
	return &Grid[T]{slices.Clone(candidates), probs, logEvidence}, nil
}

// weigh is Bayes' rule for log priors and log likelihoods, of which some pair is
// finite. Each is measured from the best candidate's before they are added, or a
// large term in one would round away the detail of the other.
func weigh(priors, scores []float64) (probs []float64, logEvidence float64) {
	gain := func(i, over int) float64 {
		return 2 * ((priors[i]/2 - priors[over]/2) + (scores[i]/2 - scores[over]/2))
	}
	best := slices.IndexFunc(scores, numeric.Finite)
	for i := range scores {
		if gain(i, best) > 0 {
			best = i
		}
	}
	probs, shifted := make([]float64, len(scores)), make([]float64, len(scores))
	for i := range scores {
		probs[i], shifted[i] = gain(i, best), priors[i]-priors[best]
	}
	logSum := LogSumExp(probs)
	for i, log := range probs {
		probs[i] = math.Exp(log - logSum)
	}
	return probs, scores[best] + (logSum - LogSumExp(shifted))
}

// Probs returns the probability of each candidate, in the order given.
func (g *Grid[T]) Probs() []float64 {
	constructed("continuous.Grid.Probs", g.isZero())
	return slices.Clone(g.probs)
}

// LogEvidence returns the logarithm of the mean likelihood under the prior,
// with the prior normalised over the candidates.
func (g *Grid[T]) LogEvidence() float64 {
	constructed("continuous.Grid.LogEvidence", g.isZero())
	return g.logEvidence
}

// Mode returns the most probable candidate, or the first of those that tie. One
// that was listed more than once has the sum of its probabilities.
func (g *Grid[T]) Mode() T {
	constructed("continuous.Grid.Mode", g.isZero())
	var distinct pmf.Index[T]
	totals := make([]float64, len(g.candidates))
	for i, c := range g.candidates {
		totals[distinct.Slot(c)] += g.probs[i]
	}
	return distinct.Outcomes[slices.Index(totals, slices.Max(totals))]
}

// Discrete returns the posterior as an exact distribution with evidence 1,
// whose weights are the Probs that aren't zero.
func (g *Grid[T]) Discrete() discrete.Discrete[T] {
	defer halt.Panic("continuous.Grid.Discrete")
	constructed(fault.Inner, g.isZero())
	return pmf.Collect(fault.Inner, g.candidates, weights.AllAsPrinted(g.probs))
}

func (g *Grid[T]) isZero() bool { return g == nil || g.probs == nil }

// Linspace returns n evenly spaced numbers from lo to hi, both included: none
// for an n of 0, and lo alone for 1. They are the same on every platform. It panics
// if an end is not finite, or n is negative or past the memory budget (2^26 by default).
func Linspace(lo, hi float64, n int) []float64 {
	const op fault.Op = "continuous.Linspace"
	op.Check(checkFinite("lo", lo))
	op.Check(checkFinite("hi", hi))
	op.Check(fault.Count("n", n))
	if room := budget.Outcomes.Count(); n > room {
		panic(op.Wrap(budget.Refusal("n is %d, and there is room for %d numbers", n, room)))
	}
	xs, steps := make([]float64, n), float64(n-1)
	for i := range xs {
		// With whole ends this rounds once, so 3 to 5 in 20 steps holds 3.9 itself.
		x := blend(lo, steps-float64(i), hi, float64(i)) / steps
		switch {
		case i == 0:
			x = lo
		case i == n-1:
			x = hi
		case !numeric.Finite(x):
			x = blend(lo, 1-float64(i)/steps, hi, float64(i)/steps)
		}
		xs[i] = min(max(x, min(lo, hi)), max(lo, hi))
	}
	return xs
}

// blend returns a·x + b·y. The conversions keep the compiler from fusing a product
// with the sum, which it does on some platforms only.
func blend(a, x, b, y float64) float64 { return float64(a*x) + float64(b*y) }
