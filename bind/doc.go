// Package bind composes exact distributions into models. It has three parts: the
// monad, with Bayes' rule; loops that have no bound; and games, which are loops with choices.
//
//	ill := discrete.Bernoulli(1, 1000)
//	positive := func(ill bool) discrete.Discrete[bool] {
//		if ill {
//			return discrete.Bernoulli(99, 100)
//		}
//		return discrete.Bernoulli(5, 100)
//	}
//	bind.Bind(ill, positive).Prob(true)          // 2547/50000 test positive,
//	bind.Observe(ill, positive, true).Prob(true) // and 11/566 of them are ill
//
// Every function here equals its definition by [Bind], evidence included, and
// Bind obeys the monad laws even when its branches observe.
//
// A callback is called for every outcome in turn, and not for one that was drawn.
// If it changes a variable that it captures, each outcome sees what the last one
// left, and the answer is wrong. So it changes a copy:
//
//	func step(s State) discrete.Discrete[State] {
//		return bind.Map(die, func(roll int) State {
//			s := s // each roll starts from the same state
//			s.Square += roll
//			return s
//		})
//	}
//
// # The monad
//
//   - Composing: [Bind], [Map], [Map2], [SelectMany], [Joint]. On Go 1.27, Bind, Map and
//     SelectMany are also methods of a Discrete, so that a model reads from left to right.
//   - Steps, counted: [Fold], [Iterate].
//   - Bayes' rule: [Observe], [ObserveN], [Score], [Posterior].
//   - Models as ordinary Go: [Do], [Draw], [Path.Observe], [Path.Score], [Path.Limit].
//   - Running random code on every path: [Path.IntN], [Path.Perm], [Path.Shuffle].
//
// # Loops
//
//   - How one ends: [Until] and its [Ending], [MeanCost].
//   - How long it takes: [Within], [Duration] and its [Wait].
//   - The long run: [Stationary].
//   - Events that come at rates, and not in steps: package [github.com/odds/odds/bind/rates].
//
// # Games
//
//   - [Game], for one player or two, and for the total or the long-run average.
//   - [Maximize] and [Minimize], which give a [Plan].
//
// # Errors
//
// [Posterior], [Do] and the calls that take a context return an error. The rest
// make up models: they return only the value, and panic with an error when misused.
// The errors wrap the sentinels of package discrete, [ErrMayNotEnd] or
// [ErrUnbounded]. Callbacks run one at a time, on the caller's goroutine.
package bind
