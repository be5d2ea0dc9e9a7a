package bind

import (
	"context"
	"errors"
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
)

// An Ending says how a loop turns out.
type Ending[S comparable] struct {
	// Final is the state in which done first holds. Its evidence is the chance
	// of getting there.
	Final discrete.Discrete[S]

	// MeanSteps is the mean number of steps among the runs that end, or nil if
	// none does.
	MeanSteps *big.Rat
}

// Equal reports whether e and f agree in both fields.
func (e Ending[S]) Equal(f Ending[S]) bool {
	if e.MeanSteps == nil || f.MeanSteps == nil {
		return e.MeanSteps == f.MeanSteps && e.Final.Equal(f.Final)
	}
	return e.MeanSteps.Cmp(f.MeanSteps) == 0 && e.Final.Equal(f.Final)
}

// String returns both fields, as in "{0: 3/4, 4: 1/4} after 3 steps on average".
// It shows a long fraction as six digits after "≈".
func (e Ending[S]) String() string {
	if e.MeanSteps == nil {
		return e.Final.String()
	}
	steps := fraction.Text(e.MeanSteps) + " steps"
	if steps == "1 steps" {
		steps = "1 step"
	}
	return e.Final.String() + " after " + steps + " on average"
}

// Until solves this loop exactly, however long it may run:
//
//	s := a draw from start
//	for !done(s) {
//		s = a draw from step(s)
//	}
//
// It calls done once for each state that can be reached, and step once for each
// of those that is not done. What a step observes away is rejected, as in [Bind].
//
// If some run can neither end nor be rejected, Until returns [ErrMayNotEnd]
// together with the Ending of the runs that do end. Otherwise, if every run is
// rejected, the error is [discrete.ErrEmpty]. Past the memory budget, which by default
// allows 2^23 states and 2^26 transitions, it is [discrete.ErrTooLarge]. If ctx
// ends first, it wraps ctx's error.
func Until[S comparable](ctx context.Context, start discrete.Discrete[S], step func(S) discrete.Discrete[S], done func(S) bool) (end Ending[S], err error) {
	err = halt.Catch(func() {
		m, from := exploreLoop(ctx, start, step, done, true), pmf.BodyOf(start)
		ends, meanSteps, trap := m.Graph.Absorb(ctx, from.Weights())
		end = Ending[S]{m.Distribution(ends, from.Evidence()), meanSteps}
		checkEnding(m, trap, meanSteps != nil)
	})
	if errors.Is(err, discrete.ErrEmpty) {
		end.Final = discrete.Impossible[S]()
	}
	return end, fault.Op("bind.Until").Wrap(err)
}

// MeanCost returns the mean total cost of the loop that [Until] solves, over the runs
// that are not rejected. It calls cost once for each transition. A cost may have either
// sign, and nil is 0.
//
// If a run can reach a cycle with no way out, the mean comes with [ErrMayNotEnd] if
// the cycle is free, and otherwise the error is [ErrUnbounded]. The other errors
// are those of Until.
func MeanCost[S comparable](ctx context.Context, start discrete.Discrete[S], step func(S) discrete.Discrete[S], done func(S) bool, cost func(from, to S) *big.Rat) (mean *big.Rat, err error) {
	defer halt.Return("bind.MeanCost", &err)
	halt.Need("cost", cost != nil)
	m := exploreLoop(ctx, start, step, done, true)
	mean, trap := m.Graph.MeanCost(ctx, pmf.BodyOf(start).Weights(), func(from, to int32) *big.Rat {
		return cost(m.States.At(from), m.States.At(to))
	})
	if mean == nil && trap != markov.None {
		halt.With(ErrUnbounded, "costs pile up for ever from state %s, which is on a cycle with no way out", m.Name(trap))
	}
	checkEnding(m, trap, mean != nil)
	return mean, nil
}
