package bind_test

import (
	"slices"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestRejectionLoop(t *testing.T) {
	threshold := discrete.Weighted([]int{3, 4, 5, 6, 7}, 1, 2, 4, 2, 1)
	size := discrete.Weighted([]int{2, 3, 4, 5, 6, 7, 8}, 1, 2, 4, 6, 4, 2, 1)
	matchesPosterior(t, bind.Observe(threshold, func(least int) discrete.Discrete[int] {
		redraw := func(int) discrete.Discrete[int] { return size }
		return proptest.Must(bind.Until(t.Context(), size, redraw, func(s int) bool { return s > least })).Final
	}, 6, 7, 8), "rejection-loop")
}

func TestCraps(t *testing.T) {
	const comeOut, won, lost = 0, 1, -1
	end := proptest.Must(bind.Until(t.Context(), discrete.Certain(comeOut), func(point int) discrete.Discrete[int] {
		return bind.Map(discrete.SumN(2, d6), func(roll int) int {
			switch {
			case roll == point, point == comeOut && (roll == 7 || roll == 11):
				return won
			case roll == 7, point == comeOut && (roll < 4 || roll == 12):
				return lost
			case point == comeOut:
				return roll
			}
			return point
		})
	}, func(s int) bool { return s == won || s == lost }))
	proptest.Matches(t, end.Final.Prob(won), "craps_pass", "p_win")
	proptest.Matches(t, end.MeanSteps, "craps_pass", "mean_rolls")
}

func TestRuin(t *testing.T) {
	bet := func(chips int) discrete.Discrete[int] { return discrete.Weighted([]int{chips + 1, chips - 1}, 18, 19) }
	end := proptest.Must(bind.Until(t.Context(), discrete.Certain(10), bet, func(chips int) bool { return chips%20 == 0 }))
	proptest.Matches(t, end.Final.Prob(20), "ruin_10_of_20", "p_win")
	proptest.Matches(t, end.MeanSteps, "ruin_10_of_20", "mean_bets")
}

func TestSnakesAndLadders(t *testing.T) {
	jumps := map[int]int{
		1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100,
		16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78,
	}
	end := proptest.Must(bind.Until(t.Context(), discrete.Certain(0), func(square int) discrete.Discrete[int] {
		return bind.Map(d6, func(roll int) int {
			if square+roll > 100 {
				return square
			}
			if to, ok := jumps[square+roll]; ok {
				return to
			}
			return square + roll
		})
	}, is(100)))
	proptest.Matches(t, end.MeanSteps, "snakes_ladders", "mean")
}

func TestRisk(t *testing.T) {
	type armies struct{ attack, defence int }
	losses := map[armies]discrete.Discrete[armies]{}
	for i := range 6 {
		rolled := armies{1 + i/2, 1 + i%2}
		losses[rolled] = proptest.Must(bind.Do(func(p *bind.Path) (lost armies) {
			roll := func(n int) (dice []int) {
				for range n {
					dice = append(dice, bind.Draw(p, d6))
				}
				slices.SortFunc(dice, func(a, b int) int { return b - a })
				return dice
			}
			attack, defence := roll(rolled.attack), roll(rolled.defence)
			for i := range min(len(attack), len(defence)) {
				if attack[i] > defence[i] {
					lost.defence++
				} else {
					lost.attack++
				}
			}
			return lost
		}))
	}
	end := proptest.Must(bind.Until(t.Context(), discrete.Certain(armies{10, 10}), func(a armies) discrete.Discrete[armies] {
		return bind.Map(losses[armies{min(a.attack, 3), min(a.defence, 2)}], func(lost armies) armies {
			return armies{a.attack - lost.attack, a.defence - lost.defence}
		})
	}, func(a armies) bool { return a.attack == 0 || a.defence == 0 }))
	survivors := bind.Map(end.Final, func(a armies) int { return a.attack })
	proptest.Matches(t, discrete.AtLeast(survivors, 1), "risk_10v10", "p_win")
	proptest.Matches(t, discrete.Mean(survivors), "risk_10v10", "mean_survivors")
}
