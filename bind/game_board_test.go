package bind_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

// A move is an action of a small game: where it leads, and its mean reward.
type move struct {
	to     []int
	reward *big.Rat
}

// A board lists the moves of the states 0, 1, 2 and so on.
type board struct {
	moves    [][]move
	discount *big.Rat
}

func (b board) game() bind.Game[int, int] {
	return bind.Game[int, int]{
		Actions:  func(s int) []int { return []int{0, 1, 2}[:len(b.moves[s])] },
		Step:     func(s, a int) discrete.Discrete[int] { return discrete.Uniform(b.moves[s][a].to...) },
		Reward:   func(s, a, _ int) *big.Rat { return b.moves[s][a].reward },
		Discount: b.discount,
	}
}

func randomBoard(r *rand.Rand) board {
	rewards := [][]int64{{0, 0, 0, 0, 1}, {0, 0, -1, -2}, {0, 0, 0, -1, -3, 1, 2}, {-1, -2, -5, 1}, {0, 0, 0, 0, -1, 1}}[r.IntN(5)]
	b := board{moves: make([][]move, 1+r.IntN(5))}
	for s := range b.moves {
		for range r.IntN(4) {
			m := move{reward: big.NewRat(rewards[r.IntN(len(rewards))], 1+r.Int64N(2))}
			for range 1 + r.IntN(2)*r.IntN(3) {
				m.to = append(m.to, r.IntN(len(b.moves)))
			}
			b.moves[s] = append(b.moves[s], m)
		}
	}
	if r.IntN(6) == 0 {
		b.discount = big.NewRat(9, 10)
	}
	return b
}

func anyMove(int, int) bool { return true }

// reached returns the states that the wanted moves can reach from a state.
func (b board) reached(from int, wanted func(s, a int) bool) []bool {
	return spread(len(b.moves), func(to int, set []bool) bool {
		for s, moves := range b.moves {
			for a, m := range moves {
				if set[s] && wanted(s, a) && slices.Contains(m.to, to) {
					return true
				}
			}
		}
		return to == from
	})
}

// A result is what a fixed plan does from one state.
type result struct {
	value       *big.Rat // nil if it may go round a cycle with rewards for ever
	gains, ends bool     // it may do so at a profit; it is sure to end
}

// play solves a fixed plan with big.Rat.
func (b board) play(picks []int) []result {
	n, g := len(b.moves), b.game()
	reach := make([][]bool, n)
	for s := range reach {
		reach[s] = b.reached(s, func(s, a int) bool { return picks[s] == a })
	}
	step := func(s int) discrete.Discrete[int] { return g.Step(s, picks[s]) }
	reward := func(s int) *big.Rat { return b.moves[s][picks[s]].reward }
	results, a, right := slices.Repeat([]result{{ends: true}}, n), make([][]*big.Rat, n), make([]*big.Rat, n)
	endless := make([]bool, n)
	for s := range n {
		over, recurs := len(b.moves[s]) == 0, true
		for to := range n {
			a[s], recurs = append(a[s], new(big.Rat)), recurs && (!reach[s][to] || reach[to][s])
		}
		right[s] = new(big.Rat)
		if !over && (!recurs || b.discount != nil) {
			right[s] = reward(s)
			for to, chance := range step(s).All() {
				a[s][to].Neg(chance)
				if b.discount != nil {
					a[s][to].Mul(a[s][to], b.discount)
				}
			}
		}
		a[s][s].Add(a[s][s], big.NewRat(1, 1))
		if over || !recurs {
			continue
		}
		piles := b.discount == nil && reward(s).Sign() != 0
		gains := piles && discrete.Expect(proptest.Must(bind.Stationary(context.Background(), discrete.Certain(s), step)), reward).Sign() > 0
		for from := range n {
			if reach[from][s] {
				results[from].ends, results[from].gains, endless[from] = false, results[from].gains || gains, endless[from] || piles
			}
		}
	}
	for s, value := range oracle.Solve(a, right) {
		if !endless[s] {
			results[s].value = value
		}
	}
	return results
}

// plans yields every way to pick a move in each state.
func (b board) plans() iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		picks := make([]int, len(b.moves))
		for s := 0; s < len(picks) && yield(picks); {
			for s = 0; s < len(picks) && picks[s]+1 >= len(b.moves[s]); s++ {
				picks[s] = 0
			}
			if s < len(picks) {
				picks[s]++
			}
		}
	}
}

// picksOf returns the actions of a plan in the first n states.
func picksOf(plan *bind.Plan[int, int], n int) []int {
	picks := make([]int, n)
	for s := range picks {
		picks[s], _, _ = plan.At(s)
	}
	return picks
}

// bestOfAll returns, for each state, the best value of any plan, whether any plan
// gains for ever, and whether a best one is sure to end.
func (b board) bestOfAll() []result {
	best := make([]result, len(b.moves))
	for picks := range b.plans() {
		for s, r := range b.play(picks) {
			best[s].gains = best[s].gains || r.gains
			switch {
			case r.value == nil:
			case best[s].value == nil || r.value.Cmp(best[s].value) > 0:
				best[s].value, best[s].ends = r.value, r.ends
			case r.value.Cmp(best[s].value) == 0:
				best[s].ends = best[s].ends || r.ends
			}
		}
	}
	return best
}

// firstBest returns the first move of s that keeps its value and goes somewhere, or -1.
func (b board) firstBest(s int, best []result) int {
	return slices.IndexFunc(b.moves[s], func(m move) bool {
		later := new(big.Rat)
		for _, to := range m.to {
			if best[to].value == nil {
				return false
			}
			later.Add(later, best[to].value)
		}
		later.Quo(later, big.NewRat(int64(len(m.to)), 1))
		if b.discount != nil {
			later.Mul(later, b.discount)
		}
		return slices.ContainsFunc(m.to, func(to int) bool { return to != s }) && later.Add(later, m.reward).Cmp(best[s].value) == 0
	})
}

