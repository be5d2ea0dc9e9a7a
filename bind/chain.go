package bind

import (
	"context"
	"math/big"

	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
)

// A chain is a loop with no choices, as its callbacks give it.
type chain[S comparable] struct {
	step       func(S) discrete.Discrete[S]
	done       func(S) bool
	mayObserve bool
	cost       func(from, to S) *big.Rat // nil if there is none
	limit      *int                      // the most steps that a run takes, or nil
}

// explore gives each state that can be reached one row.
func (c chain[S]) explore(ctx context.Context, start pmf.Dist[S]) *explorer[S] {
	need("step", c.step != nil)
	need("done", c.done != nil)
	e := newExplorer(ctx, start)
	depth, deeper := 0, e.states.Len() // deeper is the first state that takes more steps to reach
	for s := range e.all() {
		if e.graph.Len() == deeper {
			depth, deeper = depth+1, e.states.Len()
		}
		switch {
		case c.done(s):
			e.graph.AddEnd()
			if c.cost != nil {
				e.gains.Add(nil)
			}
		case c.limit != nil && depth == *c.limit:
			e.addStep(pmf.Impossible[S](), nil) // no run takes it
		default:
			next := checked(c.step(s), c.mayObserve, func() string { return "the step from " + text.Brief(s) })
			if c.cost != nil {
				e.gains.Add(e.weigh(next, func(to S) *big.Rat { return c.cost(s, to) }))
			}
			e.addStep(next, nil)
		}
	}
	return e
}

// trapped is ErrMayNotEnd unless trap is no state.
func (e *explorer[S]) trapped(trap int32) error {
	if trap == markov.None {
		return nil
	}
	return fault.New(ErrMayNotEnd, "state %s is on a cycle with no way out", e.name(trap))
}
