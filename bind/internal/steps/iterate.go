package steps

import (
	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/pmf"
)

// Iterate takes n steps from start. It remembers what step says while there is
// room, and leaves the rest of the steps to [Fold].
func Iterate[S comparable, D ~pmf.Dist[S]](start pmf.Dist[S], n int, step func(S) D) pmf.Dist[S] {
	if pmf.BodyOf(start).Len() <= budget.Remembered.Count()/leastStateBytes {
		states, numbers := numberStart(start, step)
		w := newWalk(states, numbers, n, budget.Remembered)
		for w.left > 0 && len(w.now) > 0 && w.learn() {
			w.advance()
		}
		start, n = pmf.New(states.values(w.now), w.result()), w.left
	}
	return Fold(start, n, func(s S, _ int) D { return step(s) })
}

// leastStateBytes is what remembering a state takes, with one transition.
const leastStateBytes = 64
