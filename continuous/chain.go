package continuous

import (
	"math"
	"math/rand/v2"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/random"
	"github.com/odds/odds/internal/text"
)

// A Proposal draws a candidate for the next state, without changing from. If
// q(to|from) is its density, logRatio is log q(from|to) - log q(to|from), which
// is 0 for a symmetric proposal.
type Proposal[T any] func(src rand.Source, from T) (to T, logRatio float64)

// A Chain is the Metropolis-Hastings algorithm over states of any type, a step
// at a time. It does no tuning and no checks of convergence: see [Summarize]
// for those, and [MetropolisN] for both. It is not safe for concurrent use.
//
// States are held as they are, so one with pointers must not be changed after
// it has been passed in or handed out.
type Chain[T any] struct {
	logTarget func(T) float64
	propose   Proposal[T]
	state     T
	logProb   float64 // of state; always finite
}

// NewChain returns a chain whose states come, in the long run, in proportion to
// exp(logTarget). The log target must be finite at start.
func NewChain[T any](logTarget func(T) float64, start T, propose Proposal[T]) (c *Chain[T], err error) {
	defer halt.Return("continuous.NewChain", &err)
	halt.Need("logTarget", logTarget != nil)
	halt.Need("the proposal", propose != nil)
	return &Chain[T]{logTarget, propose, start, checkStart(start, logTarget(start))}, nil
}

// Step proposes a state, moves to it or stays, and returns where the chain then
// is. A log target of NaN or +Inf is an error, and so is such a log ratio unless the
// target is zero there. The chain then stays.
func (c *Chain[T]) Step(src rand.Source) (T, error) {
	const op fault.Op = "continuous.Chain.Step"
	if c == nil || c.propose == nil {
		return *new(T), zeroValue(op)
	}
	src = random.OrGlobal(src)
	to, logRatio := c.propose(src, c.state)
	logProb := c.logTarget(to)
	switch {
	case math.IsInf(logProb, -1):
	case !numeric.IsLog(logProb):
		return c.state, op.New(fault.ErrInvalid, "the log target is %v at %s", logProb, text.Brief(to))
	case !numeric.IsLog(logRatio):
		return c.state, op.New(fault.ErrInvalid, "the log ratio is %v for the proposal %s", logRatio, text.Brief(to))
	case random.Accept(src, logProb-c.logProb+logRatio):
		c.state, c.logProb = to, logProb
	}
	return c.state, nil
}

// checkStart returns the log target at a start, and halts unless it is finite.
func checkStart[T any](start T, logProb float64) float64 {
	if !numeric.Finite(logProb) {
		halt.Invalid("the log target is %v at the start %s, want a start where the density is positive and finite", logProb, text.Brief(start))
	}
	return logProb
}
