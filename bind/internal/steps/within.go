package steps

import (
	"errors"
	"math/big"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// Within returns the chance that a run from start, which is possible, is done within n steps.
func Within[S comparable, D ~pmf.Dist[S]](start pmf.Dist[S], n int, step func(S) D, done func(S) bool) (*big.Rat, error) {
	states, numbers, err := newStopping(start, step, done, ended)
	if err != nil {
		return nil, err
	}
	return newWalk(states, numbers, n, budget.Remembered).chanceOfEnding()
}

func (w *walk) chanceOfEnding() (*big.Rat, error) {
	_, _ = w.ask(ended), w.ask(gone) // a matrix power needs every row, and these call nothing that can fail
	for w.left > 0 && !w.isDecided() {
		err := w.advance()
		if errors.Is(err, errNoRoom) {
			err = w.stream()
		}
		if err != nil {
			return nil, err
		}
	}
	w.reduce()
	return weights.Ratio(w.weightOf(ended), w.before), nil
}

// stream takes a step whose rows there is no room for. It mixes each as it comes, and keeps none.
func (w *walk) stream() error {
	room := budget.Growing.Bytes()
	w.rows, w.targets, w.ways = nil, nil, nil
	w.taken, w.left = w.taken+1, w.left-1
	m := pmf.Mixture{Bound: w.ws.Sum(), Branches: len(w.now), Link: &pmf.Link{Left: w.left}}
	next, err := pmf.Mix(&m, func(i int) []int32 {
		targets, chances, err := w.states.step(w.now[i])
		if err == nil && w.states.bytes() > room {
			err = budget.Refusal("%d states take %s; keep less in each, so that more of them merge", w.states.len(), budget.Size(w.states.bytes()))
		}
		if err != nil {
			m.Stop(err)
			return nil
		}
		m.Term = chances.Term(w.ws.At(i).Trim())
		return targets
	})
	if err == nil {
		w.now = pmf.Outcomes(next)
		w.take(pmf.BodyOf(next), m.Link.Scale)
		w.forget()
	}
	return err
}
