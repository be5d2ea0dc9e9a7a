package discretetest

import (
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/sampling"
)

func draws(n int, draw func(*rand.Rand) int) iter.Seq[int] {
	return sampling.Draws(rand.NewPCG(1, 2), sampling.Func[int](func(src rand.Source) int { return draw(rand.New(src)) }), n)
}

func TestOfReachesEverySize(t *testing.T) {
	limbs := map[int]bool{}
	for seed := range 300 {
		d := Of(rapid.Int()).Example(seed)
		proptest.Equal(t, d.Evidence(), big.NewRat(1, 1))
		if d.Len() > 1 {
			limbs[min(3, (d.Total().BitLen()+63)/64)] = true
		}
	}
	proptest.Equal(t, limbs, map[int]bool{1: true, 2: true, 3: true})
}

func TestRightDrawsFit(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		d, n := Of(rapid.Int()).Draw(t, "d"), rapid.IntRange(1, 3000).Draw(t, "n")
		proptest.Equal(t, Fits(d, draws(n, func(r *rand.Rand) int { return sampling.Pick(r, d) })), nil)
	})
	for _, n := range []int{100, 100_000} {
		proptest.Equal(t, Fits(discrete.Between(0, 9999), draws(n, func(r *rand.Rand) int { return r.IntN(10_000) })), nil)
	}
}

// The counts that Fits refuses must together be rarer than it promises, and not by much.
func TestFalseAlarmRateOfACoinIsExactlyKnown(t *testing.T) {
	const n = 400
	for _, coin := range []discrete.Discrete[bool]{discrete.Bernoulli(1, 2), discrete.Bernoulli(1, 50)} {
		rate, _ := discrete.Binomial(n, coin).ProbOf(func(heads int) bool {
			return Fits(coin, slices.Values(append(slices.Repeat([]bool{true}, heads), make([]bool, n-heads)...))) != nil
		}).Float64()
		if rate > 1e-9 || rate < 1e-13 {
			t.Errorf("%v: false alarms have the chance %g", coin, rate)
		}
	}
}

func TestEachKindOfFaultIsCaught(t *testing.T) {
	rare := discrete.SumN(2000, discrete.Between(0, 1))
	for _, c := range []struct {
		want  discrete.Discrete[int]
		draws iter.Seq[int]
		says  string
	}{
		{discrete.Between(1, 6), slices.Values([]int{1, 0}), "index 1 is 0, which has probability 0"},
		{rare, slices.Values([]int{1000, 0}), "0 came 1 times in 2"},
		{discrete.Between(0, 5), draws(60_000, func(r *rand.Rand) int { return min(r.IntN(61)/10, 5) }), "5 came"},
		{discrete.Between(0, 39_999), draws(5000, func(r *rand.Rand) int { return r.IntN(1<<16) % 40_000 }), "as far as"},
		{discrete.Between(0, 999), draws(20_000, func(r *rand.Rand) int { return 2*r.IntN(500) + r.IntN(5)%2 }), "stray"},
	} {
		proptest.Fails(t, Fits(c.want, c.draws), ErrMisfit, "discretetest.Fits", c.says)
	}
}

func TestMisuse(t *testing.T) {
	one := discrete.Certain(1.0)
	proptest.Fails(t, Fits(one, slices.Values([]float64{})), discrete.ErrEmpty, "no draws")
	proptest.Fails(t, Fits(one, nil), discrete.ErrInvalid, "nil")
	proptest.Fails(t, Fits(one, slices.Values([]float64{math.NaN()})), discrete.ErrInvalid, "NaN")
	proptest.Fails(t, Fits(discrete.Impossible[int](), slices.Values([]int{1})), discrete.ErrEmpty, "want")
}

func TestLogRiseOnBothSidesOfStirling(t *testing.T) {
	for _, a := range []float64{0.01, 999, 1001, 1e12} {
		want := 0.0
		for j := range 500 {
			want += math.Log1p(float64(j) / a)
		}
		proptest.Equal(t, logRise(a, 500), want, cmpopts.EquateApprox(0, 1e-9))
	}
}

func TestAnErrorLetsTheIteratorFinish(t *testing.T) {
	for _, last := range []float64{7, math.NaN()} {
		finished := 0
		draws := func(yield func(float64) bool) {
			_ = yield(1) && yield(last) && yield(math.NaN())
			finished++
		}
		_, err := discrete.FromSamples(draws)
		proptest.Fails(t, err, discrete.ErrInvalid, "NaN")
		proptest.Equal(t, Fits(discrete.Certain(1.0), draws) != nil, true)
		proptest.Equal(t, finished, 2)
	}
}
