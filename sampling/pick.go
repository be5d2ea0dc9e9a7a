package sampling

import (
	"iter"
	"math/rand/v2"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/random"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/sampling/internal/draw"
)

// Pick returns one draw from d, in time that grows with d.Len(). For many
// draws, use [NewAlias]. It panics with [discrete.ErrEmpty] if d is impossible.
func Pick[T comparable](src rand.Source, d discrete.Discrete[T]) T {
	fault.Op("sampling.Pick").Check(pmf.BodyOf(d).CheckPossible("the distribution"))
	return pick(src, d)
}

func pick[T comparable](src rand.Source, d pmf.Dist[T]) T {
	b := pmf.BodyOf(d)
	return pmf.Outcomes(d)[draw.Pick(random.OrGlobal(src), b.Weights(), b.Total())]
}

// WithoutReplacement returns k successive draws from d, each from the outcomes
// not yet drawn. After one pass over d, a draw takes O(log d.Len()). Asking for
// more than d has is [discrete.ErrInvalid].
func WithoutReplacement[T comparable](src rand.Source, d discrete.Discrete[T], k int) (drawn []T, err error) {
	defer halt.Return("sampling.WithoutReplacement", &err)
	inner := pmf.BodyOf(d)
	halt.On(inner.CheckPossible("the distribution"))
	if k < 0 || k > inner.Len() {
		halt.Invalid("k is %d, want from 0 to the %d outcomes there are", k, inner.Len())
	}
	urn, drawn := draw.NewUrn(inner.Weights(), inner.Total()), make([]T, k)
	for i := range drawn {
		drawn[i] = pmf.Outcomes(d)[urn.Take(random.OrGlobal(src))]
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
			next := step(state)
			if b := pmf.BodyOf(next); !b.IsUsable() {
				op.Check(b.Check("the step from " + text.Brief(state)))
			}
			if next.Len() == 0 {
				return
			}
			state = pick(src, next)
		}
	}
}
