package bind_test

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/models"
	"github.com/odds/odds/internal/testkit/proptest"
)

func by(reward int64, to ...int) move { return move{to, big.NewRat(reward, 1)} }

func (b board) picks(t *testing.T) []int {
	b.checkMaximize(t)
	plan, _ := bind.Maximize(t.Context(), discrete.Certain(0), b.game())
	return picksOf(plan, len(b.moves))
}

// following returns the loop that a plan makes of a game.
func following[S, A comparable](plan *bind.Plan[S, A], g bind.Game[S, A]) (step func(S) discrete.Discrete[S], done func(S) bool) {
	return func(s S) discrete.Discrete[S] { a, _, _ := plan.At(s); return g.Step(s, a) },
		func(s S) bool { _, _, ok := plan.At(s); return !ok }
}

func TestAGamblerWhoMayStakeNothingStillPlays(t *testing.T) {
	for wins := 2; wins <= 4; wins++ {
		d := models.Gambler(11, 30, 0, wins, 6)
		plan := proptest.Must(bind.Maximize(t.Context(), d.Start, d.Game()))
		step, done := following(plan, d.Game())
		proptest.Equal(t, proptest.Must(bind.Until(t.Context(), d.Start, step, done)).Final.Prob(30), plan.Value)
		if stake, _, _ := plan.At(15); wins >= 3 {
			proptest.Equal(t, stake, 1) // in the fair game every stake ties
		}
	}
}

// Past a hundred chips, the chances of ruin are too small for floats to tell the stakes apart.
func TestGainsThatFloatsCannotSeeAreFound(t *testing.T) {
	const goal = 120
	d := models.Gambler(1, goal, 1, 9, 10)
	stakes := d.Actions
	d.Actions = func(chips int) []int {
		some := stakes(chips)
		some = some[:min(3, len(some))]
		slices.Reverse(some)
		return some
	}
	plan := proptest.Must(bind.Maximize(t.Context(), d.Start, d.Game()))
	for chips := 1; chips < goal; chips++ {
		stake, _, _ := plan.At(chips)
		proptest.Equal(t, stake, 1)
	}
}

// The cycle earns nothing in all, but 2^53+3 rounds up.
func TestACycleThatGainsOnlyInFloatsIsNotUnbounded(t *testing.T) {
	b := board{moves: [][]move{{by(0, 4), by(0, 1)}, {by(-3, 2)}, {by(1<<53+3, 3)}, {by(-1<<53, 0)}, nil}}
	proptest.Equal(t, b.checkMaximize(t), "ends")
}

func TestUnrelatedValuesAreNotBroughtOverOneDenominator(t *testing.T) {
	const n = 3000
	g := bind.Game[int, string]{
		Actions: func(s int) []string { return map[bool][]string{true: {"stop", "on"}}[s >= 0] },
		Step: func(s int, a string) discrete.Discrete[int] {
			return discrete.Certain(map[string]int{"stop": -1, "on": (s + 1) % n}[a])
		},
		Reward: func(s int, _ string, to int) *big.Rat { return big.NewRat(int64(-to), 1<<60+int64(s)) },
	}
	bytes := proptest.Allocated(func() {
		proptest.Equal(t, proptest.Must(bind.Maximize(t.Context(), discrete.Certain(0), g)).Value, big.NewRat(1, 1<<60))
	})
	if bytes > 5000*n {
		t.Errorf("took %d bytes", bytes)
	}
}

func TestFollowingAPlanEarnsItsValue(t *testing.T) {
	d := models.Pig(30)
	plan := proptest.Must(bind.Minimize(t.Context(), d.Start, d.Game()))
	step, done := following(plan, d.Game())
	turns := proptest.Must(bind.MeanCost(t.Context(), d.Start, step, done, func(from, to [2]int) *big.Rat { return d.Reward(from, "", to) }))
	proptest.Equal(t, turns, plan.Value)
}

