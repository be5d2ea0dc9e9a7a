package continuous_test

import (
	"math"
	"math/big"
	"runtime/debug"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
)

// readings is the log likelihood of a mean, given four readings with σ = 0.5.
func readings(mu float64) (log float64) {
	for _, x := range []float64{-0.2, 0.1, 0.3, 0.4} {
		log += continuous.NewNormal(mu, 0.5).LogProb(x)
	}
	return log
}

func TestWorkedGrid(t *testing.T) {
	candidates := []float64{-1, 0, 1}
	g := proptest.Must(continuous.GridPosterior(candidates, nil, readings))
	clear(candidates)
	clear(g.Probs())
	near(t, g.Probs(), []float64{3.0319443143760062e-05, 0.9962855523615224, 0.0036841281953338286}, 1e-12)
	near(t, g.LogEvidence(), -2.5980563359172857, 1e-12)
	near(t, g.Mode(), 0, 0)
	near(t, g.Discrete().ProbFloat(1), g.Probs()[2], 1e-15)
}

func TestGridWithAFourthCandidateAndAPrior(t *testing.T) {
	candidates, weights := []float64{-1, 0, 1, 0.2}, map[float64]float64{-1: 5, 0: 1, 1: 1, 0.2: 3}
	g := proptest.Must(continuous.GridPosterior(candidates, func(mu float64) float64 { return math.Log(weights[mu]) }, readings))
	evidence := 0.0
	for i, mu := range candidates {
		joint := weights[mu] / 10 * math.Exp(readings(mu))
		near(t, g.Probs()[i]*math.Exp(g.LogEvidence()), joint, 1e-15)
		evidence += joint
	}
	near(t, g.LogEvidence(), math.Log(evidence), 1e-12)
	near(t, g.Mode(), 0.2, 0)
}

func TestGridSumsToOneAtAnyOffset(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		scores := rapid.SliceOfN(rapid.IntRange(-800, 800), 1, 20).Draw(t, "eighths")
		offsets := rapid.SliceOfN(rapid.SampledFrom([]float64{-1e6, 0, 1e6}), 2, 2).Draw(t, "offsets")
		score := func(offset float64) func(int) float64 { return func(k int) float64 { return float64(k)/8 + offset } }
		g := proptest.Must(continuous.GridPosterior(scores, score(offsets[0]), score(offsets[1])))
		plain := proptest.Must(continuous.GridPosterior(scores, score(0), score(0)))
		sum := 0.0
		for _, p := range g.Probs() {
			sum += p
		}
		near(t, sum, 1, 1e-14)
		near(t, g.Probs(), plain.Probs(), 0)
		near(t, g.LogEvidence()-offsets[1], plain.LogEvidence(), 1e-9)
	})
}

func TestACandidateOutOfTheRunningCostsNoPrecision(t *testing.T) {
	priors, scores := []float64{0, 0, -1e20}, []float64{-1, -2, 1e19}
	g := proptest.Must(continuous.GridPosterior([]int{2, 0, 1}, func(i int) float64 { return priors[i] }, func(i int) float64 { return scores[i] }))
	near(t, g.Probs(), []float64{0, math.E / (1 + math.E), 1 / (1 + math.E)}, 1e-15)
	near(t, g.LogEvidence(), math.Log((math.Exp(-1)+math.Exp(-2))/2), 1e-15)
}

func TestGridMergesRepeatsAndDropsZeros(t *testing.T) {
	prior := map[string]float64{"a": math.Log(3), "b": math.Log(2), "never": -inf}
	g := proptest.Must(continuous.GridPosterior([]string{"a", "b", "never", "b"}, func(s string) float64 { return prior[s] },
		func(s string) float64 { return 0 * prior[s] }))
	proptest.Equal(t, g.Mode(), "b")
	near(t, proptest.Must(continuous.GridPosterior([]float64{2, 1, -1}, nil, standard.LogProb)).Mode(), 1, 0)
	proptest.Equal(t, g.Discrete().Support(), []string{"a", "b"})
	proptest.Equal(t, g.Discrete().Evidence(), big.NewRat(1, 1))
}

