package bind_test

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/models"
	"github.com/odds/odds/internal/testkit/proptest"
)

// longRunOf returns the mean reward of a step under a fixed plan, from one state.
func (b board) longRunOf(picks []int, from int) *big.Rat {
	pick := func(s int) move {
		if len(b.moves[s]) == 0 {
			return by(0, s)
		}
		return b.moves[s][picks[s]]
	}
	shares := proptest.Must(bind.Stationary(context.Background(), discrete.Certain(from), func(s int) discrete.Discrete[int] {
		return discrete.Uniform(pick(s).to...)
	}))
	return discrete.Expect(shares, func(s int) *big.Rat { return pick(s).reward })
}

func (b board) bestAverage(start discrete.Discrete[int]) *bind.Plan[int, int] {
	g := b.game()
	g.Discount, g.Average = nil, true
	return proptest.Must(bind.Maximize(context.Background(), start, g))
}

func TestAverageAgreesWithEveryPlan(t *testing.T) {
	checkRandom(t, randomBoard, func(t *rapid.T, b board) {
		start := discrete.Between(0, len(b.moves)-1)
		best := make([]*big.Rat, len(b.moves))
		for picks := range b.plans() {
			for s := range best {
				if mean := b.longRunOf(picks, s); best[s] == nil || mean.Cmp(best[s]) > 0 {
					best[s] = mean
				}
			}
		}
		plan := b.bestAverage(start)
		proptest.Equal(t, plan.Value, discrete.Expect(start, func(s int) *big.Rat { return best[s] }))
		for s := range best {
			_, value, ok := plan.At(s)
			proptest.Equal(t, value, best[s])
			proptest.Equal(t, ok, len(b.moves[s]) > 0)
			proptest.Equal(t, b.longRunOf(picksOf(plan, len(best)), s), best[s])
		}
	})
}

// With a discount next to 1, an action falls short of the best by next to nothing
// just if it keeps both the best average and the most that can be earned on the way.
func TestAverageTakesTheFirstActionThatLosesNothingOnTheWay(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	discount, _ := new(big.Rat).SetString("0.999999999999999999999999999999")
	for range 400 {
		b := randomBoard(r)
		for s, moves := range b.moves {
			if len(moves) == 0 {
				b.moves[s] = []move{by(r.Int64N(2), s)}
			}
		}
		b.discount = discount
		start := discrete.Between(0, len(b.moves)-1)
		patient := proptest.Must(bind.Maximize(t.Context(), start, b.game()))
		valueOf := func(s int) *big.Rat { _, value, _ := patient.At(s); return value }
		for s, got := range picksOf(b.bestAverage(start), len(b.moves)) {
			proptest.Equal(t, got, slices.IndexFunc(b.moves[s], func(m move) bool {
				worth := discrete.Expect(discrete.Uniform(m.to...), valueOf)
				worth.Add(worth.Mul(worth, discount), m.reward)
				return worth.Sub(valueOf(s), worth).Cmp(big.NewRat(1, 1e15)) < 0
			}))
		}
	}
}

// The floats stop after about 10^9 steps, so they would take the bonus.
func TestAnAverageThatFloatsCannotSeeIsFound(t *testing.T) {
	b := board{moves: [][]move{{by(1e15, 1), by(0, 2)}, {by(1, 1)}, {by(2, 3), by(1, 2)}, {by(1e15, 1), by(1, 2)}}}
	plan := b.bestAverage(discrete.Certain(0))
	proptest.Equal(t, plan.Value, big.NewRat(3, 2))
	proptest.Equal(t, picksOf(plan, 4), []int{1, 0, 0, 1})
	proptest.Equal(t, plan.String(), "a plan worth 1.5 a step, over 4 states")
}

func TestTheBestAverageOfAQueueIsThatOfTheBestThreshold(t *testing.T) {
	const room = 60
	d := models.Admission(room)
	g := d.Game()
	g.Average = true
	plan := proptest.Must(bind.Maximize(t.Context(), d.Start, g))

	var incomes []*big.Rat
	for threshold := range room {
		step := func(s int) discrete.Discrete[int] { return d.Step(s, s < threshold) }
		incomes = append(incomes, discrete.Expect(proptest.Must(bind.Stationary(t.Context(), d.Start, step)), func(s int) *big.Rat {
			return discrete.Expect(step(s), func(to int) *big.Rat { return d.Reward(s, s < threshold, to) })
		}))
	}
	proptest.Equal(t, plan.Value, slices.MaxFunc(incomes, (*big.Rat).Cmp))
	threshold := slices.IndexFunc(incomes, func(income *big.Rat) bool { return income.Cmp(plan.Value) == 0 })
	for s := range room {
		admits, _, _ := plan.At(s)
		proptest.Equal(t, admits, s < threshold)
	}
}
