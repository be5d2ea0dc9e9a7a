package discrete_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

var (
	coin = discrete.Bernoulli(1, 2)
	d6   = discrete.Between(1, 6)
	ab   = []string{"a", "b"}
)

func even(n int) bool { return n%2 == 0 }

func TestConstructorsAreCanonical(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 40).Draw(t, "n")
		vs := rapid.SliceOfN(rapid.IntRange(0, n), n, n).Draw(t, "vs")
		ws := rapid.SliceOfN(rapid.OneOf(rapid.Just(new(big.Int)), gen.Weight()), n, n).Draw(t, "ws")
		ws[n-1] = gen.Weight().Draw(t, "last")
		num, den := gen.Weight().Draw(t, "num"), gen.Weight().Draw(t, "den")

		want := oracle.Measure[int]{}
		var order []int
		var scaled []*big.Int
		var fractions []*big.Rat
		for i, w := range ws {
			if want.Add(vs[i], new(big.Rat).SetInt(w)); w.Sign() > 0 && !slices.Contains(order, vs[i]) {
				order = append(order, vs[i])
			}
			scaled = append(scaled, new(big.Int).Mul(w, num))
			fractions = append(fractions, new(big.Rat).SetFrac(scaled[i], den))
		}
		d := proptest.Must(discrete.FromBigInts(vs, ws))
		oracle.Agrees(t, d, want.Normalize())
		proptest.Equal(t, d.Support(), order)
		proptest.Equal(t, proptest.Must(discrete.FromBigInts(vs, scaled)), d)
		proptest.Equal(t, proptest.Must(discrete.FromRats(vs, fractions)), d)

		sum := new(big.Rat)
		for _, p := range d.All() {
			sum.Add(sum, p)
		}
		proptest.Equal(t, sum, big.NewRat(1, 1))
	})
}

func TestFromCountsOnBothSidesOfAWord(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		count := rapid.OneOf(rapid.Uint64Min(1), rapid.SampledFrom([]uint64{1 << 31, 1 << 32, 1 << 63, math.MaxUint64}))
		ws := rapid.SliceOfN(count, 1, 6).Draw(t, "ws")
		vs := rapid.SliceOfN(oracle.Small, len(ws), len(ws)).Draw(t, "vs")
		want := oracle.Measure[int]{}
		for i, w := range ws {
			want.Add(vs[i], new(big.Rat).SetUint64(w))
		}
		oracle.Agrees(t, proptest.Must(discrete.FromCounts(vs, ws)), want.Normalize())
	})
}

func TestKnownWeights(t *testing.T) {
	for want, d := range map[string]discrete.Discrete[string]{
		"a:9223372036854775808\nb:1":  proptest.Must(discrete.FromCounts(ab, []uint64{1 << 63, 1})),
		"a:2\nb:18446744073709551615": proptest.Must(discrete.FromCounts(ab, []uint64{2, math.MaxUint64})),
		"a:1\nb:1":                    proptest.Must(discrete.FromCounts(ab, []uint32{1 << 31, 1 << 31})),
		"a:1\nb:9":                    proptest.Must(discrete.FromFloats(ab, []float64{0.001, 0.009})),
		"b:1":                         proptest.Must(discrete.FromFloats(ab, []float64{math.Copysign(0, -1), 5e-324})),
		"a:2\nb:1\nc:3":               proptest.Must(discrete.FromMap(map[string]int8{"c": 120, "z": 0, "a": 80, "b": 40})),
		"b:2\na:1":                    proptest.Must(discrete.FromSamples(slices.Values([]string{"b", "a", "b"}))),
		"b:1\na:2":                    discrete.Uniform("b", "a", "a", "a", "a", "b"),
		"a:1":                         discrete.Certain("a"),
	} {
		proptest.Equal(t, d.ShowWeights(), want)
	}
	proptest.Equal(t, discrete.Bernoulli(2, 6).ShowWeights(), "true:1\nfalse:2")
	proptest.Equal(t, discrete.BernoulliRat(big.NewRat(1, 3)), discrete.Bernoulli(1, 3))
	proptest.Equal(t, discrete.BernoulliRat(new(big.Rat)), discrete.Certain(false))
	proptest.Equal(t, discrete.Bernoulli(5, 5), discrete.Certain(true))
	proptest.Equal(t, discrete.Between(math.MaxInt-1, math.MaxInt).Support(), []int{math.MaxInt - 1, math.MaxInt})
}

func TestMergingKeepsTheFirst(t *testing.T) {
	proptest.Equal(t, discrete.Uniform(math.Copysign(0, -1), 0).String(), "{-0: 1}")
}

func TestHypergeometric(t *testing.T) {
	choose := func(n, k int) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Binomial(int64(n), int64(k))) }
	proptest.Check(t, func(t *rapid.T) {
		population := rapid.IntRange(0, 200).Draw(t, "population")
		marked, draws := rapid.IntRange(0, population).Draw(t, "marked"), rapid.IntRange(0, population).Draw(t, "draws")
		want := oracle.Measure[int]{}
		for k := range draws + 1 {
			want.Add(k, new(big.Rat).Mul(choose(marked, k), choose(population-marked, draws-k)))
		}
		got := discrete.Hypergeometric(population, marked, draws)
		oracle.Agrees(t, got, want.Normalize())
		proptest.Equal(t, slices.IsSorted(got.Support()), true)
	})
	// Few outcomes are quick, however large the counts.
	proptest.Equal(t, discrete.Mean(discrete.Hypergeometric(2e9, 3, 1e9)), big.NewRat(3, 2))
	proptest.Equal(t, discrete.Hypergeometric(2e9, 1e9, 2e9-1), discrete.Between(1e9-1, 1e9))
}

func TestASmallDistributionAllocatesOnlyItsOutcomesAndItsBody(t *testing.T) {
	var kept discrete.Discrete[int]
	proptest.Equal(t, testing.AllocsPerRun(10, func() { kept = discrete.Weighted([]int{1, 2, 3}, 4, 6, 8) }), 2)
	proptest.Equal(t, kept.Total(), big.NewInt(9))
}

func TestNothingAliasesTheInside(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		ws := rapid.SliceOfN(gen.Weight(), 2, 20).Draw(t, "ws")
		vs := discrete.Between(0, len(ws)-1).Support()
		d := proptest.Must(discrete.FromBigInts(vs, ws))
		observed := d.Observe(even)
		want, wantObserved := oracle.Of(d), oracle.Of(observed)

		spoil := func(n *big.Int) { clear(n.Bits()) }
		spoilRat := func(r *big.Rat) { spoil(r.Num()); spoil(r.Denom()) }
		clear(vs)
		for _, w := range ws {
			spoil(w)
		}
		for _, d := range []discrete.Discrete[int]{d, observed} {
			clear(d.Support())
			clear(d.Modes())
			spoil(d.Total())
			spoil(d.Weight(0))
			spoilRat(d.Evidence())
			spoilRat(d.Prob(0))
			spoilRat(d.ProbOf(even))
			for _, w := range d.Weights() {
				spoil(w)
			}
			for _, p := range d.All() {
				spoilRat(p)
			}
		}
		oracle.Agrees(t, d, want)
		oracle.Agrees(t, observed, wantObserved)
	})
}
