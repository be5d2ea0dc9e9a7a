package steps

import (
	"math/big"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// Within returns the chance that a run from start, which is possible, is done within n steps.
func Within[S comparable, D ~pmf.Dist[S]](start pmf.Dist[S], n int, step func(S) D, done func(S) bool) *big.Rat {
	states, numbers := newStopping(start, step, done, ended)
	w := newWalk(states, numbers, n, budget.Remembered)
	w.ask(ended) // a matrix power needs every row
	w.ask(gone)
	for w.left > 0 && !w.isDecided() {
		if w.learn() {
			w.advance()
		} else {
			w.stream()
		}
	}
	w.reduce()
	return weights.Ratio(w.weightOf(ended), w.before)
}

// stream takes a step whose rows there is no room for. It mixes each as it comes, and keeps none.
func (w *walk) stream() {
	w.rows, w.targets, w.ways = nil, nil, nil
	w.taken, w.left = w.taken+1, w.left-1
	m := pmf.Mixture{Bound: w.ws.Sum(), Branches: len(w.now), Link: &pmf.Link{Left: w.left}}
	next := pmf.Mix(&m, func(i int) []int32 {
		targets, chances := w.states.step(w.now[i])
		if bytes := w.states.bytes(); bytes > w.room {
			budget.Refuse("%d states take %s; keep less in each, so that more of them merge", w.states.len(), budget.Size(bytes))
		}
		m.Term = chances.Term(w.ws.At(i).Trim())
		return targets
	})
	w.now = pmf.Outcomes(next)
	w.take(pmf.BodyOf(next), m.Link.Scale)
	w.forget()
}
