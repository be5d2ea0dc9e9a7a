//go:build full

package docs_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/continuous"
	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/sampling"
)

// Each test here follows a row of names.md, and compares the result with what the
// other library's definition gives, worked out by hand.

type ints = discrete.Discrete[int]

var d2, d3, d4, d6 = dice.D(2), dice.D(3), dice.D(4), dice.D(6)

// counted returns the outcomes from least upwards, with the given weights.
func counted(least int, ws ...int) ints {
	return discrete.Weighted(discrete.Between(least, least+len(ws)-1).Support(), ws...)
}

func is(n int) func(int) bool    { return func(m int) bool { return m == n } }
func isNot(n int) func(int) bool { return func(m int) bool { return m != n } }

func chance(t *testing.T, got *big.Rat, want string) {
	t.Helper()
	proptest.Equal(t, got.RatString(), want)
}

func near(t *testing.T, got, want float64) {
	t.Helper()
	proptest.Equal(t, got, want, cmpopts.EquateApprox(0, 1e-9))
}

// drawn returns the distinct results of a hundred draws.
func drawn(draw func(rand.Source) int) []int {
	src, seen := rand.NewPCG(1, 2), make([]int, 100)
	for i := range seen {
		seen[i] = draw(src)
	}
	slices.Sort(seen)
	return slices.Compact(seen)
}

// unlessPast3 adds a d2, and rejects a total past 3.
func unlessPast3(total int) ints {
	return bind.Bind(d2, func(face int) ints {
		if total+face > 3 {
			return discrete.Impossible[int]()
		}
		return discrete.Certain(total + face)
	})
}

