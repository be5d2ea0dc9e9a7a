package bind_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

var (
	coin     = discrete.Bernoulli(1, 2)
	d6       = discrete.Between(1, 6)
	observed = oracle.Observed(oracle.Small)
	kernels  = oracle.Kernel(observed)
)

func even(n int) bool { return n%2 == 0 }

func TestCompositionAgreesWithTheModel(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		d, e, k := observed.Draw(t, "d"), observed.Draw(t, "e"), kernels.Draw(t, "k")
		m := oracle.Of(d)
		half, times := func(a int) int { return a / 2 }, func(a, b int) int { return a * b }
		oracle.Agrees(t, bind.Bind(d, k.At), oracle.Bind(m, k.Measure))
		oracle.Agrees(t, bind.Map(d, half), oracle.Map(m, half))
		oracle.Agrees(t, bind.Map2(d, e, times), oracle.Map2(m, oracle.Of(e), times))

		type pair = discrete.Pair[int, int]
		joint := oracle.Bind(m, func(a int) oracle.Measure[pair] {
			return oracle.Map(k.Measure(a), func(b int) pair { return pair{First: a, Second: b} })
		})
		oracle.Agrees(t, bind.Joint(d, k.At), joint)
		oracle.Agrees(t, bind.SelectMany(d, k.At, times), oracle.Map(joint, func(p pair) int { return p.First * p.Second }))
	})
}

func TestStepsAgreeWithTheModel(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		d, k, xs := observed.Draw(t, "d"), kernels.Draw(t, "k"), rapid.SliceOfN(oracle.Small, 0, 3).Draw(t, "xs")
		folded, iterated := oracle.Of(d), oracle.Of(d)
		for _, x := range xs {
			folded = oracle.Bind(folded, func(s int) oracle.Measure[int] { return k.Measure(s + x) })
			iterated = oracle.Bind(iterated, k.Measure)
		}
		oracle.Agrees(t, bind.Fold(d, xs, func(s, x int) discrete.Discrete[int] { return k.At(s + x) }), folded)
		oracle.Agrees(t, bind.Iterate(d, len(xs), k.At), iterated)
	})
}

func TestFactorsThatCancelDoNotPileUp(t *testing.T) {
	long, _ := discrete.FromBigInts([]int{0, 1}, []*big.Int{big.NewInt(1), proptest.Pow2(1000)})
	bytes := proptest.Allocated(func() {
		proptest.Equal(t, bind.Iterate(d6, 2000, func(int) discrete.Discrete[int] { return long }), long)
	})
	if bytes > 2000*20_000 {
		t.Errorf("took %d bytes", bytes)
	}
}

func TestFunctorAndMonadLaws(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		d, f, g, a := observed.Draw(t, "d"), kernels.Draw(t, "f"), kernels.Draw(t, "g"), oracle.Small.Draw(t, "a")
		square := func(n int) int { return n * n }
		proptest.Equal(t, bind.Map(d, func(n int) int { return n }), d)
		proptest.Equal(t, bind.Map(bind.Map(d, square), even), bind.Map(d, func(n int) bool { return even(square(n)) }))

		proptest.Equal(t, bind.Bind(discrete.Certain(a), f.At), f.At(a))
		proptest.Equal(t, bind.Bind(d, discrete.Certain), d)
		left := bind.Bind(bind.Bind(d, f.At), g.At)
		right := bind.Bind(d, func(a int) discrete.Discrete[int] { return bind.Bind(f.At(a), g.At) })
		proptest.Equal(t, left, right)
		proptest.Equal(t, left.Support(), right.Support())
	})
}

func TestBindVisitsAndListsInOrder(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		d, k := observed.Draw(t, "d"), kernels.Draw(t, "k")
		var asked, order []int
		got := bind.Bind(d, func(a int) discrete.Discrete[int] {
			asked = append(asked, a)
			for _, b := range k.At(a).Support() {
				if !slices.Contains(order, b) {
					order = append(order, b)
				}
			}
			return k.At(a)
		})
		proptest.Equal(t, asked, d.Support())
		proptest.Equal(t, got.Support(), order)
	})
}

// Small totals that differ are summed in batches, which end as their LCM fills a word.
func TestManySmallTotals(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		bits := rapid.IntRange(2, 30).Draw(t, "bits")
		ws := rapid.SliceOfN(rapid.IntRange(1<<(bits-1), 1<<bits), 20, 40).Draw(t, "ws")
		prior := discrete.Weighted(discrete.Between(1, len(ws)).Support(), ws...)
		branch := func(a int) discrete.Discrete[int] { return discrete.Weighted([]int{a % 3, a % 5, a}, ws[a-1], a, 1) }
		oracle.Agrees(t, bind.Bind(prior, branch), oracle.Bind(oracle.Of(prior), func(a int) oracle.Measure[int] { return oracle.Of(branch(a)) }))
	})
}

// Past 4,096 branches or 65,536 edges, Bind merges in rounds whose LCM may grow.
func TestMemoryDoesNotGrowWithTheEdges(t *testing.T) {
	wide := discrete.Between(1, 2000)
	if bytes := proptest.Allocated(func() { bind.Map2(wide, wide, func(a, b int) int { return a + b }) }); bytes > 4e6 {
		t.Errorf("4,000,000 edges took %d bytes", bytes)
	}
}

