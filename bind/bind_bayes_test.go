package bind_test

import (
	"math"
	"math/big"
	"runtime/debug"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

var (
	threeValues = rapid.IntRange(0, 2)
	sensors     = oracle.Kernel(oracle.Observed(threeValues))
)

func is(want int) func(int) bool { return func(n int) bool { return n == want } }

func TestBayesRule(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		prior, k := observed.Draw(t, "prior"), sensors.Draw(t, "k")
		seen := rapid.SliceOfN(threeValues, 0, 5).Draw(t, "seen")
		want := oracle.Of(prior)
		for _, b := range seen {
			want = want.Score(func(a int) *big.Rat { return k.Measure(a).Observe(is(b)).Mass() })
		}
		oracle.Agrees(t, bind.Observe(prior, k.At, seen...), want)

		if posterior, err := bind.Posterior(prior, k.At, seen...); len(want) == 0 {
			proptest.Fails(t, err, discrete.ErrEmpty, "bind.Posterior")
			proptest.Equal(t, posterior, discrete.Discrete[int]{})
		} else {
			proptest.Equal(t, err, nil)
			oracle.Agrees(t, posterior, want.Normalize())
		}
		proptest.Equal(t, bind.ObserveN(prior, k.At, 1, len(seen)), bind.Observe(prior, k.At, slices.Repeat([]int{1}, len(seen))...))
	})
}

func TestTotalProbability(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		prior, k := observed.Draw(t, "prior"), sensors.Draw(t, "k")
		marginal := oracle.Measure[int]{}
		for b := range 3 {
			marginal.Add(b, bind.Observe(prior, k.At, b).Evidence())
		}
		oracle.Agrees(t, bind.Bind(prior, k.At), marginal)
	})
}

func TestHardAndSoftConditioningAgree(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		prior, k, b := observed.Draw(t, "prior"), sensors.Draw(t, "k"), threeValues.Draw(t, "b")
		hard := bind.SelectMany(prior,
			func(a int) discrete.Discrete[int] { return k.At(a).Observe(is(b)) },
			func(a, _ int) int { return a })
		reused := new(big.Rat)
		proptest.Equal(t, bind.Score(prior, func(a int) *big.Rat { return reused.Set(k.At(a).Observe(is(b)).Evidence()) }), hard)
		proptest.Equal(t, bind.Observe(prior, k.At, b), hard)
	})
}

func TestPosteriorAsksEachHypothesisOnce(t *testing.T) {
	calls := 0
	posterior, err := bind.Posterior(discrete.Between(0, 3), func(thirds int) discrete.Discrete[bool] {
		calls++
		return discrete.Bernoulli(thirds, 3)
	}, append(slices.Repeat([]bool{true, false}, 4999), true, true)...)
	proptest.Equal(t, err, nil)
	proptest.Equal(t, posterior.ShowWeights(), "1:1\n2:4")
	proptest.Equal(t, calls, 4)
}

func TestPosteriorReturnsItsErrors(t *testing.T) {
	_, err := bind.Posterior(d6, func(int) (zero discrete.Discrete[int]) { return zero }, 1)
	proptest.Fails(t, err, discrete.ErrInvalid, "bind.Posterior", "branch for 1")
	_, err = bind.Posterior(discrete.Certain(1.0), discrete.Certain, 1, math.NaN())
	proptest.Fails(t, err, discrete.ErrInvalid, "NaN at index 1")
	_, err = bind.Posterior(d6, discrete.Certain, 7)
	proptest.Fails(t, err, discrete.ErrEmpty, "[7]")
}

// Each way of finding the GCD and each way of making the factors has its turn:
// with short and long priors, short and long totals, and few and many powers.
func TestUpdatesInTurnAgreeWithTheModel(t *testing.T) {
	sensor := rapid.OneOf(
		rapid.Just(func(a int) discrete.Discrete[int] { return discrete.Weighted([]int{0, 1, 2}, a, 12-a, 6) }),
		rapid.Just(func(a int) discrete.Discrete[int] { return discrete.Between(0, a*a*a*a*a*a*a+a%3) }),
		rapid.Just(func(a int) discrete.Discrete[int] { return discrete.Binomial(70, discrete.Bernoulli(a, 12)) }),
		rapid.Map(sensors, func(k oracle.Table) func(int) discrete.Discrete[int] { return k.At }),
	)
	proptest.Check(t, func(t *rapid.T) {
		got := discretetest.Of(rapid.IntRange(1, 11)).Draw(t, "prior")
		want := oracle.Of(got)
		for range rapid.IntRange(1, 4).Draw(t, "rounds") {
			likelihood := sensor.Draw(t, "likelihood")
			seen := slices.Repeat(rapid.SliceOfN(threeValues, 1, 2).Draw(t, "seen"), rapid.SampledFrom([]int{1, 1, 4, 5}).Draw(t, "times"))
			got = bind.Observe(got, likelihood, seen...)
			want = want.Score(func(a int) *big.Rat {
				chance, d := big.NewRat(1, 1), likelihood(a)
				for _, b := range seen {
					if d.Len() > 0 {
						chance.Mul(chance, new(big.Rat).SetFrac(d.Weight(b), d.Total()))
					}
					chance.Mul(chance, d.Evidence())
				}
				return chance
			})
		}
		oracle.Agrees(t, got, want)
	})
}

