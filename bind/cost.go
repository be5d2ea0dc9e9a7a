package bind

import (
	"context"
	"math/big"

	"github.com/odds/odds/bind/internal/halt"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
)

// MeanCost returns the mean total cost of the loop that [Until] solves. It calls
// cost once for each transition. A cost may have either sign, and nil is 0.
//
// It is [Minimize] for a game with one action, and has the same errors. So a step
// may not observe. If a run can reach a cycle with no way out, the mean comes with
// [ErrMayNotEnd] if the cycle is free, and otherwise the error is [ErrUnbounded].
func MeanCost[S comparable](ctx context.Context, start discrete.Discrete[S], step func(S) discrete.Discrete[S], done func(S) bool, cost func(from, to S) *big.Rat) (*big.Rat, error) {
	const op fault.Op = "bind.MeanCost"
	var mean *big.Rat
	err := halt.Catch(func() {
		need("cost", cost != nil)
		from := pmf.BodyOf(start)
		e := chain[S]{step: step, done: done, cost: cost}.explore(ctx, start)
		var trap int32
		mean, trap = e.graph.MeanGain(ctx, from.Weights(), &e.gains)
		if mean == nil {
			halt.On(fault.New(ErrUnbounded, "costs pile up for ever from state %s, which is on a cycle with no way out", e.name(trap)))
		}
		halt.On(e.trapped(trap))
	})
	return mean, op.Wrap(err)
}
