//go:build full

package network_test

import (
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/capped"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
	"github.com/odds/odds/network"
)

// modest is the memory for a model whose dense tables would take gigabytes.
const modest = 256 << 20

// Each gate reads its parts in an order of its own.
func TestGatesOverSharedParts(t *testing.T) {
	capped.Run(t, modest, func() {
		const gates = 7
		part := discrete.Bernoulli(97, 100)
		parts, random := coins(40, part), rand.New(rand.NewPCG(5, 6))
		usedBy := make([]int, len(parts)) // a bit for each gate
		var facts []network.Fact
		for gate := range gates {
			inputs := random.Perm(len(parts))[:30]
			for _, i := range inputs {
				usedBy[i] |= 1 << gate
			}
			facts = append(facts, network.Compute("gate", func(w *network.World) bool {
				return !slices.ContainsFunc(inputs, func(i int) bool { return !parts[i].In(w) })
			}).Is(false))
		}
		type state struct {
			first bool
			down  int
		}
		fall := func(s state, gates int) discrete.Discrete[state] {
			return bind.Map(part, func(up bool) state { return state{s.first, s.down | gates*count(0, !up)} })
		}
		start := bind.Map(fall(state{}, usedBy[0]), func(s state) state { return state{s.down == 0, s.down} })
		end := bind.Fold(start, usedBy[1:], fall).Observe(func(s state) bool { return s.down == 1<<gates-1 })
		want := bind.Map(end, func(s state) bool { return s.first })

		proptest.Equal(t, query(parts[0], facts...), want)
		proptest.Equal(t, parts[0].Belief(proptest.Must(network.Infer(ctx, nil, facts...))), want)
	})
}

// The switch is younger than its inputs, so reading the oldest first would take 2^40 states.
func TestASwitchAmongManyInputs(t *testing.T) {
	inputs := coins(40, discrete.Bernoulli(1, 3))
	choice := network.New("choice", discrete.Between(0, len(inputs)-1))
	output := network.Compute("output", func(w *network.World) bool { return inputs[choice.In(w)].In(w) })
	proptest.Equal(t, query(choice, output.Is(true), inputs[0].Is(true)).Prob(0), big.NewRat(1, 14))
}

// The branches read the same two parts in opposite orders, and each ends in a
// switch, so the law cannot be put in one order and a part is read twice.
func TestBranchesThatReadInOppositeOrders(t *testing.T) {
	third := discrete.Bernoulli(1, 3)
	inputs := coins(24, third)
	a, b := network.New("a", discrete.Between(0, 2)), network.New("b", discrete.Between(0, 3))
	side := network.New("side", third)
	output := network.Compute("output", func(w *network.World) bool {
		if side.In(w) {
			return inputs[4*a.In(w)+b.In(w)].In(w)
		}
		return inputs[12+3*b.In(w)+a.In(w)].In(w)
	})
	for i, input := range inputs {
		picked := big.NewRat(int64(1+i/12), 36)
		proptest.Equal(t, query(output, input.Is(true)).Prob(true), picked.Add(picked.Mul(picked, big.NewRat(2, 3)), big.NewRat(1, 3)))
	}
}

func TestACountOfManyCoins(t *testing.T) {
	capped.Slow(t, modest, func() {
		flips := coins(500, discrete.Bernoulli(1, 3))
		heads := network.Fold("heads", 0, flips, count)
		proptest.Equal(t, query(heads), discrete.Binomial(500, discrete.Bernoulli(1, 3)))
		beliefs := proptest.Must(network.Infer(ctx, nil, heads.Is(200)))
		proptest.Equal(t, flips[77].Belief(beliefs).Prob(true), big.NewRat(2, 5))
	})
}

// Least fill sums out the small states first, and so ties together counts from all along the line.
func TestTwoFoldsOverTheSameCoins(t *testing.T) {
	coin := discrete.Bernoulli(1, 3)
	flips := coins(200, coin)
	isOdd := func(odd, heads bool) bool { return odd != heads }
	heads, byFold, byHand := network.Fold("heads", 0, flips, count), network.Fold("odd", false, flips, isOdd), flips[0]
	for _, flip := range flips[1:] {
		before := byHand
		byHand = network.Compute("odd", func(w *network.World) bool { return isOdd(before.In(w), flip.In(w)) })
	}
	want := discrete.Binomial(len(flips), coin).Observe(func(heads int) bool { return heads%2 == 1 })
	proptest.Equal(t, query(heads, byFold.Is(true)), want)
	proptest.Equal(t, query(heads, byHand.Is(true)), want)
}

