package continuous

import (
	"slices"
	"sync/atomic"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
)

// Posterior is Bayes' rule: the density prior × likelihood, not normalised.
// logLikelihood returns the logarithm of the likelihood, such as a sum of LogProbs.
// It is not called where the prior is zero, so it need not be defined there.
// Posterior panics if either argument is nil.
func Posterior(prior Density, logLikelihood func(theta float64) float64) Density {
	const op fault.Op = "continuous.Posterior"
	op.Check(checkDensity("the prior", prior))
	op.Need("logLikelihood", logLikelihood != nil)
	earlier, ok := prior.(*posterior)
	if !ok {
		earlier = &posterior{prior: prior}
	}
	likelihoods := earlier.likelihoods
	if earlier.extended.Swap(true) {
		likelihoods = slices.Clip(likelihoods)
	}
	return &posterior{prior: earlier.prior, likelihoods: append(likelihoods, logLikelihood)}
}

// A posterior keeps its likelihoods in a list, so that updating one datum at a time
// makes a loop, and not a recursion as deep as the data are long.
type posterior struct {
	prior       Density
	likelihoods []func(float64) float64
	extended    atomic.Bool // a later posterior has the spare room of the list
}

func (p *posterior) LogProb(theta float64) float64 {
	log := p.prior.LogProb(theta)
	for i := 0; i < len(p.likelihoods) && log > numeric.LogZero; i++ {
		log = logProduct(log, p.likelihoods[i](theta))
	}
	return log
}

// LogSumExp returns log(exp(xs[0]) + exp(xs[1]) + …) without overflow or
// underflow. It is -Inf for no terms, and NaN if one is.
func LogSumExp(xs []float64) float64 { return numeric.LogSum(xs...) }