// In a game that is sure to end or is discounted, only the true values equal the
// best of their actions' worths.
func TestValuesOfLargerGamesSolveBellmansEquation(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for trial := range 12 {
		const n, actions = 40, 3
		var steps [n][actions]discrete.Discrete[int]
		for s := range steps {
			for a := range actions {
				// Steps that mostly go on make small cycles, whose denominators have little in common.
				to := []int{s + 1, s + 1 + r.IntN(3), max(0, s-r.IntN(1+trial%3*n/2))}
				if trial%3 == 0 && s == n-1 {
					to[2] = 0
				}
				most := []int{5, 1 << 29}[trial/3%2]
				steps[s][a] = discrete.Weighted(to, 1+r.IntN(most), r.IntN(most), r.IntN(most))
			}
		}
		g := bind.Game[int, int]{
			Actions:  func(s int) []int { return map[bool][]int{true: {0, 1, 2}}[s < n] },
			Step:     func(s, a int) discrete.Discrete[int] { return steps[s][a] },
			Reward:   func(s, a, to int) *big.Rat { return big.NewRat(int64((s+a+to)%5-3), int64(1+to%3)) },
			Discount: big.NewRat(int64(10-trial/6), 10),
		}
		plan := proptest.Must(bind.Maximize(t.Context(), discrete.Between(0, n-1), g))
		for s := range n {
			var worths []*big.Rat
			for a := range actions {
				worths = append(worths, discrete.Expect(steps[s][a], func(to int) *big.Rat {
					_, later, _ := plan.At(to)
					return later.Add(later.Mul(later, g.Discount), g.Reward(s, a, to))
				}))
			}
			action, value, _ := plan.At(s)
			proptest.Equal(t, value, slices.MaxFunc(worths, (*big.Rat).Cmp))
			proptest.Equal(t, action, slices.IndexFunc(worths, func(w *big.Rat) bool { return w.Cmp(value) == 0 }))
		}
	}
}

func TestAStateThatCannotStopMayGain(t *testing.T) {
	// State 0 could avoid the cycle, which would be right if it lost.
	gains := board{moves: [][]move{{by(0, 3), by(0, 1)}, {by(-1, 2), by(-1, 1)}, {by(2, 1)}, nil}}
	proptest.Equal(t, gains.checkMaximize(t), "gains")
	loses := board{moves: [][]move{{by(0, 3), by(9, 1)}, {by(-3, 2), by(-1, 1)}, {by(2, 1)}, nil}}
	proptest.Equal(t, loses.checkMaximize(t), "ends")
}

func TestTies(t *testing.T) {
	for name, c := range map[string]struct {
		moves [][]move
		want  []int
	}{
		"only the cycle changes":  {[][]move{{by(0, 1), by(0, 3)}, {by(0, 2)}, {by(0, 1), by(0, 3)}, nil}, []int{0, 0, 1, 0}},
		"the first way out":       {[][]move{{by(0, 1), by(0, 2), by(0, 3)}, {by(0, 0)}, {by(0, 3)}, nil}, []int{1, 0, 0, 0}},
		"a first that ends later": {[][]move{{by(0, 3), by(0, 4)}, {by(0, 2)}, {by(0, 1), by(0, 3)}, {by(0, 2), by(0, 2), by(0, 5)}, {by(0, 5)}, nil}, []int{0, 0, 1, 2, 0, 0}},
		"a sure end":              {[][]move{{by(0, 1, 2), by(0, 2)}, {by(0, 1)}, nil}, []int{1, 0, 0}},
		"a chance of an end":      {[][]move{{by(0, 0), by(0, 1, 2)}, {by(0, 1)}, nil}, []int{1, 0, 0}},
		"no end at all":           {[][]move{{by(1, 1), by(0, 0)}, {by(-1, 2)}, {by(0, 2)}}, []int{0, 0, 0}},
		"no stall before a gain":  {[][]move{{by(0, 0), by(1, 1)}, {by(0, 1)}}, []int{1, 0}},
	} {
		t.Run(name, func(t *testing.T) { proptest.Equal(t, board{moves: c.moves}.picks(t), c.want) })
	}
}

