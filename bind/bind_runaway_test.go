//go:build full

package bind_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/capped"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

// history folds 40 flips into a state that keeps them all.
func history[S comparable](start S, flip discrete.Discrete[bool], note func(s S, i int, heads bool) S) func() {
	return func() {
		bind.Fold(discrete.Certain(start), discrete.Between(0, 39).Support(), func(s S, i int) discrete.Discrete[S] {
			return bind.Map(flip, func(heads bool) S { return note(s, i, heads) })
		})
	}
}

func withBit(mask uint64, i int, heads bool) uint64 {
	if heads {
		mask |= 1 << i
	}
	return mask
}

func double(s int) discrete.Discrete[int] { return discrete.Uniform(2*s, 2*s+1) }

// runaways gives each model the phrase that says what filled the memory.
var runaways = map[string]struct {
	model  func()
	phrase string
}{
	"a bitmask":              {history(0, coin, withBit), "keep less"},
	"with long weights":      {history(0, discrete.BernoulliFloat(1.0/3), withBit), "the weights"},
	"with very long weights": {history(0, discrete.BernoulliFloat(1e-300/3), withBit), "the weights"},
	"a wide state":           {history([4000]bool{}, coin, func(s [4000]bool, i int, heads bool) [4000]bool { s[i] = heads; return s }), "4000 bytes each"},
	"a long string": {history("", coin, func(s string, _ int, heads bool) string {
		return s + strings.Repeat(map[bool]string{true: "heads ", false: "tails "}[heads], 4)
	}), "keep less"},
	"strings beside a short one": {func() {
		bind.Bind(discrete.Between(1, 200_000), func(a int) discrete.Discrete[string] {
			return discrete.Uniform("", strconv.Itoa(a)+strings.Repeat("x", 4000))
		})
	}, "keep less"},
	"Map": {func() { bind.Map(discrete.Between(1, 1e6), func(a int) [100]int64 { return [100]int64{int64(a)} }) }, "800 bytes each"},
	"Joint": {func() {
		bind.Joint(discrete.Between(1, 200), func(int) discrete.Discrete[int] { return discrete.Binomial(3000, discrete.Bernoulli(3, 10)) })
	}, "the weights"},
	"Observe": {func() {
		bind.Observe(discrete.Between(1000, 21_000), func(n int) discrete.Discrete[int] { return discrete.Between(1, n) }, discrete.Between(1, 500).Support()...)
	}, "500 distinct observations"},
	"Map2": {func() { bind.Map2(d10000, d10000, func(a, b int) [2]int { return [2]int{a, b} }) }, "16 bytes each"},
	"Bind": {func() {
		bind.Bind(d10000, func(a int) discrete.Discrete[int] { return discrete.Between(a<<14, a<<14+9999) })
	}, "keep less"},
	"Iterate": {func() { bind.Iterate(discrete.Certain(1), 30, double) }, "keep less"},
	"Iterate with a wide state": {func() {
		bind.Iterate(discrete.Certain([48]int64{1}), 30, func(s [48]int64) discrete.Discrete[[48]int64] {
			return discrete.Uniform([48]int64{2 * s[0]}, [48]int64{2*s[0] + 1})
		})
	}, "384 bytes each"},
	"Within":   {func() { bind.Within(discrete.Certain(1), 30, double, is(0)) }, "keep less"},
	"Duration": {func() { bind.Duration(discrete.Certain(1), 30, double, is(0)) }, "use Within"},
	"Duration of retries": {func() {
		bind.Duration(d6, math.MaxInt, func(int) discrete.Discrete[int] { return d6 }, is(6))
	}, "use Within"},
	"Do": {func() {
		proptest.Must(bind.Do(func(p *bind.Path) [32]int32 { return [32]int32{int32(p.IntN(1<<12)<<12 + p.IntN(1<<12))} }))
	}, "128 bytes each"},
}

var d10000 = discrete.Between(1, 10_000)

func TestRunawayModelsAreRefusedWithinASetBudget(t *testing.T) {
	tier.Slow(t)
	for name, c := range runaways {
		t.Run(name, func(t *testing.T) {
			capped.Within(t, 128<<20, func() { proptest.Panics(t, c.model, discrete.ErrTooLarge, c.phrase, "128 MiB", "GOMEMLIMIT") })
		})
	}
}

func TestRunawayModelsAreRefusedByDefault(t *testing.T) {
	for _, name := range []string{"a bitmask", "with very long weights", "a wide state"} {
		t.Run(name, func(t *testing.T) {
			capped.Slow(t, capped.Limit, func() { proptest.Panics(t, runaways[name].model, discrete.ErrTooLarge, runaways[name].phrase) })
		})
	}
}

func TestAWalkThatWouldTakeYearsIsRefused(t *testing.T) {
	capped.Slow(t, 256<<20, func() {
		proptest.Panics(t, func() {
			bind.Iterate(discrete.Certain(0), 1e9, func(s int) discrete.Discrete[int] { return discrete.Uniform(s-1, s+1) })
		}, discrete.ErrTooLarge, "keep growing")
	})
}

func TestAStringThatOutcomesShareCountsOnce(t *testing.T) {
	type note struct {
		text string
		page int
	}
	capped.Within(t, 128<<20, func() {
		text := strings.Repeat("x", 4000)
		notes := bind.Bind(discrete.Between(1, 200), func(a int) discrete.Discrete[note] {
			return bind.Map(discrete.Between(1, 200), func(b int) note { return note{text, 200*a + b} })
		})
		proptest.Equal(t, proptest.Must(discrete.FromSamples(slices.Values(notes.Support()))).Len(), 200*200)
	})
}

func TestLargeModelsWithinTheLimits(t *testing.T) {
	for name, c := range map[string]struct {
		outcomes func() int
		want     int
	}{
		"81 million pairs": {func() int {
			return bind.Map2(discrete.Between(1, 9000), discrete.Between(1, 9000), func(a, b int) int { return a + b }).Len()
		}, 17_999},
		"22 coins": {func() int {
			return proptest.Must(bind.Do(func(p *bind.Path) (mask uint64) {
				for i := range 22 {
					mask = withBit(mask, i, bind.Draw(p, coin))
				}
				return mask
			})).Len()
		}, 1 << 22},
		"nine million outcomes": {func() int {
			return bind.Bind(discrete.Between(1, 3000), func(a int) discrete.Discrete[int] { return discrete.Between(3000*a, 3000*a+2999) }).Len()
		}, 9_000_000},
		"a million long weights": {func() int {
			flips := discrete.Binomial(1000, discrete.Bernoulli(3, 10))
			return bind.Bind(flips, func(a int) discrete.Discrete[int] { return discrete.Shift(flips, 2000*a) }).Len()
		}, 1001 * 1001},
		"pairs that are known to be distinct": {func() int {
			wide := bind.Map(discrete.Between(1, 4100), func(n int) int16 { return int16(n) })
			return bind.Joint(wide, func(int16) discrete.Discrete[int16] { return wide }).Len()
		}, 4100 * 4100},
		"few pairs with long weights": {func() int {
			return bind.Map2(discrete.Binomial(2000, discrete.Bernoulli(1, 3)), discrete.Between(1, 450), func(a, b int) int { return 1000*a + b }).Len()
		}, 2001 * 450},
		"a large input": {func() int {
			return bind.Bind(coin, func(bool) discrete.Discrete[int] { return discrete.Between(0, 1<<23) }).Len()
		}, 1<<23 + 1},
	} {
		t.Run(name, func(t *testing.T) {
			capped.Slow(t, capped.Limit, func() { proptest.Equal(t, c.outcomes(), c.want) })
		})
	}
}