func TestGridPosteriorRefuses(t *testing.T) {
	grid := func(logPrior, logLikelihood func(float64) float64, candidates ...float64) error {
		return errorOf(continuous.GridPosterior(candidates, logPrior, logLikelihood))
	}
	proptest.Fails(t, grid(nil, nil, 1), discrete.ErrInvalid, "continuous.GridPosterior", "logLikelihood is nil")
	proptest.Fails(t, grid(nil, readings), discrete.ErrInvalid, "no candidates")
	proptest.Fails(t, grid(nil, readings, 1, nan), discrete.ErrInvalid, "NaN at index 1")
	proptest.Fails(t, grid(math.Log, readings, 1, -2), discrete.ErrInvalid, "logPrior is NaN for candidate -2 at index 1")
	proptest.Fails(t, grid(nil, math.Exp, 1000), discrete.ErrInvalid, "logLikelihood is +Inf")
	proptest.Fails(t, grid(unit.LogProb, readings, 2, 3), continuous.ErrNoMass, "all 2 candidates")
}

func TestPosteriorMatchesTheConjugateAnswer(t *testing.T) {
	// Seven heads in ten, under a uniform prior.
	v := proptest.Must(continuous.FromDensity(continuous.Posterior(unit, func(p float64) float64 {
		if p < 0 || p > 1 {
			t.Fatalf("the likelihood was asked about %v", p)
		}
		return math.Log(120) + 7*math.Log(p) + 3*math.Log1p(-p)
	}), -inf, inf))
	near(t, []float64{v.Mean(), math.Exp(v.LogArea())}, []float64{8.0 / 12, 1.0 / 11}, 1e-9)
}

func TestImpossibleDataOutweighAPoleOfThePrior(t *testing.T) {
	near(t, continuous.Posterior(gamma(0.5).density, math.Log).LogProb(0), -inf, 0)
}

func TestLogSumExp(t *testing.T) {
	near(t, continuous.LogSumExp(nil), -inf, 0)
	near(t, continuous.LogSumExp([]float64{-inf, -inf}), -inf, 0)
	near(t, continuous.LogSumExp([]float64{inf, 1, inf}), inf, 0)
	near(t, continuous.LogSumExp([]float64{-1e6, -inf, -1e6}), -1e6+math.Ln2, 1e-9)
	alike(t, continuous.LogSumExp([]float64{0, -100}), math.Exp(-100), 1e-14)
	alike(t, continuous.LogSumExp([]float64{inf, nan}), nan, 0)
}

func TestLinspace(t *testing.T) {
	near(t, continuous.Linspace(0, 1, 0), []float64{}, 0)
	near(t, continuous.Linspace(2, 3, 1), []float64{2}, 0)
	near(t, continuous.Linspace(1, 0, 6), []float64{1, 0.8, 0.6, 0.4, 0.2, 0}, 0)
	near(t, continuous.Linspace(-0.3, 0.3, 7)[3], 0, 0) // -9e-18 with a fused multiply-add
	near(t, continuous.Linspace(0.1, 0.1, 4), []float64{0.1, 0.1, 0.1, 0.1}, 0)
	near(t, continuous.Linspace(-0x1p1023, 0x1p1023, 5), []float64{-0x1p1023, -0x1p1022, 0, 0x1p1022, 0x1p1023}, 0)
	proptest.Panics(t, func() { continuous.Linspace(0, 1, math.MaxInt) }, discrete.ErrTooLarge, "continuous.Linspace")
}

func TestAPosteriorOfAPosteriorTakesNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	constant := func(log float64) func(float64) float64 { return func(float64) float64 { return log } }
	var d continuous.Density = flat
	for range 100_000 {
		d = continuous.Posterior(d, constant(-1))
	}
	a, b := continuous.Posterior(d, constant(-2)), continuous.Posterior(d, constant(-3))
	proptest.Equal(t, []float64{d.LogProb(0), a.LogProb(0), b.LogProb(0)}, []float64{-100_000, -100_002, -100_003})
}
