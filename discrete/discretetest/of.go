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
		// Drawn as a list of pairs, so that shrinking can drop an outcome with its weight.
		// The list itself holds no T, for which Go would compile rapid several times more.
		var vs []T
		var ws []*big.Int
		pair := rapid.Custom(func(t *rapid.T) bool {
			v, w := outcomes.Draw(t, "outcome"), weight.Draw(t, "weight")
			vs, ws = append(vs, v), append(ws, w)
			return true
		})
		rapid.SliceOfN(pair, 1, 8).Draw(t, "pairs")
		d, err := discrete.FromBigInts(vs, ws)
		op.Check(err)
		return d
	})
}
