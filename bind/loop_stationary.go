package bind

import (
	"context"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
)

// Stationary returns the long-run share of time that a Markov chain spends in
// each state, when it begins with a draw from start. Being an average over
// time, that exists for periodic chains too; for a chain that can settle in
// more than one place, it depends on start.
//
// Every step takes the same time. For events that come at rates, such as failures
// and repairs, use [github.com/odds/odds/bind/rates.Stationary].
//
// The result keeps start's evidence. A step with evidence other than 1 is
// [discrete.ErrInvalid]. The limits are those of [Until].
func Stationary[S comparable](ctx context.Context, start discrete.Discrete[S], step func(S) discrete.Discrete[S]) (shares discrete.Discrete[S], err error) {
	defer halt.Return("bind.Stationary", &err)
	m, from := exploreLoop(ctx, start, step, func(S) bool { return false }, false), pmf.BodyOf(start)
	return m.Distribution(m.Graph.Stationary(ctx, from.Weights()), from.Evidence()), nil
}
