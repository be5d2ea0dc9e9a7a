package discretetest

import (
	"math/big"

	"pgregory.net/rapid"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/testkit/gen"
)

// Of returns a generator of distributions over one to eight of the given
// outcomes, with evidence 1. Their weights are small, next to a power of two
// such as 2^32 or 2^64, or hundreds of bits long. They shrink towards one
// outcome and small weights.
func Of[T comparable](outcomes *rapid.Generator[T]) *rapid.Generator[discrete.Discrete[T]] {
	const op fault.Op = "discretetest.Of"
	op.Need("outcomes", outcomes != nil)
	small, anySize := gen.Small(), gen.Weight()
	return rapid.Custom(func(t *rapid.T) discrete.Discrete[T] {
		weight := small
		if rapid.Bool().Draw(t, "large weights") {
			weight = anySize
		}
		// Drawn as pairs, so that shrinking can drop an outcome with its weight.
		pairs := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) discrete.Pair[T, *big.Int] {
			return discrete.Pair[T, *big.Int]{First: outcomes.Draw(t, "outcome"), Second: weight.Draw(t, "weight")}
		}), 1, 8).Draw(t, "pairs")
		vs, ws := make([]T, len(pairs)), make([]*big.Int, len(pairs))
		for i, pair := range pairs {
			vs[i], ws[i] = pair.First, pair.Second
		}
		d, err := discrete.FromBigInts(vs, ws)
		op.Check(err)
		return d
	})
}