func TestASumOfLargeDice(t *testing.T) {
	capped.Slow(t, modest, func() {
		d := discrete.Between(1, 300)
		a, b := network.New("a", d), network.New("b", d)
		sum := network.Compute("sum", func(w *network.World) int { return a.In(w) + b.In(w) })
		proptest.Equal(t, query(sum), discrete.Sum(d, d))
		proptest.Equal(t, query(a, sum.Is(11)).Prob(3), big.NewRat(1, 10))
	})
}

func TestAFunctionOfManyValues(t *testing.T) {
	capped.Run(t, modest, func() {
		d, f := discrete.Between(1, 20_000), func(x int) int { return x * x % 30_011 }
		x := network.New("x", d)
		y := network.Compute("y", func(w *network.World) int { return f(x.In(w)) })
		proptest.Equal(t, query(y), bind.Map(d, f))
	})
}

func TestATangledNetworkIsRefusedEarly(t *testing.T) {
	for _, n := range []int{36, 40} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			capped.Slow(t, modest, func() {
				cells := grid(n)
				for _, err := range askAll(ctx, cells[0], cells[n*n-1].Is(true)) {
					proptest.Fails(t, err, discrete.ErrTooLarge, "widest table is over cell ", "Sample")
				}
				cells[0].In(network.Sample(nil, cells[n*n-1]))
			})
		})
	}
}

// Each pair of causes has a child that is seen, so all the causes must be held together.
func TestADenseNetworkIsRefusedWithNoAdviceToEstimate(t *testing.T) {
	tier.Slow(t)
	causes := coins(66, discrete.Bernoulli(1, 2))
	var facts []network.Fact
	for i, a := range causes {
		for _, b := range causes[:i] {
			facts = append(facts, network.Define("child", func(w *network.World) coin { return percent(90, 20)(a.In(w) != b.In(w)) }).Is(true))
		}
	}
	_, err := network.Infer(ctx, nil, facts...)
	proptest.Fails(t, err, discrete.ErrTooLarge, "2^64", "over coin; Sample can still draw from the network, but takes no facts")
}

func TestALawThatReadsTooMuchPointsToFold(t *testing.T) {
	flips := coins(40, discrete.Bernoulli(1, 2))
	proptest.Panics(t, func() {
		network.Compute("heads", func(w *network.World) (heads int) {
			for _, flip := range flips {
				heads = count(heads, flip.In(w))
			}
			return heads
		})
	}, discrete.ErrTooLarge, "network.Compute", "heads", "Fold")
}

func TestAFoldWithTooManyCallsIsRefusedBeforeThem(t *testing.T) {
	wide := network.New("wide", discrete.Between(1, 5000))
	proptest.Panics(t, func() {
		network.Fold("sum", 0, []network.Var[int]{wide, wide}, func(s, x int) int { return s + x })
	}, discrete.ErrTooLarge, "network.Fold", "sum")
}