func TestNamesFromIcepool(t *testing.T) {
	t.Run("Die", func(t *testing.T) {
		proptest.Equal(t, d6, discrete.Uniform(1, 2, 3, 4, 5, 6))
		proptest.Equal(t, proptest.Must(discrete.FromMap(map[int]int{1: 2, 2: 3})), counted(1, 2, 3))
	})
	t.Run("arithmetic", func(t *testing.T) {
		proptest.Equal(t, discrete.Sum(d2, d3), counted(2, 1, 2, 2, 1))
		proptest.Equal(t, discrete.Sub(d2, d3), counted(-2, 1, 2, 2, 1))
		proptest.Equal(t, discrete.Shift(d2, 1), counted(2, 1, 1))
		proptest.Equal(t, discrete.SumN(3, d2), counted(3, 1, 3, 3, 1))
		proptest.Equal(t, bind.Bind(d2, func(n int) ints { return discrete.SumN(n, d2) }), counted(1, 2, 3, 2, 1))
		proptest.Equal(t, bind.Map2(d2, d2, func(a, b int) int { return a * b }), counted(1, 1, 2, 0, 1))
		chance(t, bind.Map2(d6, d6, func(a, b int) bool { return a > b }).Prob(true), "5/12")
	})
	t.Run("map", func(t *testing.T) {
		proptest.Equal(t, bind.Map(d3, func(n int) int { return n / 2 }), counted(0, 1, 2))
		proptest.Equal(t, bind.Bind(d2, dice.D), counted(1, 3, 1))
	})
	t.Run("repeat", func(t *testing.T) {
		upTo2 := func(total int) ints {
			if total >= 2 {
				return discrete.Certain(total)
			}
			return discrete.Shift(d2, total)
		}
		proptest.Equal(t, bind.Iterate(discrete.Certain(0), 2, upTo2), counted(2, 3, 1))
		settled := func(total int) bool { return upTo2(total).Equal(discrete.Certain(total)) }
		proptest.Equal(t, proptest.Must(bind.Until(t.Context(), discrete.Certain(0), upTo2, settled)).Final, counted(2, 3, 1))
	})
	t.Run("Reroll", func(t *testing.T) {
		proptest.Equal(t, unlessPast3(2).Normalize(), discrete.Certain(3))
	})
	t.Run("Reroll under a repeat", func(t *testing.T) {
		// A first roll of 2 keeps its chance of 1/2, and then leads to 3.
		step := func(total int) ints { return unlessPast3(total).Normalize() }
		proptest.Equal(t, bind.Iterate(discrete.Certain(0), 2, step), counted(2, 1, 3))
	})
	t.Run("Restart under a repeat", func(t *testing.T) {
		// The rolls 1 1, 1 2 and 2 1 are left, and are equally likely.
		proptest.Equal(t, bind.Iterate(discrete.Certain(0), 2, unlessPast3).Normalize(), counted(2, 1, 2))
	})
	t.Run("reroll([1])", func(t *testing.T) {
		proptest.Equal(t, dice.Reroll(d4, 1, is(1)), counted(1, 1, 5, 5, 5))
		proptest.Equal(t, d4.Given(isNot(1)), counted(2, 1, 1, 1))
	})
	t.Run("filter([4])", func(t *testing.T) {
		proptest.Equal(t, dice.Reroll(d4, 1, isNot(4)), counted(1, 3, 3, 3, 7))
		proptest.Equal(t, d4.Given(is(4)), discrete.Certain(4))
	})
	t.Run("explode", func(t *testing.T) {
		proptest.Equal(t, dice.Explode(d2, 2, is(2)), counted(1, 4, 0, 2, 0, 1, 1))
	})
	t.Run("pools", func(t *testing.T) {
		proptest.Equal(t, dice.Highest(dice.Roll(3, d2), 2), counted(2, 1, 3, 4))
		proptest.Equal(t, dice.Lowest(dice.Mixed(d2, d3), 1), counted(1, 2, 1))
		proptest.Equal(t, dice.Highest(dice.Deal([]int{1, 1, 2}, 2), 2), counted(2, 1, 2))
		proptest.Equal(t, dice.Drop(dice.Roll(5, d2), 1, 1), counted(3, 6, 10, 10, 6))
		proptest.Equal(t, dice.ByRank(dice.Roll(3, d2), -1, 0, 1), counted(0, 1, 3))
	})
	t.Run("evaluators", func(t *testing.T) {
		largest := func(most, _, count int) int { return max(most, count) }
		proptest.Equal(t, dice.Evaluate(dice.Roll(2, d6), dice.Ascending, 0, largest), counted(1, 5, 1))
		one := dice.Roll(1, d6)
		shared := func(n, _, inA, inB int) int { return n + min(inA, inB) }
		proptest.Equal(t, dice.Versus(one, one, dice.Ascending, 0, shared), counted(0, 5, 1))
		inAll := func(n, _ int, counts []int) int { return n + slices.Min(counts) }
		proptest.Equal(t, dice.EvaluateGroup(dice.Together(one, one, one), dice.Ascending, 0, inAll), counted(0, 35, 1))
		proptest.Equal(t, dice.EvaluateGroup(dice.Hands([]int{1, 1, 2, 2}, 1, 1), dice.Ascending, 0, inAll), counted(0, 2, 1))
	})
	t.Run("questions", func(t *testing.T) {
		d := discrete.Weighted([]int{2, 1}, 6, 2)
		proptest.Equal(t, d.Support(), []int{2, 1})
		proptest.Equal(t, []*big.Int{d.Weight(2), d.Total()}, []*big.Int{big.NewInt(3), big.NewInt(4)})
		chance(t, d.Prob(2), "3/4")
		chance(t, discrete.AtLeast(d6, 5), "1/3")
		chance(t, discrete.AtMost(d6, 5), "5/6")
		proptest.Equal(t, drawn(func(src rand.Source) int { return sampling.Pick(src, d) }), []int{1, 2})
	})
}

func TestNamesFromLINQ(t *testing.T) {
	// from a in d2 from b in d(a) select a+b
	add := func(a, b int) int { return a + b }
	want := counted(2, 2, 1, 1)
	proptest.Equal(t, bind.SelectMany(d2, dice.D, add), want)
	proptest.Equal(t, bind.Bind(d2, func(a int) ints { return bind.Map(dice.D(a), func(b int) int { return a + b }) }), want)
	proptest.Equal(t, bind.Bind(want, discrete.Certain), want)
	proptest.Equal(t, bind.Joint(d2, dice.D).Len(), 3)

	// … where b == 1, which halves the weight of a == 2
	where := proptest.Must(bind.Do(func(p *bind.Path) int {
		a := bind.Draw(p, d2)
		b := bind.Draw(p, dice.D(a))
		p.Observe(b == 1)
		return a + b
	}))
	proptest.Equal(t, where.Normalize(), counted(2, 2, 1))
	proptest.Equal(t, bind.SelectMany(d2, func(a int) ints { return dice.D(a).Observe(is(1)) }, add), where)
	proptest.Equal(t, d2.Observe(is(3)), discrete.Impossible[int]())

	addDie := func(total, sides int) ints { return discrete.Shift(dice.D(sides), total) }
	proptest.Equal(t, bind.Fold(discrete.Certain(0), []int{2, 3}, addDie), counted(2, 1, 2, 2, 1))
}

