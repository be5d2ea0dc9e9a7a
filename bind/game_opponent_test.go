package bind_test

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/models"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

// A duel is a board on which an opponent chooses in some states.
type duel struct {
	board
	opposed []bool
}

func (d duel) game() bind.Game[int, int] {
	g := d.board.game()
	g.Opponent = func(s int) bool { return d.opposed[s] }
	return g
}

// randomDuel mostly rewards only the moves that may never be made again, since few games would have a value otherwise.
func randomDuel(r *rand.Rand) duel {
	d := duel{board: randomBoard(r)}
	if r.IntN(2) == 0 {
		d.moves = append(d.moves, nil)
		for _, moves := range d.moves {
			if len(moves) > 1 && r.IntN(2) == 0 {
				moves[r.IntN(len(moves))] = by(r.Int64N(3)-1, len(d.moves)-1, r.IntN(len(d.moves)))
			}
		}
	}
	tame := d.discount == nil && r.IntN(5) > 0
	for s, moves := range d.moves {
		d.opposed = append(d.opposed, r.IntN(2) == 0)
		isLast := func(to int) bool { return !d.reached(to, anyMove)[s] }
		for a, m := range moves {
			if tame && !slices.ContainsFunc(m.to, isLast) {
				moves[a].reward = new(big.Rat)
			}
		}
	}
	return d
}

// An outcome is what a pair of plans does.
type outcome struct {
	picks   []int
	results []result
}

// against returns the value from s if one side keeps its picks, and the other makes its best reply.
func (d duel) against(all []outcome, picks []int, opponentKeeps bool, s int) (value *big.Rat) {
	for _, o := range all {
		keeps := true
		for t := range picks {
			keeps = keeps && (d.opposed[t] != opponentKeeps || o.picks[t] == picks[t])
		}
		if v := o.results[s].value; keeps && (value == nil || v.Cmp(value) > 0 == opponentKeeps) {
			value = v
		}
	}
	return value
}

// check holds the answer from state 0 to every pair of plans, and returns its kind.
func (d duel) check(t proptest.T) (kind string) {
	var all []outcome
	for picks := range d.plans() {
		all = append(all, outcome{slices.Clone(picks), d.play(picks)})
	}
	plan, err := bind.Maximize(context.Background(), discrete.Certain(0), d.game())
	if slices.ContainsFunc(all, func(o outcome) bool { return o.results[0].value == nil }) {
		proptest.Fails(t, err, bind.ErrUnbounded, "two players")
		return "pays"
	}
	reached := d.reached(0, anyMove)
	picks, firsts, best := make([]int, len(reached)), make([]int, len(reached)), make([]result, len(reached))
	for s := range reached {
		picks[s], best[s].value, _ = plan.At(s)
	}
	proptest.Equal(t, plan.Value, best[0].value)
	for s := range reached {
		if reached[s] {
			firsts[s] = max(0, d.firstBest(s, best))
		}
	}

	// A number that each side can hold against every reply is the value.
	holds := func(picks []int) bool {
		for s, want := range best {
			if reached[s] && (d.against(all, picks, true, s).Cmp(want.value) != 0 || d.against(all, picks, false, s).Cmp(want.value) != 0) {
				return false
			}
		}
		return true
	}
	proptest.Equal(t, holds(picks), true)
	firstsEnd := true
	for s, r := range d.play(firsts) {
		firstsEnd = firstsEnd && (r.ends || !reached[s])
	}
	if firstsEnd && holds(firsts) {
		proptest.Equal(t, picks, firsts)
	}
	if d.discount == nil && !d.play(picks)[0].ends {
		proptest.Fails(t, err, bind.ErrMayNotEnd)
		d.checkLoops(t, picks, err)
		return "stalls"
	}
	proptest.Equal(t, err, nil)
	return "ends"
}

func TestTwoPlayersAgreeWithEveryPairOfPlans(t *testing.T) {
	kinds := map[string]int{}
	checkRandom(t, randomDuel, func(t *rapid.T, d duel) { kinds[d.check(t)]++ })
	proptest.Equal(t, len(kinds), 3)
}

