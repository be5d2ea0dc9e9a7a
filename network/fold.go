package network

import (
	"fmt"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/graph"
)

// Fold returns the variable that is start, carried by step through the values
// of xs in order: how many parts are up, say.
//
// Equal states merge after each step, so the cost grows with the states and not
// with the combinations of xs. Fold calls step for each state and each value of
// the next variable, and panics with [discrete.ErrTooLarge] past 2^24 such calls.
func Fold[S, X comparable](name string, start S, xs []Var[X], step func(S, X) S) Var[S] {
	const op fault.Op = "network.Fold"
	op.Need("step", step != nil)
	op.Check(pmf.CheckOutcome(start))
	var parents pmf.Index[*graph.Variable]
	states, law, calls := []S{start}, graph.Certain(0), 0.0
	for i, x := range xs {
		if x.variable() == nil {
			op.Check(x.check(fmt.Sprintf("xs[%d]", i)))
		}
		parents.Slot(x.variable())
		calls += float64(len(states)) * float64(len(x.values()))
		checkLaw(op, name, graph.CheckSize(calls, 0))
		var err error
		states, law, err = foldStep(graph.Hidden(name, len(states), law), states, x, step)
		checkLaw(op, name, err)
	}
	return Var[S](graph.New(name, states, parents.Outcomes, law))
}

// foldStep returns the states that follow those of the variable before, and their law.
func foldStep[S, X comparable](before *graph.Variable, states []S, x Var[X], step func(S, X) S) ([]S, *graph.Table, error) {
	after := pmf.Index[S]{Expected: len(states)}
	law := graph.NewTable([]*graph.Variable{before, x.variable()}, len(states)*len(x.values()))
	for i, state := range states {
		for j, value := range x.values() {
			next := step(state, value)
			err := pmf.CheckOutcome(next)
			if err == nil {
				err = weights.CheckCounted(float64(len(after.Outcomes)), 0)
			}
			if err != nil {
				return nil, nil, err
			}
			law.Add([]int32{int32(i), int32(j)}, int32(after.Slot(next)), graph.One, graph.One)
		}
	}
	return after.Outcomes, law, nil
}