// With no rewards all moves tie, and most boards need many of them changed.
func TestNoStateCouldEndByAnEarlierAction(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	for range 200 {
		b := board{moves: make([][]move, 2+r.IntN(14))}
		end := len(b.moves) - 1
		for s := range end {
			near := func() int { return min(max(s+r.IntN(6)-3, 0), end) }
			b.moves[s] = []move{by(0, near()), by(0, near(), near()), by(0, s+1)}
			r.Shuffle(2, func(i, j int) { b.moves[s][i], b.moves[s][j] = b.moves[s][j], b.moves[s][i] })
		}
		picks := picksOf(proptest.Must(bind.Maximize(t.Context(), discrete.Between(0, end), b.game())), end)
		canEnd := func(from int) bool { return b.reached(from, func(s, a int) bool { return picks[s] == a })[end] }
		for s, pick := range picks {
			for picks[s] = 0; !canEnd(s); picks[s]++ {
				proptest.Equal(t, picks[s] < pick, true)
			}
			proptest.Equal(t, picks[s], pick)
		}
	}
}

// Each level has two tables, between which one may move for free, and a bet that goes up or down
// a level. Only once the lowest level is known to be a trap is the next one, and so on.
func TestALineOfFreeCyclesTakesLinearWork(t *testing.T) {
	const levels = 2000
	g := bind.Game[int, string]{
		Actions: func(s int) []string { return map[bool][]string{true: {"move", "bet"}}[s < 2*levels] },
		Step: func(s int, action string) discrete.Discrete[int] {
			if action == "move" || s < 2 {
				return discrete.Certain(s ^ 1)
			}
			return discrete.Uniform(s-2, s+2)
		},
		Reward: func(from int, _ string, to int) *big.Rat { return big.NewRat(int64(to/2-from/2)*int64(to/2-from/2), 1) },
	}
	for _, g.Opponent = range []func(int) bool{nil, func(int) bool { return false }} {
		ctx := &proptest.Countdown{Context: t.Context(), Checks: 1000 * levels}
		plan, err := bind.Maximize(ctx, discrete.Certain(levels), g)
		proptest.Fails(t, err, bind.ErrMayNotEnd)
		proptest.Equal(t, plan.Value, big.NewRat(levels*levels/4, 1))
	}
}

func TestADiscountDoesNotHideWhichCycleStalls(t *testing.T) {
	moves := [][]move{{by(0, 1), by(0, 3)}, {by(0, 2)}, {by(0, 1), by(0, 3)}, nil}
	proptest.Equal(t, board{moves: moves, discount: big.NewRat(1, 2)}.picks(t), []int{0, 0, 1, 0})
}

func TestAPlanShowsAValueOfAnySize(t *testing.T) {
	for _, value := range []string{"0", "-2.5", "1e-400", "1.23457e+400"} {
		reward, _ := new(big.Rat).SetString(value)
		plan, _ := bind.Maximize(t.Context(), discrete.Certain(0), board{moves: [][]move{{{[]int{1}, reward}}, nil}}.game())
		proptest.Equal(t, plan.String(), "a plan worth "+value+", over 2 states")
	}
}

func TestErrorsOfAGameNameAState(t *testing.T) {
	solve := func(moves ...[]move) error {
		_, err := bind.Maximize(t.Context(), discrete.Certain(0), board{moves: moves}.game())
		return err
	}
	proptest.Fails(t, solve([]move{by(0, 1)}, []move{by(1, 1), by(0, 2)}, nil), bind.ErrUnbounded, "bind.Maximize", "state 1,")
	proptest.Fails(t, solve([]move{by(0, 1, 2)}, nil, []move{by(-1, 2)}), bind.ErrUnbounded, "state 0,")
	proptest.Fails(t, solve([]move{by(0, 1, 2)}, nil, []move{by(0, 2), by(-1, 1)}), bind.ErrMayNotEnd, "state 2,")

	// A goal that is written as a free step to itself is named, and not the start.
	proptest.Fails(t, solve([]move{by(0, 0, 1)}, []move{by(1, 2)}, []move{by(0, 2)}), bind.ErrMayNotEnd, "state 2,", "a goal should have no actions")
}

