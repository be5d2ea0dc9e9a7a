package discretetest

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/sampling"
)

// refused returns in how many of that many trials Fits refuses n draws from wrong.
func refused(want, wrong discrete.Discrete[int], n, trials int) (count int) {
	alias, src, drawn := proptest.Must(sampling.NewAlias(wrong)), rand.NewPCG(1, 2), make([]int, n)
	for range trials {
		alias.Fill(src, drawn)
		if errors.Is(Fits(want, slices.Values(drawn)), ErrMisfit) {
			count++
		}
	}
	return count
}

// weighted returns the outcomes from 0 to k-1, with the given weights.
func weighted(k int, weight func(int) float64) discrete.Discrete[int] {
	vs, ws := make([]int, k), make([]float64, k)
	for i := range vs {
		vs[i], ws[i] = i, weight(i)
	}
	return proptest.Must(discrete.FromFloats(vs, ws))
}

func cycle(k int, ws ...float64) discrete.Discrete[int] {
	return weighted(k, func(i int) float64 { return ws[i%len(ws)] })
}

func TestDrawsNeededIsEnoughAndNotTenTimesTooMany(t *testing.T) {
	const trials = 20
	for name, c := range map[string][2]discrete.Discrete[int]{
		"a biased coin":               {cycle(2, 1), cycle(2, 3, 2)},
		"a stuck coin":                {cycle(2, 1), discrete.Certain(0)},
		"a drop that never comes":     {cycle(2, 199, 1), discrete.Certain(0)},
		"a drop that comes too often": {cycle(2, 1, 199), cycle(2, 4, 196)},
		"a face too many":             {cycle(20, 1), cycle(21, 1)},
		"only other faces":            {cycle(2, 1), discrete.Certain(5)},
		"a sure thing that fails":     {discrete.Certain(0), cycle(2, 99, 1)},
		"a lean":                      {cycle(300, 1), weighted(300, func(i int) float64 { return float64(600 + i) })},
		"every outcome a little off":  {cycle(400, 1), cycle(400, 4, 6)},
		"few of many outcomes":        {cycle(1000, 1), cycle(1000, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0)},
		"many that should never come": {cycle(400, 1, 1e-40), cycle(400, 20, 1)},
	} {
		n := DrawsNeeded(c[0], c[1])
		if got := refused(c[0], c[1], n, trials); got < trials-1 {
			t.Errorf("%s: %d draws are refused only %d times in %d", name, n, got, trials)
		}
		if refused(c[0], c[1], n/10, trials) >= trials-1 {
			t.Errorf("%s: a tenth of %d draws is enough", name, n)
		}
	}
}

// With two outcomes, the chance of a miss is a sum over the number of heads.
func TestDrawsNeededForACoinIsNearlyTheLeast(t *testing.T) {
	miss := func(want, wrong discrete.Discrete[int], n int) (chance float64) {
		for heads := range n + 1 {
			s := sample[int]{want.Support(), pmf.BodyOf(want), []float64{float64(heads), float64(n - heads)}, float64(n)}
			if p := binomial(n, heads, wrong.ProbFloat(0)); p > 1e-9 && halt.Catch(s.check) == nil {
				chance += p
			}
		}
		return chance
	}
	for _, c := range [][2]float64{{50, 60}, {50, 40}, {1, 3}, {3, 1}, {97, 99}, {99, 97}, {5, 0.01}, {1, 99.99}, {1e-12, 1}, {1e-5, 1}} {
		want, wrong := cycle(2, c[0], 100-c[0]), cycle(2, c[1], 100-c[1])
		n := DrawsNeeded(want, wrong)
		if enough, fewer := miss(want, wrong, n), miss(want, wrong, n*3/4); enough > missAimedAt || fewer <= missAimedAt {
			t.Errorf("%v%%: %d draws miss with the chance %g, and a quarter fewer with %g", c, n, enough, fewer)
		}
	}
}

func binomial(n, heads int, p float64) float64 {
	logFactorial := func(n int) float64 {
		x, _ := math.Lgamma(float64(n + 1))
		return x
	}
	return math.Exp(logFactorial(n) - logFactorial(heads) - logFactorial(n-heads) + float64(heads)*math.Log(p) + float64(n-heads)*math.Log1p(-p))
}