func TestMapKeepsARareOutcome(t *testing.T) {
	d := bind.Map(discrete.Weighted([]int{1, 2}, 1, 1e8), even)
	proptest.Equal(t, d.ShowWeights(), "false:1\ntrue:100000000")
}

func TestMisuse(t *testing.T) {
	var zero discrete.Discrete[int]
	missing := func(a int) discrete.Discrete[int] { return map[int]discrete.Discrete[int]{1: d6}[a] }
	first := func(a, _ int) int { return a }
	for _, c := range []struct {
		call     func()
		op, says string
	}{
		{func() { bind.Bind(d6, missing) }, "Bind", "the branch for 2 is the zero Discrete"},
		{func() { bind.Joint(d6, missing) }, "Joint", "branch for 2"},
		{func() { bind.SelectMany(d6, missing, first) }, "SelectMany", "branch for 2"},
		{func() { bind.Iterate(d6, 1, missing) }, "Iterate", "the step from 2"},
		{func() { bind.Observe(d6, missing, 1) }, "Observe", "branch for 2"},
		{func() { bind.Bind(zero, missing) }, "Bind", "prior is the zero"},
		{func() { bind.Map(zero, even) }, "Map", "zero"},
		{func() { bind.Map2(discrete.Impossible[int](), zero, first) }, "Map2", "b is the zero"},
		{func() { bind.Fold(zero, nil, func(int, int) discrete.Discrete[int] { return d6 }) }, "Fold", "start"},
		{func() { bind.Iterate(zero, 0, missing) }, "Iterate", "start"},
		{func() { bind.Observe(zero, missing) }, "Observe", "prior"},
		{func() { bind.Iterate(d6, -1, missing) }, "Iterate", "-1"},
		{func() { bind.ObserveN(d6, missing, 1, -2) }, "ObserveN", "-2"},
		{func() { bind.Bind[int, int](d6, nil) }, "Bind", "nil"},
		{func() { bind.Observe(d6, nil, 1) }, "Observe", "nil"},
		{func() { bind.Map(d6, func(int) float64 { return math.NaN() }) }, "Map", "NaN"},
		{func() { bind.Map2(d6, d6, func(a, b int) any { return []int{a, b} }) }, "Map2", "[1 1]"},
		{func() { bind.ObserveN(discrete.Certain(1.0), discrete.Certain, math.NaN(), 1) }, "ObserveN", "NaN"},
		{func() { bind.Score(d6, func(n int) *big.Rat { return big.NewRat(int64(n), 4) }) }, "Score", "chance(5) is 5/4"},
		{func() { bind.Score(d6, func(int) *big.Rat { return nil }) }, "Score", "nil"},
	} {
		proptest.Panics(t, c.call, discrete.ErrInvalid, "bind."+c.op+":", c.says)
	}
}

func TestTooLargeIsRefusedEarly(t *testing.T) {
	wide := discrete.Between(1, 1<<14)
	huge, _ := discrete.FromBigInts([]int{0, 1}, []*big.Int{big.NewInt(1), proptest.Pow2(1 << 22)})
	flip := func(n int) discrete.Discrete[bool] { return discrete.Bernoulli(n, 700) }
	for op, call := range map[string]func(){
		"Joint":    func() { bind.Joint(wide, func(int) discrete.Discrete[int] { return wide }) },
		"Bind":     func() { bind.Bind(huge, func(int) discrete.Discrete[int] { return wide }) },
		"ObserveN": func() { bind.ObserveN(d6, flip, true, math.MaxInt) },
	} {
		if bytes := proptest.Allocated(func() { proptest.Panics(t, call, discrete.ErrTooLarge, "bind."+op) }); bytes > 16<<20 {
			t.Errorf("%s took %d bytes", op, bytes)
		}
	}
}

func TestACallbacksPanicPassesThrough(t *testing.T) {
	fail := func(int) discrete.Discrete[int] { panic("mine") }
	for _, call := range []func(){
		func() { bind.Bind(d6, fail) },
		func() { bind.Map(d6, func(n int) int { return fail(n).Len() }) },
		func() { bind.Map2(d6, d6, func(n, _ int) int { return fail(n).Len() }) },
		func() { _, _ = bind.Posterior(d6, fail, 1) },
		func() { _, _ = bind.Do(func(p *bind.Path) int { return fail(bind.Draw(p, d6)).Len() }) },
		func() { _, _ = bind.Until(t.Context(), d6, fail, even) },
	} {
		proptest.Equal(t, proptest.Recovered(call), "mine")
	}
}

func TestMapOfManyOutcomesAgreesWithTheModel(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		n := rapid.SampledFrom([]int{15, 16, 17, 40, 1100}).Draw(t, "n")
		d := discrete.Sum(discrete.Between(0, n-3), discrete.Uniform(0, 1, 1, 2, 3).Observe(func(k int) bool { return k < 3 }))
		classes := rapid.SampledFrom([]int{1, n / 2, n - 1, n}).Draw(t, "classes")
		f := func(v int) int { return -(v % classes) }
		got := bind.Map(d, f)
		proptest.Equal(t, got.Equal(bind.Bind(d, func(v int) discrete.Discrete[int] { return discrete.Certain(f(v)) })), true)
		proptest.Equal(t, got.Support()[got.Len()-1], 1-classes)
	})
}
