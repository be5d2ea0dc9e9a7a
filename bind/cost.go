package bind

import (
	"context"
	"math"
	"math/big"
	"slices"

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

// Duration returns how many steps the loop of [Until] takes, in ascending order.
// The outcome limit+1 stands for "more than limit". So a mean of the result is too
// low if that has any chance; the MeanSteps of Until is the true one.
//
// It equals limit steps of [Iterate] on the state and the steps so far, evidence
// included. It calls done once for each state that limit steps can reach, and step
// once for each that a run can leave by then, so the states need not be finitely
// many. It panics with [discrete.ErrTooLarge] past the limits of Until, and with
// [discrete.ErrOverflow] if limit+1 has a chance and is no int.
func Duration[S comparable](start discrete.Discrete[S], limit int, step func(S) discrete.Discrete[S], done func(S) bool) discrete.Discrete[int] {
	const op fault.Op = "bind.Duration"
	op.Need("step", step != nil)
	op.Need("done", done != nil)
	op.Check(fault.Count("limit", limit))
	from, ctx := pmf.BodyOf(start), context.Background()
	op.Check(from.Check("start"))
	steps := discrete.Impossible[int]()
	if from.Len() == 0 {
		return steps
	}
	op.Check(halt.Catch(func() {
		e := chain[S]{step: step, done: done, mayObserve: true, limit: &limit}.explore(ctx, start)
		shares := e.graph.Durations(ctx, from.Weights(), limit)
		if limit == math.MaxInt && slices.Contains(shares.Of, limit+1) {
			halt.On(fault.New(discrete.ErrOverflow, "some runs never end, and no int is more than the limit %d; use a lower one", limit))
		}
		steps = distribution(ctx, shares.Of, shares, from.Evidence())
	}))
	return steps
}