func TestBadGames(t *testing.T) {
	var noContext context.Context
	good := board{moves: [][]move{{by(1, 1), by(2, 1)}, nil}}.game()
	stepping := func(d discrete.Discrete[int]) func(*bind.Game[int, int]) {
		return func(g *bind.Game[int, int]) {
			g.Step = func(_, a int) discrete.Discrete[int] { return []discrete.Discrete[int]{discrete.Certain(1), d}[a] }
		}
	}
	for phrase, spoil := range map[string]func(*bind.Game[int, int]){
		"Actions is nil":                      func(g *bind.Game[int, int]) { g.Actions = nil },
		"Step is nil":                         func(g *bind.Game[int, int]) { g.Step = nil },
		"Reward is nil":                       func(g *bind.Game[int, int]) { g.Reward = nil },
		"Discount is 0":                       func(g *bind.Game[int, int]) { g.Discount = new(big.Rat) },
		"Discount is -1/2":                    func(g *bind.Game[int, int]) { g.Discount = big.NewRat(-1, 2) },
		"Discount is 3/2":                     func(g *bind.Game[int, int]) { g.Discount = big.NewRat(3, 2) },
		"Discount is 1/2, want nil":           func(g *bind.Game[int, int]) { g.Average, g.Discount = true, big.NewRat(1, 2) },
		"Opponent is set":                     func(g *bind.Game[int, int]) { g.Average, g.Opponent = true, even },
		"from 0 by action 1 has evidence 1/2": stepping(d6.Observe(even)),
		"from 0 by action 1 has evidence 0":   stepping(discrete.Impossible[int]()),
		"from 0 by action 1 is the zero":      stepping(discrete.Discrete[int]{}),
	} {
		g := good
		spoil(&g)
		_, err := bind.Minimize(t.Context(), discrete.Certain(0), g)
		proptest.Fails(t, err, discrete.ErrInvalid, "bind.Minimize", phrase)
	}
	_, err := bind.Maximize(noContext, discrete.Certain(0), good)
	proptest.Fails(t, err, discrete.ErrInvalid, "ctx is nil")
	_, err = bind.Maximize(t.Context(), discrete.Discrete[int]{}, good)
	proptest.Fails(t, err, discrete.ErrInvalid, "start")
	_, err = bind.Maximize(t.Context(), discrete.Impossible[int](), good)
	proptest.Fails(t, err, discrete.ErrEmpty, "start")
	proptest.Panics(t, func() { new(bind.Plan[int, int]).At(0) }, discrete.ErrInvalid, "bind.Plan.At")

	good.Actions = func(int) []int { panic("mine") }
	proptest.Equal[any](t, proptest.Recovered(func() { bind.Maximize(t.Context(), d6, good) }), "mine")
}

func TestADiscountOfOneIsNone(t *testing.T) {
	_, err := bind.Maximize(t.Context(), discrete.Certain(0), board{[][]move{{by(1, 0)}}, big.NewRat(1, 1)}.game())
	proptest.Fails(t, err, bind.ErrUnbounded)
}

func TestAGameMayReuseWhatItReturns(t *testing.T) {
	d := models.Blackjack()
	g, reward, actions := d.Game(), new(big.Rat), make([]string, 3)
	g.Actions = func(s models.Table) []string { return append(actions[:0], d.Actions(s)...) }
	g.Step = func(s models.Table, a string) discrete.Discrete[models.Table] {
		clear(actions)
		return d.Step(s, a)
	}
	g.Reward = func(_ models.Table, _ string, to models.Table) *big.Rat {
		return reward.SetFrac64(int64(to.Halves), 24)
	}
	got := proptest.Must(bind.Maximize(t.Context(), d.Start, g)).Value
	proptest.Equal(t, got.Mul(got, big.NewRat(12, 1)), proptest.Must(bind.Maximize(t.Context(), d.Start, d.Game())).Value)
}

func TestAPlanIsImmutable(t *testing.T) {
	plan := proptest.Must(bind.Maximize(t.Context(), discrete.Certain[any](0), bind.Game[any, int]{
		Actions: func(s any) []int { return map[any][]int{0: {7}}[s] },
		Step:    func(any, int) discrete.Discrete[any] { return discrete.Uniform[any](0, "over") },
		Reward:  func(any, int, any) *big.Rat { return big.NewRat(1, 3) },
	}))
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			_, value, _ := plan.At(0)
			value.Add(value, value)
		})
	}
	wg.Wait()
	plan.Value.SetInt64(5)
	proptest.Equal(t, fmt.Sprint(plan.At(0)), "7 2/3 true")
	proptest.Equal(t, fmt.Sprint(plan.At([]int{0})), "0 <nil> false")
}
