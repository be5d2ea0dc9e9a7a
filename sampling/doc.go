// Package sampling draws from exact distributions, and composes samplers as values.
//
//	loot := discrete.Weighted([]string{"coin", "sword", "crown"}, 90, 9, 1)
//	src := rand.NewPCG(1, 2)
//	sampling.Pick(src, loot) // one draw
//
//	table, err := sampling.NewAlias(loot) // for many
//	table.Sample(src)
//
// Draws are exact for weights of any size: there are no floats and no modulo
// bias. The same seed gives the same draws on every platform.
//
// Randomness is a [math/rand/v2.Source] passed to the call, and nil means the
// global one. Samplers hold no state, so goroutines may share them if each has
// a source of its own. Every sampler is normalised by itself: evidence plays no
// part here.
//
// # Index
//
//   - From a Discrete: [Pick], [NewAlias], [WithoutReplacement], [Walk].
//   - Samplers as values: [Sampler], [Func], [Draws], [Map], [Bind].
package sampling