func TestInferIsLinearWhereTheAnswersAreShort(t *testing.T) {
	const n = 20_000
	law, even := percent(90, 20), percent(70, 30)
	for name, child := range map[string]func(vs []network.Var[bool]) network.Var[bool]{
		"a star":  func(vs []network.Var[bool]) network.Var[bool] { return network.Bind("v", vs[0], law) },
		"a tree":  func(vs []network.Var[bool]) network.Var[bool] { return network.Bind("v", vs[len(vs)/2], law) },
		"a chain": func(vs []network.Var[bool]) network.Var[bool] { return network.Bind("v", vs[len(vs)-1], even) },
		"a star with two hubs": func(vs []network.Var[bool]) network.Var[bool] {
			return network.Define("v", func(w *network.World) coin { return law(vs[0].In(w) != vs[1].In(w)) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			tier.Slow(t)
			root := network.New("root", discrete.Bernoulli(1, 2))
			vs := []network.Var[bool]{root, network.Bind("second", root, even)}
			for range n {
				vs = append(vs, child(vs))
			}
			seen := network.Bind("seen", root, percent(50, 50)).Is(true)
			var beliefs *network.Beliefs
			if bytes := proptest.Allocated(func() { beliefs = proptest.Must(network.Infer(ctx, nodesOf(vs...), seen)) }); bytes > 10_000*n {
				t.Errorf("Infer allocated %d bytes for each variable", bytes/n)
			}
			proptest.Equal(t, vs[n].Belief(beliefs), query(vs[n], seen))
		})
	}
}

// From one end of the chain, the weights that are held at once would be past the budget.
func TestALongChainIsSummedByHalves(t *testing.T) {
	tier.Slow(t)
	capped.Within(t, 1<<30, func() {
		days, facts := weather(40_000)
		proptest.Must(network.NewSampler(ctx, nil, facts...))
		checkChance(t, days[7].Chance(proptest.Must(network.Estimate(ctx, nil, facts...)), true), query(days[7], facts...).Prob(true))
	})
}

func TestNoRecursionFollowsAChain(t *testing.T) {
	capped.Run(t, modest, func() {
		debug.SetMaxStack(64 << 10)
		first := network.New("first", discrete.Bernoulli(1, 3))
		last := first
		for range 2000 {
			last = network.Bind("copy", last, discrete.Certain)
		}
		for _, err := range askAll(ctx, first, last.Score(discrete.Bernoulli(1, 4).Prob)) {
			proptest.Equal(t, err, nil)
		}
	})
}

func TestAChainOfAMillion(t *testing.T) {
	capped.Slow(t, capped.Limit, func() {
		if bits.UintSize == 32 {
			t.Skip("the variables alone are past the budget")
		}
		vs := coins(1, discrete.Bernoulli(1, 3))
		for i := range 1_000_000 {
			vs = append(vs, network.Bind("copy", vs[i], discrete.Certain))
		}
		beliefs := proptest.Must(network.Infer(ctx, nil, vs[len(vs)-1].Score(discrete.Bernoulli(1, 4).Prob)))
		proptest.Equal(t, vs[777].Belief(beliefs).Prob(true), big.NewRat(1, 7))
	})
}

func TestASmallBudgetRefusesWhatWouldPassIt(t *testing.T) {
	tier.Slow(t)
	capped.Within(t, 64<<20, func() {
		days, facts := weather(5000)
		_, err := network.Infer(ctx, nil, facts...)
		proptest.Fails(t, err, discrete.ErrTooLarge, "the tables need about", "GOMEMLIMIT", "Estimate")
		proptest.Must(network.Estimate(ctx, nil, facts...))

		for range 14_000 {
			days = append(days, network.Bind("rain", days[len(days)-1], percent(71, 30)))
		}
		_, err = network.Infer(ctx, nodesOf(days[len(days)-1]))
		proptest.Fails(t, err, discrete.ErrTooLarge, "weights of the answers", "GOMEMLIMIT", "Estimate")
		for _, err := range askAll(ctx, days[0], append(facts, days[len(days)-1].Is(true))...) {
			proptest.Fails(t, err, discrete.ErrTooLarge, "24001 variables and 5001 facts", "GOMEMLIMIT")
		}
	})
}

// Each grid is answered or refused, but the process never passes the budget.
func TestGridsAroundTheBudget(t *testing.T) {
	tier.Slow(t)
	capped.Within(t, 512<<20, func() {
		answered := 0
		for _, n := range []int{15, 17, 21} {
			cells := grid(n)
			for _, err := range askAll(ctx, cells[0], cells[n*n-1].Is(true)) {
				if err == nil {
					answered++
					continue
				}
				proptest.Fails(t, err, discrete.ErrTooLarge, "GOMEMLIMIT")
			}
		}
		if answered < 3 || answered > 12 {
			t.Errorf("%d of 15 questions were answered, so the sizes no longer straddle the budget", answered)
		}
	})
}

func TestRunawayLaws(t *testing.T) {
	flips := coins(60, discrete.Bernoulli(1, 2))
	sizes := network.New("size", discrete.Between(1, 100_000))
	for name, define := range map[string]func(){
		"states that never merge": func() {
			network.Fold("all", int64(0), flips, func(s int64, x bool) int64 { return 2*s + int64(count(0, x)) })
		},
		"large states": func() {
			network.Fold("all", [200]int64{}, flips, func(s [200]int64, x bool) [200]int64 { return [200]int64{2*s[0] + int64(count(0, x))} })
		},
		"long rows": func() {
			network.Bind("b", sizes, func(n int) discrete.Discrete[int] { return discrete.Between(0, n) })
		},
		"long weights": func() {
			network.Bind("b", sizes, func(n int) discrete.Discrete[int] { return discrete.Binomial(n, discrete.Bernoulli(3, 10)) })
		},
		"long values": func() {
			network.Bind("b", sizes, func(n int) discrete.Discrete[string] { return discrete.Certain(strings.Repeat("x", n)) })
		},
	} {
		refused := func(t *testing.T) func() {
			return func() { proptest.Panics(t, define, discrete.ErrTooLarge, "GOMEMLIMIT") }
		}
		t.Run(name, func(t *testing.T) { capped.Slow(t, capped.Limit, refused(t)) })
		t.Run(name+" in 512 MiB", func(t *testing.T) {
			tier.Slow(t)
			capped.Within(t, 512<<20, refused(t))
		})
	}
}
