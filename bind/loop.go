package bind

import (
	"context"
	"errors"

	"github.com/odds/odds/bind/internal/explore"
	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
)

// ErrMayNotEnd means that a loop can reach a cycle with no way out, or that
// best play in a game may go on for ever.
var ErrMayNotEnd = errors.New("the loop may not end")

// exploreLoop gives each state that can be reached one row of a Markov chain.
func exploreLoop[S comparable](ctx context.Context, start discrete.Discrete[S], step func(S) discrete.Discrete[S], done func(S) bool, mayObserve bool) *explore.Model[S] {
	halt.Need("step", step != nil)
	halt.Need("done", done != nil)
	m := explore.New(ctx, start)
	for s := range m.All() {
		if done(s) {
			m.Graph.AddEnd()
			continue
		}
		next := step(s)
		if b := pmf.BodyOf(next); !b.IsUsable() || !mayObserve && !b.IsPlain() {
			halt.On(b.CheckPlain("the step from "+text.Brief(s), observingStep))
		}
		m.AddStep(next, nil)
	}
	return m
}

// observingStep is the advice for a step that observes, where none may.
const observingStep = "if it draws again until its condition holds, write it with Given, and if the run is lost, give that a state of its own"

// checkEnding halts if there is a trap, a state on a cycle with no way out, or else if no run ends.
func checkEnding[S comparable](m *explore.Model[S], trap int32, someEnd bool) {
	switch {
	case trap != markov.None:
		halt.With(ErrMayNotEnd, "state %s is on a cycle with no way out, and done does not hold there", m.Name(trap))
	case !someEnd:
		halt.With(discrete.ErrEmpty, "every run is rejected before it ends")
	}
}
