package sampling

import (
	"iter"
	"math/rand/v2"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/random"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/sampling/internal/draw"
)

// Pick returns one draw from d, in time that grows with d.Len(). For many
// draws, use [NewAlias]. It panics with [discrete.ErrEmpty] if d is impossible.
func Pick[T comparable](src rand.Source, d discrete.Discrete[T]) T {
	inner := pmf.Dist[T](d)
	fault.Op("sampling.Pick").Check(inner.CheckPossible("the distribution"))
	return pick(src, inner)
}

func pick[T comparable](src rand.Source, d pmf.Dist[T]) T {
	return d.Outcomes()[draw.Pick(random.OrGlobal(src), d.Weights(), d.Total())]
}

// WithoutReplacement returns k successive draws from d, each from the outcomes
// not yet drawn. After one pass over d, a draw takes O(log d.Len()). Asking for
// more than d has is [discrete.ErrInvalid].
func WithoutReplacement[T comparable](src rand.Source, d discrete.Discrete[T], k int) ([]T, error) {
	const op fault.Op = "sampling.WithoutReplacement"
	inner := pmf.Dist[T](d)
	if err := inner.CheckPossible("the distribution"); err != nil {
		return nil, op.Wrap(err)
	}
	if k < 0 || k > inner.Len() {
		return nil, op.New(discrete.ErrInvalid, "k is %d, want from 0 to the %d outcomes there are", k, inner.Len())
	}
	urn, drawn := draw.NewUrn(inner.Weights(), inner.Total()), make([]T, k)
	for i := range drawn {
		drawn[i] = inner.Outcomes()[urn.Take(random.OrGlobal(src))]
	}
	return drawn, nil
}

// Walk returns an iterator over one run of a Markov chain: start, a draw from
// step(start), and so on. The last state is one whose step is
// [discrete.Impossible]; if there is none, it goes on until the loop breaks.
func Walk[S comparable](src rand.Source, start S, step func(S) discrete.Discrete[S]) iter.Seq[S] {
	const op fault.Op = "sampling.Walk"
	op.Need("step", step != nil)
	op.Check(pmf.CheckOutcome(start))
	return func(yield func(S) bool) {
		for state := start; yield(state); {
			next := pmf.Dist[S](step(state))
			if next.IsZero() {
				op.Check(pmf.Missing("the step from " + text.Brief(state)))
			}
			if next.Len() == 0 {
				return
			}
			state = pick(src, next)
		}
	}
}
