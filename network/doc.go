// Package network answers exact questions about models with many variables:
// Bayesian networks.
//
// A [discrete.Discrete] of 40 coins has 2^40 outcomes. A network keeps its
// variables apart, and sums them out one at a time.
//
//	burglary := network.New("burglary", discrete.Bernoulli(1, 1000))
//	quake := network.New("quake", discrete.Bernoulli(2, 1000))
//	alarm := network.Define("alarm", func(w *network.World) discrete.Discrete[bool] {
//		return rings(burglary.In(w), quake.In(w))
//	})
//	call := network.Bind("call", alarm, calls)
//	belief, err := network.Query(ctx, burglary, call.Is(true))
//
// A variable can only read those made before it, so there is no cycle, and no
// container to add it to. Each answer is what bind.Do gives for the same model,
// and its evidence is the chance of the facts.
//
// # Index
//
//   - Variables: [New], [Bind], [Define], [Compute], [Fold]; [Var.Name], [Var.Values],
//     [Var.Parents], [Node].
//   - Their values together: [World], [Var.In], [World.String].
//   - Facts: [Var.Is], [Var.Meets], [Var.Score], [Var.Force].
//   - Questions: [Query]; [Infer], [Beliefs] and [Var.Belief]; [Explain].
//   - Answers in floats: [Estimate], [Estimates] and [Var.Chance].
//   - Draws and pictures: [Sample], [NewSampler], [WriteDOT].
//
// Package bif reads networks from files, and writes them.
//
// The calls that take a context, and [WriteDOT], return an error, which includes any
// fault in a [Fact]. The rest return only the value, and panic with an error when misused.
// The errors wrap the sentinels of package discrete. A callback runs on the
// caller's goroutine, before the call that takes it returns, and never again.
// Any number of questions may be asked at once of the same variables.
package network
