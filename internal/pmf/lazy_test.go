package pmf

import (
	"math/big"
	"runtime/debug"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

var formulas = rapid.OneOf(
	rapid.Custom(func(t *rapid.T) Dist[int] {
		return between(rapid.IntRange(-2, 0).Draw(t, "lo"), rapid.IntRange(leastLazy-4, leastLazy).Draw(t, "hi"))
	}),
	rapid.Custom(func(t *rapid.T) Dist[int] {
		return Binomial(rapid.IntRange(60, 65).Draw(t, "n"), Coin(1, big.Word(rapid.IntRange(1, 2).Draw(t, "no"))))
	}),
	rapid.Custom(func(t *rapid.T) Dist[int] {
		population := rapid.IntRange(0, 70).Draw(t, "population")
		count := rapid.IntRange(0, population)
		return Hypergeometric(population, count.Draw(t, "marked"), count.Draw(t, "draws"))
	}),
)

func TestFormulasAgreeWithTheirTables(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		d, other, v := formulas.Draw(t, "d"), formulas.Draw(t, "other"), rapid.IntRange(-3, 70).Draw(t, "v")
		byFormula, equal := d.body.ProbRat(Position(d, v)), Equal(d, other)
		listed := func(d Dist[int]) Dist[int] { return New(Outcomes(d), NewBody(d.body.Weights())) }
		agrees(t, d, measureOf(listed(d)))
		proptest.Equal(t, byFormula, listed(d).body.ProbRat(Position(listed(d), v)))
		proptest.Equal(t, equal, Equal(listed(d), listed(other)))
	})
}

func TestAFormulaAnswersWhereItsTableIsRefused(t *testing.T) {
	const n = 200_000
	d := Binomial(n, Coin(1, 2))
	for range 3 {
		ways, outOf := d.body.Prob(Position(d, n-1))
		proptest.Equal(t, ways, weights.Nat{2 * n})
		proptest.Equal(t, outOf.Int().Cmp(weights.Pow(weights.Nat{3}, n)), 0)
	}
	proptest.Fails(t, d.body.Check("the prior"), fault.ErrTooLarge, "the prior", "GOMEMLIMIT")
	proptest.Equal(t, Equal(d, Binomial(n, Coin(1, 2))), true)
	proptest.Equal(t, Equal(d, Binomial(n, Coin(2, 1))), false)
	proptest.Equal(t, Equal(Hypergeometric(5*n, n, 4*n), Hypergeometric(5*n, 4*n, n)), true)
}

// Under a set limit, a sum has less room than other results of known size.
func TestCheckRefusesEveryBinomialThatCannotBeListed(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(128 << 20))
	proptest.Fails(t, Binomial(20_000, Coin(1, 1)).body.Check("the prior"), fault.ErrTooLarge, "the prior")
	listed := Binomial(5000, Coin(1, 1)).body
	proptest.Equal(t, listed.Check("the prior"), nil)
	proptest.Equal(t, listed.Weight(1), weights.Nat{5000})
}
