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
}

// explore gives each state that can be reached one row.
func (c chain[S]) explore(ctx context.Context, start pmf.Dist[S]) *explorer[S] {
	need("step", c.step != nil)
	need("done", c.done != nil)
	e := newExplorer(ctx, start)
	for s := range e.all() {
		switch {
		case c.done(s):
			e.graph.AddEnd()
			if c.cost != nil {
				e.gains.Add(nil)
			}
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
