package steps

import (
	"cmp"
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
	return newWalk(states, numbers, n, budget.Growing).chanceOfEnding()
}

func (w *walk) chanceOfEnding() (*big.Rat, error) {
	err := cmp.Or(w.ask(ended), w.ask(gone)) // a matrix power needs every row
	for err == nil && w.left > 0 && !w.isDecided() {
		err = w.advance()
	}
	if errors.Is(err, errNoRoom) {
		err = w.refusal("keep less in each state, so that more of them merge")
	}
	if err != nil {
		return nil, err
	}
	w.reduce()
	return weights.Ratio(w.weightOf(ended), w.before), nil
}