// checkMaximize holds the answer from state 0 to that of every plan, and returns its kind.
func (b board) checkMaximize(t proptest.T) (kind string) {
	best := b.bestOfAll()
	plan, err := bind.Maximize(context.Background(), discrete.Certain(0), b.game())
	switch {
	case best[0].gains:
		proptest.Fails(t, err, bind.ErrUnbounded, "better each time")
		return "gains"
	case best[0].value == nil:
		proptest.Fails(t, err, bind.ErrUnbounded, "every plan")
		return "loses"
	case !best[0].ends && b.discount == nil:
		proptest.Fails(t, err, bind.ErrMayNotEnd)
		kind = "idles"
	default:
		proptest.Equal(t, err, nil)
		kind = "ends"
	}
	proptest.Equal(t, plan.Value, best[0].value)

	reached := b.reached(0, anyMove)
	picks, firsts := make([]int, len(best)), make([]int, len(best))
	for s := range best {
		action, value, ok := plan.At(s)
		if !reached[s] {
			best[s].value = nil
		}
		proptest.Equal(t, value, best[s].value)
		proptest.Equal(t, ok, value != nil && len(b.moves[s]) > 0)
		picks[s] = action
	}
	for s := range best {
		if best[s].value != nil {
			firsts[s] = max(0, b.firstBest(s, best))
		}
	}
	if kind == "idles" {
		b.checkLoops(t, picks, err)
	}
	byFirsts := b.play(firsts)
	for s, got := range b.play(picks) {
		if best[s].value == nil {
			continue
		}
		proptest.Equal(t, got.value, best[s].value)
		proptest.Equal(t, got.ends, best[s].ends)
		if byFirsts[s].ends && byFirsts[s].value.Cmp(best[s].value) == 0 {
			proptest.Equal(t, picks[s], firsts[s])
		}

		// Nor does any one state leave its first best move without need.
		reverted := slices.Clone(picks)
		reverted[s] = firsts[s]
		if picks[s] != firsts[s] && got.ends {
			proptest.Equal(t, b.play(reverted)[s].ends, false)
		}
	}
	return kind
}

// checkLoops checks that err names a state that the picks may reach, and then return to for ever.
func (b board) checkLoops(t proptest.T, picks []int, err error) {
	var named int
	_, after, _ := strings.Cut(err.Error(), "reach state ")
	proptest.Must(fmt.Sscanf(after, "%d,", &named))
	picked := func(s, a int) bool { return picks[s] == a }
	proptest.Equal(t, b.reached(0, picked)[named] && len(b.moves[named]) > 0, true)
	for s, later := range b.reached(named, picked) {
		proptest.Equal(t, !later || b.reached(s, picked)[named], true)
	}
}

// checkRandom checks a few random games for each seed that rapid draws.
func checkRandom[G any](t *testing.T, random func(*rand.Rand) G, check func(*rapid.T, G)) {
	proptest.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 5 {
			game := random(r)
			t.Log(game)
			check(t, game)
		}
	})
}

func TestMaximizeAgreesWithEveryPlan(t *testing.T) {
	kinds := map[string]int{}
	checkRandom(t, randomBoard, func(t *rapid.T, b board) { kinds[b.checkMaximize(t)]++ })
	proptest.Equal(t, len(kinds), 4)
}

func TestMinimizeIsMaximizeOfTheOpposite(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		b := randomBoard(r)
		opposite := b.game()
		opposite.Reward = func(s, a, _ int) *big.Rat { return new(big.Rat).Neg(b.moves[s][a].reward) }
		most, wantErr := bind.Maximize(t.Context(), discrete.Certain(0), b.game())
		least, err := bind.Minimize(t.Context(), discrete.Certain(0), opposite)
		proptest.Equal(t, sentinel(err), sentinel(wantErr))
		if most == nil {
			continue
		}
		proptest.Equal(t, least.Value, new(big.Rat).Neg(most.Value))
		for s := range b.moves {
			action, value, ok := least.At(s)
			if value != nil {
				value.Neg(value)
			}
			proptest.Equal(t, fmt.Sprint(action, value, ok), fmt.Sprint(most.At(s)))
		}
	}
}

func TestMeanCostIsAGameWithOneAction(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		b := randomBoard(r)
		b.discount = nil
		for s, moves := range b.moves {
			b.moves[s] = moves[:min(1, len(moves))]
		}
		g, start := b.game(), discrete.Uniform(0, 0, len(b.moves)-1)
		g.Reward = func(s, _, to int) *big.Rat {
			return new(big.Rat).Mul(b.moves[s][0].reward, big.NewRat(int64(to-1), int64(to+1)))
		}
		plan, wantErr := bind.Minimize(t.Context(), start, g)
		mean, err := bind.MeanCost(t.Context(), start, func(s int) discrete.Discrete[int] { return g.Step(s, 0) },
			func(s int) bool { return len(b.moves[s]) == 0 }, func(from, to int) *big.Rat { return g.Reward(from, 0, to) })
		proptest.Equal(t, sentinel(err), sentinel(wantErr))
		if plan == nil {
			plan = new(bind.Plan[int, int])
		}
		proptest.Equal(t, mean, plan.Value)
	}
}

func sentinel(err error) string {
	for _, known := range []error{bind.ErrUnbounded, bind.ErrMayNotEnd} {
		if errors.Is(err, known) {
			return known.Error()
		}
	}
	return fmt.Sprint(err)
}