func TestNamesFromJulia(t *testing.T) {
	coin, skewed := discrete.BernoulliFloat(0.25), counted(1, 1, 3)
	t.Run("discrete", func(t *testing.T) {
		proptest.Equal(t, proptest.Must(discrete.FromFloats([]int{1, 2}, []float64{0.25, 0.75})), skewed)
		proptest.Equal(t, proptest.Must(discrete.FromRats([]int{1, 2}, []*big.Rat{big.NewRat(1, 4), big.NewRat(3, 4)})), skewed)
		proptest.Equal(t, discrete.Between(2, 2), discrete.Certain(2))
		proptest.Equal(t, discrete.Binomial(2, coin), counted(0, 9, 6, 1))
		const s, f, n = 2, 3, 2
		proptest.Equal(t, discrete.Hypergeometric(s+f, s, n), counted(0, 3, 6, 1))
		proptest.Equal(t, discrete.Sum(discrete.Binomial(1, coin), discrete.Binomial(1, discrete.BernoulliFloat(0.5))), counted(0, 3, 4, 1))
		proptest.Equal(t, bind.Bind(skewed, dice.D), counted(1, 5, 3))
		proptest.Equal(t, d6.Given(func(n int) bool { return 2 <= n && n <= 3 }), counted(2, 1, 1))
		chance(t, bind.Map2(d2, skewed, func(a, b int) [2]int { return [2]int{a, b} }).Prob([2]int{1, 2}), "3/8")
	})
	t.Run("questions", func(t *testing.T) {
		near(t, skewed.ProbFloat(1), 0.25)
		near(t, skewed.LogProb(1), -2*math.Ln2)
		chance(t, discrete.AtMost(skewed, 1), "1/4")
		chance(t, skewed.ProbOf(func(n int) bool { return n > 1 }), "3/4")
		chance(t, discrete.AtLeast(skewed, 1), "1")
		proptest.Equal(t, discrete.Quantile(skewed, big.NewRat(1, 4)), 1)
		chance(t, discrete.Mean(skewed), "7/4")
		chance(t, discrete.Variance(skewed), "3/16")
		proptest.Equal(t, skewed.Modes(), []int{2})
		near(t, d6.Entropy()*math.Ln2, math.Log(6))
		near(t, discrete.KL(d2, d6)*math.Ln2, math.Log(3))
	})
	t.Run("rand", func(t *testing.T) {
		alias := func(d ints) *sampling.Alias[int] { return proptest.Must(sampling.NewAlias(d)) }
		proptest.Equal(t, drawn(alias(d3).Sample), []int{1, 2, 3})
		mixture := sampling.Bind(alias(d2), func(n int) *sampling.Alias[int] { return alias(discrete.Shift(d2, 10*n)) })
		proptest.Equal(t, drawn(mixture.Sample), []int{11, 12, 21, 22})
		proptest.Equal(t, drawn(func(src rand.Source) int { return int(continuous.NewUniform(3, 5).Sample(src)) }), []int{3, 4})
	})
	t.Run("continuous", func(t *testing.T) {
		const theta = 4.0
		normal, uniform, exponential := continuous.NewNormal(1, 3), continuous.NewUniform(1, 5), continuous.NewExponential(1/theta)
		near(t, normal.Variance(), 9)
		near(t, uniform.CDF(2), 0.25)
		near(t, continuous.NewCauchy(1, 3).Quantile(0.75), 4)
		near(t, exponential.Mean(), theta)
		near(t, proptest.Must(continuous.FromDensity(exponential, 0, theta)).CDF(theta/2), math.Expm1(-0.5)/math.Expm1(-1))
		product := continuous.Product{continuous.Weight(uniform, 1), continuous.Weight(exponential, 1)}
		near(t, product.LogProb([]float64{2, theta}), -math.Log(4*theta)-1)
	})
}
