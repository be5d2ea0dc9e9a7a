package discrete_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

func half(n int) *big.Rat { return big.NewRat(int64(n), 2) }

func doubled(r *big.Rat) int { return int(new(big.Rat).Add(r, r).Num().Int64()) }

func Example_fractionsAsOutcomes() {
	mean := bind.Map2(discrete.Between(1, 2), discrete.Between(1, 2), func(a, b int) *big.Rat { return big.NewRat(int64(a+b), 2) })
	fmt.Println(mean, mean.Prob(big.NewRat(3, 2)))
	// Output: {1/1: 1/4, 3/2: 1/2, 2/1: 1/4} 1/2
}

// Every pointer here is fresh, so each call must look at the number behind it.
func TestNumbersBehaveAsTheIntegersThatTheyStandFor(t *testing.T) {
	wide := rapid.Map(rapid.SliceOfN(rapid.IntRange(-30, 30), 1, 70), func(vs []int) discrete.Discrete[int] { return discrete.Uniform(vs...) })
	proptest.Check(t, func(t *rapid.T) {
		d, k, v := wide.Draw(t, "d"), oracle.Kernel(wide).Draw(t, "k"), rapid.IntRange(-30, 30).Draw(t, "v")
		halves, step := bind.Map(d, half), func(r *big.Rat) discrete.Discrete[*big.Rat] { return bind.Map(k.At(doubled(r)), half) }
		same := func(got discrete.Discrete[*big.Rat], want discrete.Discrete[int]) {
			t.Helper()
			proptest.Equal(t, got.Len(), want.Len())
			proptest.Equal(t, bind.Map(got, doubled), want)
			proptest.Equal(t, got.Equal(bind.Map(want, half)), true)
		}
		same(bind.Map(d, func(n int) *big.Rat { return half(n / 3) }), bind.Map(d, func(n int) int { return n / 3 }))
		same(bind.Bind(halves, step), bind.Bind(d, k.At))
		same(bind.Iterate(halves, 3, step), bind.Iterate(d, 3, k.At))
		same(bind.Observe(halves, step, half(v), half(v)), bind.Observe(d, k.At, v, v))
		same(proptest.Must(bind.Do(func(p *bind.Path) *big.Rat { return half(doubled(bind.Draw(p, bind.Map(d, half))) / 2) })),
			bind.Map(d, func(n int) int { return n / 2 }))
		for range 10 { // enough to build an index
			proptest.Equal(t, halves.Prob(half(v)), d.Prob(v))
		}
		proptest.Equal(t, discrete.TotalVariation(halves, step(half(v))), discrete.TotalVariation(d, k.At(v)))
		proptest.Equal(t, discrete.KL(halves, step(half(v))), discrete.KL(d, k.At(v)))
		whole := func(n int) *big.Int { return big.NewInt(int64(n / 2)) }
		proptest.Equal(t, bind.Map(d, whole).Prob(whole(v)), d.ProbOf(func(n int) bool { return n/2 == v/2 }))
	})
}

func TestNumbersAsData(t *testing.T) {
	draws := []*big.Rat{half(3), half(1), half(3)}
	d := proptest.Must(discrete.FromSamples(slices.Values(draws)))
	proptest.Equal(t, d.ShowWeights(), "3/2:2\n1/2:1")
	proptest.Equal(t, strings.HasPrefix(d.Table(), "1/2"), true)
	proptest.Equal(t, discretetest.Fits(d, slices.Values([]*big.Rat{half(1), half(3)})), nil)
}

// Inside another value a number is an address, so an equal one is not found. Its chance is not 0.
func TestAQuestionAboutAnEqualNumberInsideIsRefused(t *testing.T) {
	type pair = discrete.Pair[*big.Rat, bool]
	type hidden struct {
		inside [1]any
		name   string
	}
	third := big.NewRat(1, 3)
	joint := func(p *big.Rat) discrete.Discrete[pair] {
		return bind.Joint(discrete.Uniform(p, half(1)), discrete.BernoulliRat)
	}
	d, twin := joint(third), pair{First: big.NewRat(2, 6), Second: true}
	proptest.Equal(t, d.Prob(pair{First: third, Second: true}), big.NewRat(1, 6))
	proptest.Equal(t, d.Prob(pair{First: big.NewRat(1, 4), Second: true}), new(big.Rat))
	proptest.Equal(t, d.Prob(pair{Second: true}), new(big.Rat))

	seven := discrete.Certain(hidden{[1]any{big.NewInt(7)}, "a"})
	proptest.Equal(t, seven.Prob(hidden{[1]any{big.NewInt(7)}, "b"}), new(big.Rat))
	proptest.Equal(t, seven.Prob(hidden{[1]any{big.NewRat(7, 1)}, "a"}), new(big.Rat))
	likelihood := func(int) discrete.Discrete[pair] { return d }
	for op, ask := range map[string]func(){
		"discrete.Prob":           func() { d.Prob(twin) },
		"discrete.Weight":         func() { seven.Weight(hidden{[1]any{big.NewInt(7)}, "a"}) },
		"discrete.LogProb":        func() { discrete.Uniform[any](1, third).LogProb(twin.First) },
		"discrete.TotalVariation": func() { discrete.TotalVariation(d, joint(twin.First)) },
		"discrete.KL":             func() { discrete.KL(d, joint(twin.First)) },
		"bind.Observe":            func() { bind.Observe(d6, likelihood, twin) },
		"bind.ObserveN":           func() { bind.ObserveN(d6, likelihood, twin, 2) },
		"discretetest.Prove": func() {
			panic(discretetest.Prove(discrete.Certain(twin), func(*bind.Path) pair { return d.Support()[0] }))
		},
		"discretetest.Fits": func() { panic(discretetest.Fits(d, slices.Values([]pair{twin}))) },
	} {
		proptest.Panics(t, ask, discrete.ErrInvalid, op+":", "address")
	}
}

func TestManyMissesLookForEqualNumbersOnlyOnce(t *testing.T) {
	const n = 1000
	type boxed struct{ p *big.Rat }
	from := func(least int) discrete.Discrete[boxed] {
		return bind.Map(discrete.Between(least, least+n-1), func(i int) boxed { return boxed{half(i)} })
	}
	low, high := from(0), from(n)
	if bytes := proptest.Allocated(func() { proptest.Equal(t, discrete.TotalVariation(low, high), half(2)) }); bytes > 5000*n {
		t.Errorf("took %d bytes", bytes)
	}
	proptest.Panics(t, func() { high.Prob(boxed{half(n + 7)}) }, discrete.ErrInvalid, "address")
}