func TestTheLogRatioHasTheMeanAndAtMostTheVarianceGiven(t *testing.T) {
	const trials, tightness = 400, 256
	want, wrong := cycle(20, 1, 2), cycle(20, 2, 1, 1, 3)
	alias, src := proptest.Must(sampling.NewAlias(wrong)), rand.NewPCG(1, 2)
	for _, n := range []float64{30, 600} {
		var sum, squares float64
		for range trials {
			var counts [20]float64
			for range int(n) {
				counts[alias.Sample(src)]++
			}
			ratio := -logRise(tightness, n)
			for i, count := range counts {
				ratio += logRise(tightness*want.ProbFloat(i), count)
			}
			sum, squares = sum+ratio, squares+ratio*ratio
		}
		seen, spread := sum/trials, squares/trials-sum*sum/trials/trials
		mean, variance := newContrast(pmf.BodyOf(want), pmf.BodyOf(wrong), pmf.Beside(fault.Inner, want, wrong)).logRatio(tightness, n)
		if math.Abs(seen-mean) > 4*math.Sqrt(spread/trials) || variance < 0.8*spread || variance > 2.5*spread {
			t.Errorf("%v draws: the mean and variance are %g and %g, and given as %g and %g", n, seen, spread, mean, variance)
		}
	}
}

func TestATenthOfTheBiasNeedsAHundredTimesTheDraws(t *testing.T) {
	needed := func(bias float64) float64 { return float64(DrawsNeeded(cycle(2, 1), cycle(2, 1+bias, 1-bias))) }
	for bias := 0.07; 100/(bias*bias) < math.MaxInt; bias /= 10 {
		proptest.Equal(t, needed(bias)*bias*bias, needed(0.1)/100, cmpopts.EquateApprox(0.05, 0))
	}
}

func TestATenthOfTheChanceNeedsTenTimesTheDraws(t *testing.T) {
	needed := func(rare float64) float64 { return float64(DrawsNeeded(cycle(2, 1, rare), cycle(2, 1, 1.1*rare))) }
	for rare := 3e-5; 2e4/rare < math.MaxInt; rare /= 10 {
		proptest.Equal(t, needed(rare)*rare, needed(1e-4)*1e-4, cmpopts.EquateApprox(0.05, 0))
	}
}

func TestDrawsNeededAtTheEdgeOfAnInt(t *testing.T) {
	// A loss that never comes is noticed when n × its chance passes the surprise allowed.
	for _, n := range []float64{1e6, math.MaxInt / 2} {
		rare := surpriseAllowed(2) / n
		for _, c := range [][2]discrete.Discrete[int]{{cycle(2, 1, rare), discrete.Certain(0)}, {cycle(2, rare, 1), discrete.Certain(1)}} {
			proptest.Equal(t, float64(DrawsNeeded(c[0], c[1])), n, cmpopts.EquateApprox(0.04, 0))
		}
	}
	for _, rare := range []float64{10.0 / math.MaxInt, 1e-300} {
		proptest.Panics(t, func() { DrawsNeeded(cycle(2, 1, rare), discrete.Certain(0)) }, discrete.ErrTooLarge, "discretetest.DrawsNeeded")
	}
}

func TestDrawsNeededNamesItsMisuse(t *testing.T) {
	coin := cycle(2, 1)
	observed := cycle(3, 1).Observe(func(v int) bool { return v < 2 })
	proptest.Panics(t, func() { DrawsNeeded(coin, observed) }, discrete.ErrInvalid, "discretetest.DrawsNeeded", "same probabilities")
	proptest.Panics(t, func() { DrawsNeeded(discrete.Discrete[int]{}, coin) }, discrete.ErrInvalid, "DrawsNeeded", "want is the zero")
	proptest.Panics(t, func() { DrawsNeeded(coin, discrete.Impossible[int]()) }, discrete.ErrEmpty, "DrawsNeeded", "wrong is impossible")
}
