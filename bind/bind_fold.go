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
func Fold[S comparable, X any](start discrete.Discrete[S], xs []X, step func(S, X) discrete.Discrete[S]) discrete.Discrete[S] {
	defer halt.Panic("bind.Fold")
	halt.Need("step", step != nil)
	halt.On(pmf.BodyOf(start).Check("start"))
	return steps.Fold(start, len(xs), func(s S, i int) discrete.Discrete[S] { return step(s, xs[i]) })
}

// Iterate returns the state of a Markov chain after n steps. For a chain that
// runs until something happens, use [Until].
//
// It remembers what step says, so it mostly calls that once for each state. But
// where many states never come back, or they outgrow their share of the memory,
// it forgets them, and may ask again.
func Iterate[S comparable](start discrete.Discrete[S], n int, step func(S) discrete.Discrete[S]) discrete.Discrete[S] {
	defer halt.Panic("bind.Iterate")
	halt.Need("step", step != nil)
	halt.On(fault.Count("n", n))
	halt.On(pmf.BodyOf(start).Check("start"))
	return steps.Iterate(start, n, step)
}
