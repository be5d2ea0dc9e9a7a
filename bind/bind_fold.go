package bind

import (
	"github.com/odds/odds/bind/internal/steps"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
)

// Fold runs one [Bind] for each of xs, in order. Equal states merge at every
// step, so its cost grows with the number of states and not of paths.
func Fold[S comparable, X any](start discrete.Discrete[S], xs []X, step func(S, X) discrete.Discrete[S]) (last discrete.Discrete[S]) {
	const op fault.Op = "bind.Fold"
	op.Need("step", step != nil)
	op.Check(pmf.BodyOf(start).Check("start"))
	stepAt := func(s S, i int) discrete.Discrete[S] { return step(s, xs[i]) }
	op.Check(halt.Catch(func() { last = steps.Fold(start, len(xs), stepAt) }))
	return last
}

// Iterate returns the state of a Markov chain after n steps. For a chain that
// runs until something happens, use [Until].
//
// It remembers what step says, so it mostly calls that once for each state. But
// where many states never come back, or they outgrow their share of the memory,
// it forgets them, and may ask again.
func Iterate[S comparable](start discrete.Discrete[S], n int, step func(S) discrete.Discrete[S]) (last discrete.Discrete[S]) {
	const op fault.Op = "bind.Iterate"
	op.Need("step", step != nil)
	op.Check(fault.Count("n", n))
	op.Check(pmf.BodyOf(start).Check("start"))
	op.Check(halt.Catch(func() { last = steps.Iterate(start, n, step) }))
	return last
}
