//go:build full

package continuous_test

import (
	"math"
	"testing"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

// dispersion is the posterior of a negative binomial's size, given one count of
// 3 and a mean of 6. logRising is log Γ(r+3) - log Γ(r).
func dispersion(prior continuous.Density, logRising func(r float64) float64) logPDF {
	return cut(continuous.Posterior(prior, func(r float64) float64 {
		return logRising(r) - r*math.Log1p(6/r) - 3*math.Log(r+6)
	}), 1e-300, inf)
}

func TestNoiseInADeadTailIsCutOff(t *testing.T) {
	tier.Slow(t)
	steady := func(r float64) float64 { return math.Log(r) + math.Log(r+1) + math.Log(r+2) }
	noisy := func(r float64) float64 {
		above, _ := math.Lgamma(r + 3)
		below, _ := math.Lgamma(r)
		return above - below
	}
	for _, prior := range []continuous.Density{logNormal(0, 2).density, logNormal(0, 3).density, student(1), student(3)} {
		want := proptest.Must(continuous.FromDensity(dispersion(prior, steady), 0, inf))
		got := proptest.Must(continuous.FromDensity(dispersion(prior, noisy), 0, inf))
		matches(t, got, want.CDF)
		alike(t, got.Mean(), want.Mean(), 1e-6)
		near(t, got.LogProb(1e17), -inf, 0)

		envelope := continuous.NewCauchy(0, 20)
		alike(t, proptest.Must(continuous.NewRejection(dispersion(prior, noisy), envelope)).Acceptance(),
			proptest.Must(continuous.NewRejection(dispersion(prior, steady), envelope)).Acceptance(), 0.01)

		mirrored := logPDF(func(x float64) float64 { return dispersion(prior, noisy)(-x) })
		run := proptest.Must(continuous.Metropolis(t.Context(), seeded(1), mirrored, -1, defaults))
		follows(t, run.Draws(0), 10000, func(x float64) float64 { return 1 - want.CDF(-x) })
	}
}

// With a count of 1, the scan's points miss every spike of the noise.
func TestNoiseBetweenTheRungsIsCutOff(t *testing.T) {
	prior := logNormal(0, 3)
	v := proptest.Must(continuous.FromDensity(continuous.Posterior(prior.density, func(r float64) float64 {
		above, _ := math.Lgamma(r + 1)
		below, _ := math.Lgamma(r)
		return above - below - math.Log(r)
	}), 1e-300, inf))
	matches(t, v, prior.cdf)
}

// The noise starts far short of where x+1 rounds to x.
func TestNoiseAtAnotherScaleIsCutOff(t *testing.T) {
	tier.Slow(t)
	prior := logNormal(-20, 3)
	v := proptest.Must(continuous.FromDensity(continuous.Posterior(prior.density, func(x float64) float64 {
		above, _ := math.Lgamma(1e9*x + 1)
		below, _ := math.Lgamma(1e9 * x)
		return 20 * (above - below - math.Log(x))
	}), 1e-300, inf))
	matches(t, v, prior.cdf)
}

// cancelling is Student's density with 5 degrees of freedom, as a difference that
// leaves rounding errors of about 1e-16/|x|.
func cancelling(x float64) float64 {
	size, large := 1+math.Abs(x), 1+math.Sin(x)/4
	return math.Abs(large+math.Exp(student(5)(x))*size-large/3*3) / size
}

func TestNoiseWithNoMassLeavesTheVarianceAlone(t *testing.T) {
	tier.Slow(t)
	for _, end := range []float64{inf, 1e12} {
		v := proptest.Must(continuous.FromDensity(pdf(cancelling), -end, end))
		near(t, []float64{v.Mean(), v.Variance()}, []float64{0, 5.0 / 3}, 1e-6)
	}
}

func TestAModeBeyondNoiseIsKept(t *testing.T) {
	tier.Slow(t)
	far := continuous.NewNormal(1e6, 1e4)
	v := proptest.Must(continuous.FromDensity(pdf(func(x float64) float64 {
		return cancelling(x)*8/3/math.Pi/math.Sqrt(5) + math.Exp(far.LogProb(x))
	}), -inf, inf))
	near(t, v.CDF(1e6), 0.75, 1e-9)
}

func TestRipplesInALightTailAreNoNoise(t *testing.T) {
	tier.Slow(t)
	for _, rate := range continuous.Linspace(20, 90, 8) {
		v := proptest.Must(continuous.FromDensity(pdf(func(x float64) float64 { return math.Exp(-x) * (1 + math.Cos(rate*x)) }), 0, inf))
		square := 1 + rate*rate
		alike(t, v.Mean(), (1+(2-square)/square/square)/(1+1/square), 1e-8)
		near(t, v.LogProb(40), math.Log(1+math.Cos(rate*40))-40-math.Log1p(1/square), 1e-8)
	}
}

// The noise that is left makes the tail fall a little faster or slower than 1/x².
func TestNoiseMakesNoMeanFinite(t *testing.T) {
	for _, scale := range []float64{0.7, 1, 1.3, 2} {
		v := proptest.Must(continuous.FromDensity(continuous.Posterior(continuous.NewCauchy(0, scale), func(r float64) float64 {
			above, _ := math.Lgamma(r + 1)
			below, _ := math.Lgamma(r)
			return above - below - math.Log(r)
		}), 1e-300, inf))
		alike(t, v.Mean(), inf, 0)
	}
}