func TestAnOpponentInMinimizeSeeksTheMost(t *testing.T) {
	d := duel{board{moves: [][]move{{by(1, 1), by(5, 2)}, {by(1, 2), by(3, 2)}, nil}}, []bool{false, true}}
	plan := proptest.Must(bind.Minimize(t.Context(), discrete.Certain(0), d.game()))
	proptest.Equal(t, plan.Value, big.NewRat(4, 1))
	proptest.Equal(t, picksOf(plan, 2), []int{0, 1})
}

func TestStalls(t *testing.T) {
	for name, c := range map[string]struct {
		moves [][]move
		value int64
		picks []int
	}{
		"the player escapes a loss":   {[][]move{{by(-1, 2), by(0, 1)}, {by(0, 0)}, nil}, 0, []int{1, 0}},
		"the opponent escapes a loss": {[][]move{{by(0, 1)}, {by(1, 2), by(0, 0)}, nil}, 0, []int{0, 1}},
		"the player is ahead":         {[][]move{{by(0, 1), by(1, 2)}, {by(1, 2), by(0, 0)}, nil}, 1, []int{1, 0}},
		"the opponent is ahead":       {[][]move{{by(-1, 2), by(0, 1)}, {by(0, 0), by(-1, 2)}, nil}, -1, []int{0, 1}},
	} {
		t.Run(name, func(t *testing.T) {
			d := duel{board{moves: c.moves}, []bool{false, true, false}}
			d.check(t)
			plan, _ := bind.Maximize(t.Context(), discrete.Certain(0), d.game())
			proptest.Equal(t, plan.Value, big.NewRat(c.value, 1))
			proptest.Equal(t, picksOf(plan, 2), c.picks)
		})
	}
}

// On a board too large for every pair of plans, the best reply is a game for one.
func TestEachSideHoldsTheValueOfALargerGame(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for trial := range 40 {
		const n, win, loss = 60, 60, 61
		d := duel{board{moves: make([][]move, n+2)}, make([]bool, n+2)}
		for s := range n {
			d.opposed[s] = r.IntN(2) == 0
			for range 2 + r.IntN(2) {
				m := by(0, r.IntN(n), r.IntN(n))
				switch r.IntN(4 + trial%8) {
				case 0:
					m = by(1, win, r.IntN(n))
				case 1:
					m = by(-1, loss, r.IntN(n))
				case 2, 3:
				default:
					m.to = m.to[:1]
				}
				d.moves[s] = append(d.moves[s], m)
			}
		}
		start := discrete.Between(0, n-1)
		solved := func(plan *bind.Plan[int, int], err error) *bind.Plan[int, int] {
			if !errors.Is(err, bind.ErrMayNotEnd) {
				proptest.Equal(t, err, nil)
			}
			return plan
		}
		plan := solved(bind.Maximize(t.Context(), start, d.game()))
		reply := func(opponentKeeps bool) bind.Game[int, int] {
			g := d.board.game()
			actions := g.Actions
			g.Actions = func(s int) []int {
				if a, _, ok := plan.At(s); ok && d.opposed[s] == opponentKeeps {
					return []int{a}
				}
				return actions(s)
			}
			return g
		}
		proptest.Equal(t, solved(bind.Maximize(t.Context(), start, reply(true))).Value, plan.Value)
		proptest.Equal(t, solved(bind.Minimize(t.Context(), start, reply(false))).Value, plan.Value)
	}
}

func firstPlayersChance(t *testing.T, goal int) *big.Rat {
	d := models.PigForTwo(goal)
	g := d.Game()
	g.Opponent = models.PigTurn.IsSecond
	return proptest.Must(bind.Maximize(t.Context(), d.Start, g)).Value
}

func TestPigForTwo(t *testing.T) {
	proptest.Equal(t, firstPlayersChance(t, 20), big.NewRat(15116544, 24557443))
	t.Run("further", func(t *testing.T) {
		tier.Slow(t)
		proptest.Equal(t, firstPlayersChance(t, 30).FloatString(9), "0.567914744")
		proptest.Equal(t, firstPlayersChance(t, 50).FloatString(9), "0.546150844")
	})
}
