package bind

import (
	"context"
	"errors"
	"math/big"

	"github.com/odds/odds/bind/internal/halt"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
)

// ErrMayNotEnd means that a loop can reach a cycle with no way out, or that
// every best plan for a game may go on for ever.
var ErrMayNotEnd = errors.New("the loop may not end")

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
// rejected, the error is [discrete.ErrEmpty]. Past 2^23 states, 2^26 transitions
// or the limits on memory, it is [discrete.ErrTooLarge]. If ctx ends first, it
// wraps ctx's error.
func Until[S comparable](ctx context.Context, start discrete.Discrete[S], step func(S) discrete.Discrete[S], done func(S) bool) (Ending[S], error) {
	const op fault.Op = "bind.Until"
	var end Ending[S]
	err := halt.Catch(func() {
		from := pmf.BodyOf(start)
		e := chain[S]{step: step, done: done, mayObserve: true}.explore(ctx, start)
		absorbed := e.graph.Absorb(ctx, from.Weights())
		end = Ending[S]{e.distribution(absorbed.Ends, from.Evidence()), absorbed.MeanSteps}
		halt.On(e.trapped(absorbed.Trap))
		if end.Final.Len() == 0 {
			halt.On(fault.New(discrete.ErrEmpty, "every run is rejected before it ends"))
		}
	})
	if errors.Is(err, discrete.ErrEmpty) {
		end.Final = discrete.Impossible[S]()
	}
	return end, op.Wrap(err)
}

// Stationary returns the long-run share of time that a Markov chain spends in
// each state, when it begins with a draw from start. Being an average over
// time, that exists for periodic chains too; for a chain that can settle in
// more than one place, it depends on start.
//
// The result keeps start's evidence. A step with evidence other than 1 is
// [discrete.ErrInvalid]. The limits are those of [Until].
func Stationary[S comparable](ctx context.Context, start discrete.Discrete[S], step func(S) discrete.Discrete[S]) (discrete.Discrete[S], error) {
	const op fault.Op = "bind.Stationary"
	var shares discrete.Discrete[S]
	err := halt.Catch(func() {
		from := pmf.BodyOf(start)
		e := chain[S]{step: step, done: func(S) bool { return false }}.explore(ctx, start)
		shares = e.distribution(e.graph.Stationary(ctx, from.Weights()), from.Evidence())
	})
	return shares, op.Wrap(err)
}
