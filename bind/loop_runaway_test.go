//go:build full

package bind_test

import (
	"context"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/capped"
	"github.com/odds/odds/internal/testkit/models"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

func looping[S comparable](start S, step func(S) discrete.Discrete[S], done func(S) bool) func() error {
	return func() error {
		_, err := bind.Until(context.Background(), discrete.Certain(start), step, done)
		return err
	}
}

// playing solves d, after some changes to its game.
func playing[S, A comparable](d models.Decision[S, A], changes ...func(*bind.Game[S, A])) func() error {
	return func() error {
		g := d.Game()
		for _, change := range changes {
			change(&g)
		}
		_, err := bind.Maximize(context.Background(), d.Start, g)
		return err
	}
}

func never[S any](S) bool { return false }

func TestRunawayLoopsAndGames(t *testing.T) {
	const tooMany, tooMuch, tooLong = "states can be reached", "and their steps", "exact numbers"
	long := proptest.Pow2(100_000)
	longCoin := proptest.Must(discrete.FromBigInts([]int{-1, 1}, []*big.Int{long, big.NewInt(1)}))
	peelOff := func(s int) discrete.Discrete[int] { return discrete.Weighted([]int{s + 1, -s}, 5, 1) }
	outside := func(s int) bool { return s < 0 || s >= 200_000 }
	longerCoin := proptest.Must(discrete.FromBigInts([]int{-1, 1}, []*big.Int{proptest.Pow2(1_000_000), big.NewInt(3)}))
	wide := models.Grid(200, 1<<28, 1<<28+1, 1<<27+3, 1<<27)
	ruin, grid := models.Ruin(200_000), models.Grid(1000, 4, 1, 3, 2)
	heaviest := []string{"a walk", "a game with many actions", "long chances of many ends"} // these run with no limit set too
	for name, c := range map[string]struct {
		solve  func() error
		phrase string
	}{
		"a walk":       {looping(0, func(s int) discrete.Discrete[int] { return discrete.Uniform(s-1, s+1) }, is(10)), tooMany},
		"a tree":       {looping(1, func(s int) discrete.Discrete[int] { return discrete.Uniform(2*s, 2*s+1) }, never), tooMany},
		"wide steps":   {looping(0, func(s int) discrete.Discrete[int] { return discrete.Between(s, s+100) }, never), "transitions"},
		"a history":    {looping("", func(s string) discrete.Discrete[string] { return discrete.Uniform("", s+"H") }, never), tooMuch},
		"large states": {looping([100]int{}, func(s [100]int) discrete.Discrete[[100]int] { s[0]++; return discrete.Certain(s) }, never), tooMuch},
		"new odds each step": {looping(1, func(s int) discrete.Discrete[int] {
			return discrete.Weighted([]int{s + 1, s + 2, 1}, s, s+1, 7)
		}, never), "states"},
		"long weights": {looping(0, func(s int) discrete.Discrete[int] {
			chance := discrete.BernoulliRat(new(big.Rat).SetFrac(big.NewInt(int64(2*s+1)), long))
			return bind.Map(chance, func(up bool) int { return map[bool]int{true: s + 1}[up] })
		}, never), "long weights"},
		"the same long weights":       {looping(0, func(s int) discrete.Discrete[int] { return discrete.Shift(longCoin, s) }, never), "long weights"},
		"long chances of many ends":   {looping(1, peelOff, outside), tooLong},
		"a long cycle":                {looping(100_000, ruin.Step, ruin.Done), tooLong},
		"a wide cycle":                {looping([2]int{500, 500}, grid.Step, grid.Done), "a cycle through"},
		"a wide cycle with long odds": {looping(wide.Start.Support()[0], wide.Step, wide.Done), tooLong},
		"a cycle with very long odds": {looping(50, func(s int) discrete.Discrete[int] { return discrete.Shift(longerCoin, s) }, func(s int) bool { return s%100 == 0 }), "more than"},
		"a game with no goal":         {playing(models.Pig(math.MaxInt)), "states"},
		"a game with many actions":    {playing(models.Gambler(1, math.MaxInt, 0, 2, 5)), tooMuch},
		"a duel with no goal": {playing(models.Pig(math.MaxInt), func(g *bind.Game[[2]int, string]) {
			g.Opponent = func(s [2]int) bool { return even(s[0]) }
		}), "states"},
		"the average of a long queue": {playing(models.Admission(200_000), func(g *bind.Game[int, bool]) {
			g.Average, g.Reward = true, func(_ int, admit bool, _ int) *big.Rat { return models.OneIf(admit) }
		}), tooLong},
		"a wide game": {playing(models.Lake(models.LakeMap(700))), "would take"},
		"long values": {playing(models.Decision[int, int]{
			Start:   discrete.Certain(1),
			Actions: func(s int) []int { return map[bool][]int{false: {1}}[outside(s)] },
			Step:    func(s, _ int) discrete.Discrete[int] { return peelOff(s) },
			Reward:  func(_, _, to int) *big.Rat { return models.OneIf(to > 0) },
		}), tooLong},
		"a long duration": {func() error {
			retry := func(int) discrete.Discrete[int] { return d6 }
			return proptest.Recovered(func() { bind.Duration(d6, math.MaxInt, retry, is(6)) }).(error)
		}, "use Within"},
	} {
		t.Run(name+" in 512 MiB", func(t *testing.T) {
			tier.Slow(t)
			capped.Within(t, 512<<20, func() { proptest.Fails(t, c.solve(), discrete.ErrTooLarge, c.phrase, "GOMEMLIMIT") })
		})
		if slices.Contains(heaviest, name) {
			t.Run(name, func(t *testing.T) {
				capped.Slow(t, capped.Limit, func() { proptest.Fails(t, c.solve(), discrete.ErrTooLarge, c.phrase) })
			})
		}
	}
}

// Its shares of time take 340 MB.
func TestALongQueueIsSolvedByDefault(t *testing.T) {
	capped.Slow(t, capped.Limit, func() {
		const room = 22_000
		shares := proptest.Must(bind.Stationary(t.Context(), discrete.Certain(0), func(jobs int) discrete.Discrete[int] {
			return discrete.Weighted([]int{min(jobs+1, room), max(jobs-1, 0)}, 49, 51)
		}))
		proptest.Equal(t, shares.Weight(0), new(big.Int).Exp(big.NewInt(51), big.NewInt(room), nil))
		proptest.Equal(t, shares.Weight(room), new(big.Int).Exp(big.NewInt(49), big.NewInt(room), nil))
	})
}

func TestTheBudgetSetsHowManyStatesALoopMayHave(t *testing.T) {
	const budget = 64 << 20
	capped.Within(t, budget, func() {
		count := func(s int) discrete.Discrete[int] { return discrete.Certain(s + 1) }
		proptest.Equal(t, looping(1, count, is(budget/512))(), nil)
		proptest.Fails(t, looping(0, count, is(budget/512))(), discrete.ErrTooLarge, "131072 states", "64 MiB", "GOMEMLIMIT")
	})
}
