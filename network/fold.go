package network

import (
	"fmt"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/graph"
)

// Fold returns the variable that is start, carried by step through the values
// of xs in order: how many parts are up, say.
//
// Equal states merge after each step, so the cost grows with the states and not
// with the combinations of xs. Fold calls step for each state and each value of
// the next variable. It panics with [discrete.ErrTooLarge] past the memory budget,
// which by default allows 2^24 such calls.
func Fold[S, X comparable](name string, start S, xs []Var[X], step func(S, X) S) Var[S] {
	const op fault.Op = "network.Fold"
	op.Need("step", step != nil)
	op.Check(pmf.CheckOutcome(start))
	return newVar(op, name, func() (states pmf.Index[S], _ []*graph.Variable, law *graph.Law) {
		var parents pmf.Index[*graph.Variable]
		var used graph.Usage
		law = graph.Certain(int32(states.Slot(start)))
		for i, x := range xs {
			if x.variable() == nil {
				op.Check(x.check(fmt.Sprintf("xs[%d]", i)))
			}
			parents.Slot(x.variable())
			states, law = foldStep(graph.Hidden(name, len(states.Outcomes), law), states.Outcomes, x, step, &used)
		}
		return states, parents.Outcomes, law
	})
}

// foldStep returns the states that follow those of the variable before, and their law, which it adds to used.
func foldStep[S, X comparable](before *graph.Variable, states []S, x Var[X], step func(S, X) S, used *graph.Usage) (pmf.Index[S], *graph.Law) {
	const checkEvery = 1 << 8 // new states
	given, calls := []*graph.Variable{before, x.variable()}, float64(len(states))*float64(len(x.values()))
	used.AddEntries(calls, len(given))
	used.Limbs += calls
	used.Check()
	after, law := pmf.Index[S]{Expected: len(states)}, graph.NewLaw(given, int(calls))
	withStates, counted := *used, 0
	for i, state := range states {
		for j, value := range x.values() {
			next := step(state, value)
			halt.On(pmf.CheckOutcome(next))
			law.Add([]int32{int32(i), int32(j)}, int32(after.Slot(next)), weights.One, weights.One)
			if len(after.Outcomes) == counted+checkEvery {
				withStates.Values += 2 * bytesOf(after.Outcomes[counted:]) // and as much for the states before
				withStates.Check()
				counted += checkEvery
			}
		}
	}
	return after, law
}
