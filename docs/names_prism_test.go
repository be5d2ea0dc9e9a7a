//go:build full

package docs_test

import (
	"math/big"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/bind/rates"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
)

// walk takes a fair step between 0 and 3, and stays at either end.
func walk(s int) ints {
	if s == 0 || s == 3 {
		return discrete.Certain(s)
	}
	return discrete.Uniform(s-1, s+1)
}

func TestNamesFromPRISMForChains(t *testing.T) {
	ctx, start, goal := t.Context(), discrete.Certain(1), is(3)
	t.Run("F", func(t *testing.T) {
		ending, err := bind.Until(ctx, start, walk, goal)
		proptest.Fails(t, err, bind.ErrMayNotEnd)
		chance(t, ending.Final.Evidence(), "1/3")
	})
	t.Run("U", func(t *testing.T) {
		safe := isNot(1)
		ending := proptest.Must(bind.Until(ctx, discrete.Certain(2), walk, func(s int) bool { return goal(s) || !safe(s) }))
		chance(t, ending.Final.Observe(goal).Evidence(), "1/2")
	})
	t.Run("F<=k", func(t *testing.T) {
		chance(t, bind.Within(start, 4, walk, goal), "5/16")
	})
	t.Run("F=k", func(t *testing.T) {
		chance(t, bind.Iterate(start, 3, walk).ProbOf(is(2)), "1/8")
	})
	t.Run("S", func(t *testing.T) {
		chance(t, proptest.Must(bind.Stationary(ctx, start, walk)).ProbOf(goal), "1/3")
	})
	t.Run("R", func(t *testing.T) {
		stateReward := func(from, _ int) *big.Rat { return big.NewRat(int64(from), 1) }
		atEnd := func(s int) bool { return s == 0 || s == 3 }
		chance(t, proptest.Must(bind.MeanCost(ctx, start, walk, atEnd, stateReward)), "8/3")
		_, err := bind.MeanCost(ctx, start, walk, goal, stateReward)
		proptest.Fails(t, err, bind.ErrMayNotEnd)
	})
}

func TestNamesFromPRISMForRates(t *testing.T) {
	// A machine fails at the rate 1/100, and is mended at the rate 1.
	jumps := func(up int) []rates.Jump[int] {
		return []rates.Jump[int]{{To: 1 - up, Rate: big.NewRat(1, int64(1+99*up))}}
	}
	ctx, start := t.Context(), discrete.Certain(1)
	t.Run("S", func(t *testing.T) {
		chance(t, proptest.Must(rates.Stationary(ctx, start, jumps)).ProbOf(is(1)), "100/101")
	})
	t.Run("F and R", func(t *testing.T) {
		ending := proptest.Must(rates.Until(ctx, start, jumps, is(0)))
		chance(t, ending.Final.Evidence(), "1")
		chance(t, ending.MeanTime, "100")
	})
}

func TestNamesFromPRISMForDecisions(t *testing.T) {
	// From 1 or 2, a player may walk, or toss a coin between the two ends.
	game := func(goal func(int) bool, reward func(from int, _ string, to int) *big.Rat) bind.Game[int, string] {
		return bind.Game[int, string]{
			Actions: func(s int) []string {
				if goal(s) {
					return nil
				}
				return []string{"walk", "toss"}
			},
			Step: func(s int, action string) ints {
				if action == "toss" && s != 0 {
					return discrete.Uniform(0, 3)
				}
				return walk(s)
			},
			Reward: reward,
		}
	}
	ctx, start := t.Context(), discrete.Certain(1)
	t.Run("Pmax and Pmin", func(t *testing.T) {
		reach := game(is(3), func(_ int, _ string, to int) *big.Rat { return big.NewRat(int64(to/3), 1) })
		most, err := bind.Maximize(ctx, start, reach)
		proptest.Fails(t, err, bind.ErrMayNotEnd)
		chance(t, most.Value, "1/2")
		action, _, _ := most.At(2)
		proptest.Equal(t, action, "walk")

		least, err := bind.Minimize(ctx, start, reach)
		proptest.Fails(t, err, bind.ErrMayNotEnd)
		chance(t, least.Value, "1/4")
	})
	t.Run("a coalition's Pmax", func(t *testing.T) {
		reach := game(func(s int) bool { return s == 0 || s == 3 }, func(_ int, _ string, to int) *big.Rat { return big.NewRat(int64(to/3), 1) })
		reach.Opponent = is(1)
		chance(t, proptest.Must(bind.Maximize(ctx, discrete.Certain(2), reach)).Value, "2/3")
	})
	t.Run("Rmax in the long run", func(t *testing.T) {
		income := game(is(0), func(from int, _ string, _ int) *big.Rat { return big.NewRat(int64(from), 1) })
		income.Step = func(s int, action string) ints {
			return map[string]ints{"walk": discrete.Uniform(1, 2), "toss": discrete.Certain(3 - s)}[action]
		}
		income.Average = true
		chance(t, proptest.Must(bind.Maximize(ctx, start, income)).Value, "5/3")
	})
	t.Run("Rmax and Rmin", func(t *testing.T) {
		steps := game(func(s int) bool { return s == 0 || s == 3 }, func(int, string, int) *big.Rat { return big.NewRat(1, 1) })
		chance(t, proptest.Must(bind.Maximize(ctx, start, steps)).Value, "2")
		chance(t, proptest.Must(bind.Minimize(ctx, start, steps)).Value, "1")
	})
}