func TestEvidenceThatCancelsStaysShort(t *testing.T) {
	const steps = 20_000
	d := d6
	bytes := proptest.Allocated(func() {
		for n := range int64(steps) {
			d = bind.Score(d, func(int) *big.Rat { return big.NewRat(n+1, n+2) })
		}
	})
	proptest.Equal(t, d.Evidence(), big.NewRat(1, steps+1))
	if bytes > steps*4000 {
		t.Errorf("took %d bytes", bytes)
	}
}

func TestOneFlipAtATimeEqualsAllAtOnce(t *testing.T) {
	bias := func(k int) discrete.Discrete[bool] { return discrete.Bernoulli(k, 20) }
	flips := slices.Repeat([]bool{true, false, false}, 150)
	for _, prior := range []discrete.Discrete[int]{discrete.Between(1, 19), discrete.Uniform(4, 8, 12, 16), discrete.Uniform(8, 9, 11), discrete.Between(0, 20)} {
		d := prior
		for i, flip := range flips {
			d = bind.Observe(d, bias, flip)
			if i%37 == 0 { // sometimes the weights are read between flips
				proptest.Equal(t, d.Prob(8), bind.Observe(prior, bias, flips[:i+1]...).Prob(8))
			}
		}
		proptest.Equal(t, d, bind.Observe(prior, bias, flips...))
		want := oracle.Of(prior).Score(func(k int) *big.Rat {
			ways := big.NewInt(int64(k * (20 - k) * (20 - k)))
			n := big.NewInt(150)
			return new(big.Rat).SetFrac(ways.Exp(ways, n, nil), new(big.Int).Exp(big.NewInt(8000), n, nil))
		})
		oracle.Agrees(t, d, want)
	}
}

func TestObservingACountNeedsNoTable(t *testing.T) {
	const flips = 100_000
	bias := func(tenths int) discrete.Discrete[bool] { return discrete.Bernoulli(tenths, 10) }
	byCount := bind.Observe(discrete.Uniform(3, 7), func(tenths int) discrete.Discrete[int] { return discrete.Binomial(flips, bias(tenths)) }, flips/2+1)
	proptest.Equal(t, byCount.Normalize(), discrete.Weighted([]int{3, 7}, 9, 49))

	recapture := func(sample int) uint64 {
		return proptest.Allocated(func() {
			bind.Observe(discrete.Between(3000, 3040), func(fish int) discrete.Discrete[int] { return discrete.Hypergeometric(fish, 1000, sample) }, sample/3)
		})
	}
	if small, large := recapture(90), recapture(900); large > 12*small {
		t.Errorf("ten times the sample took %d bytes, against %d", large, small)
	}
}

func TestBayesRuleWithFormulasAndLargePriors(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		prior := discrete.Between(70, 70+rapid.SampledFrom([]int{0, 31, 32}).Draw(t, "more"))
		likelihood := rapid.SampledFrom([]func(int) discrete.Discrete[int]{
			func(n int) discrete.Discrete[int] { return discrete.Hypergeometric(n, 20, 9) },
			func(n int) discrete.Discrete[int] { return discrete.Binomial(n, bind.Map(d6.Observe(even), is(2))) },
			func(n int) discrete.Discrete[int] { return discrete.Between(-n, n/10) },
		}).Draw(t, "likelihood")
		seen := rapid.SliceOfN(rapid.IntRange(0, 10), 1, 4).Draw(t, "seen")
		want := oracle.Of(prior)
		for _, b := range seen {
			want = want.Score(func(n int) *big.Rat { return likelihood(n).Observe(is(b)).Evidence() })
		}
		oracle.Agrees(t, bind.Observe(prior, likelihood, seen...), want)
	})
}

func TestPosteriorReportsManyImpossibleDataUnderASmallBudget(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(16 << 20))
	seen := make([]int, 300_000)
	for i := range seen {
		seen[i] = i
	}
	_, err := bind.Posterior(coin, func(bool) discrete.Discrete[int] { return d6 }, seen...)
	proptest.Fails(t, err, discrete.ErrEmpty, "bind.Posterior", "[0 1 2")
}
