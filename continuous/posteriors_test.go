//go:build full

package continuous_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/internal/testkit/posteriors"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

// shareBelow holds a run to the ESS that it reports.
func shareBelow(t *testing.T, run *continuous.Run, param int, x, p float64) {
	t.Helper()
	s := run.Summary(param)
	if err := posteriors.CheckShare(run.Draws(param), min(s.BulkESS, s.TailESS), x, p); err != nil {
		t.Errorf("parameter %d: %v", param, err)
	}
}

func hasLogArea(t *testing.T, run *continuous.Run, want float64) {
	t.Helper()
	estimate, stdErr := run.LogArea()
	near(t, estimate, want, min(4*stdErr, 0.05))
	near(t, stdErr, 0, 0.03)
}

func TestKnownPosteriors(t *testing.T) {
	var file posteriors.File
	proptest.Load(t, "posteriors.json", &file)
	proptest.Equal(t, len(file.Cases), len(posteriors.Targets))
	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			if c.Name != "banana_0.03" && c.Name != "modes_2" {
				tier.Slow(t)
			}
			calls := 0.0
			run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 {
				calls++
				return posteriors.Targets[c.Name](x)
			}, c.Start, defaults))
			for param, cdf := range c.CDF {
				for i, x := range cdf.X {
					shareBelow(t, run, param, x, cdf.P[i])
				}
				if rate := 1000 * run.Summary(param).BulkESS / calls; rate < 2*c.EmceeRate {
					t.Errorf("parameter %d has %.1f effective draws for 1,000 calls, want twice emcee's %v", param, rate, c.EmceeRate)
				}
			}
			hasLogArea(t, run, c.LogArea)
		})
	}
}

func TestWideModels(t *testing.T) {
	for name, m := range map[string]posteriors.Model{
		"a hierarchy of 16":  posteriors.Hierarchy(16, 2),
		"a funnel of 34":     posteriors.Hierarchy(34, 0.6),
		"a regression of 34": posteriors.Regression(34),
		"5 angles, 32 modes": posteriors.Angles(5),
	} {
		t.Run(name, func(t *testing.T) {
			config := continuous.Config{Warmup: 400, Draws: 500}
			if len(m.Start) != 16 {
				tier.Slow(t)
				config = continuous.Config{Lower: m.Lower, Upper: m.Upper}
			}
			run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), m.Log, m.Start, config))
			for param := range m.Start {
				s := run.Summary(param)
				proptest.Equal(t, m.CheckMoments(param, s.Mean, s.SD, min(s.BulkESS, s.TailESS)), nil)
			}
		})
	}
}

func TestTheTailsOfTwoCauchysAreKept(t *testing.T) {
	cauchy := continuous.NewCauchy(0, 1)
	run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 {
		return cauchy.LogProb(x[0]) + cauchy.LogProb(x[1])
	}, []float64{0, 0}, defaults))
	for _, p := range []float64{0.002, 0.01, 0.5, 0.99, 0.998} {
		shareBelow(t, run, 0, cauchy.Quantile(p), p)
		shareBelow(t, run, 1, cauchy.Quantile(p), p)
	}
	hasLogArea(t, run, 0)
}

func TestModesOfUnequalWidthAreFound(t *testing.T) {
	tier.Slow(t)
	rng := rand.New(seeded(1))
	for range 2 {
		parts := make([]mixture, 5) // by parameter
		for i := range parts {
			for k, width := range []float64{1.5, 1, 0.5} {
				parts[i] = append(parts[i], component{[]float64{0.2, 0.3, 0.5}[k], continuous.NewNormal(20*rng.Float64()-10, width)})
			}
		}
		run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 {
			var logs [3]float64
			for k := range logs {
				logs[k] = math.Log(parts[0][k].share)
				for i := range x {
					logs[k] += parts[i][k].LogProb(x[i])
				}
			}
			return continuous.LogSumExp(logs[:])
		}, make([]float64, 5), brief))
		hasLogArea(t, run, 0)
	}
}

func TestAStartShowsAModeThatNoSearchCould(t *testing.T) {
	islands := func(x []float64) float64 {
		return max(cut(bell(0, 1), -9, 9)(x[0]), cut(bell(1e6, 1e-3), 1e6-1, 1e6+1)(x[0])+math.Log(3e3)) - x[1]*x[1]
	}
	config := brief
	config.Starts = [][]float64{{1e6, 0}}
	shareBelow(t, proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), islands, []float64{0, 0}, config)), 0, 100, 0.25)
}

func TestLabelsSwitch(t *testing.T) {
	tier.Slow(t)
	data := []float64{-0.5, 0, 0.4, 9.1, 10, 10.3, 19, 20.2, 20.9, 30, 30.5, 31}
	run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), func(means []float64) (log float64) {
		for _, x := range data {
			nearest := inf
			for _, mean := range means {
				nearest = min(nearest, math.Abs(x-mean))
			}
			log -= nearest * nearest / 2
		}
		return log
	}, []float64{0, 10, 20, 30}, brief))
	for param := range 4 {
		for k := 1.0; k < 4; k++ {
			shareBelow(t, run, param, 10*k-5, k/4)
		}
	}
}

func TestARingIsFollowed(t *testing.T) {
	tier.Slow(t)
	run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 {
		radius := math.Hypot(x[0], x[1])
		return continuous.NewNormal(5, 0.1).LogProb(radius) - math.Log(2*math.Pi*radius)
	}, []float64{5, 0}, brief))
	shareBelow(t, run, 0, 2.5, 2.0/3)
	hasLogArea(t, run, 0)
}

func TestSpikesOfRoundingNoiseAreNoModes(t *testing.T) {
	// A negative binomial, whose log gammas lose their digits at a size of exp(35).
	run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 {
		mean, size := math.Exp(x[0]), math.Exp(x[1])
		log := ridge(0, 0, 5, 5)(x)
		for _, k := range []float64{0, 3, 1, 7, 2, 0, 12, 4, 5, 1, 0, 2, 9, 3, 3, 6, 1, 0, 15, 2} {
			above, _ := math.Lgamma(k + size)
			below, _ := math.Lgamma(size)
			log += above - below + size*math.Log(size/(size+mean)) + k*math.Log(mean/(size+mean))
		}
		return log
	}, []float64{0, 0}, brief))
	shareBelow(t, run, 1, -0.0092, 0.5) // by quadrature
}

func TestAChainStepsOverNoiseInADeadTail(t *testing.T) {
	run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 {
		if x[0] > 6 {
			return jagged(x[0]) + ridge(0, 0, 1, 1)(x)
		}
		return ridge(0, 0, 1, 1)(x)
	}, []float64{0, 0}, brief))
	shareBelow(t, run, 0, 2, standard.CDF(2))
}

func TestAGuardedScaleMixesAsABoundedOneDoes(t *testing.T) {
	spiky := gamma(0.1)
	run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 {
		return cut(spiky.density, 0, inf)(x[0]) + cut(spiky.density, 0, inf)(-x[1])
	}, []float64{1, -1}, brief))
	shareBelow(t, run, 0, 1e-20, spiky.cdf(1e-20))
	shareBelow(t, run, 1, -1e-20, 1-spiky.cdf(1e-20))
}

func TestBounds(t *testing.T) {
	logBeta := func(a, b float64) float64 {
		la, _ := math.Lgamma(a)
		lb, _ := math.Lgamma(b)
		both, _ := math.Lgamma(a + b)
		return la + lb - both
	}
	uShaped := logPDF(func(x float64) float64 { return -0.9*math.Log(x) - 0.9*math.Log1p(-x) - logBeta(0.1, 0.1) })
	nearOne := 1 - math.Exp(0.1*math.Log(0x1p-50)-logBeta(0.1, 0.1))/0.1
	falling := continuous.NewExponential(1)
	for name, c := range map[string]struct {
		density             continuous.Density
		lo, start, hi, x, p float64
		logArea             float64
	}{
		"a start on the lower bound":   {falling, 0, 0, inf, 1, falling.CDF(1), 0},
		"an upper bound":               {standard, -inf, -3, 0, -1, 2 * standard.CDF(-1), -math.Ln2},
		"both":                         {flat, 2, 5, 5, 3, 1.0 / 3, math.Log(3)},
		"bounds far away":              {standard, -math.MaxFloat64, 1, 1e100, 1, standard.CDF(1), 0},
		"the least float for none":     {standard, -math.MaxFloat64, 1, inf, 1, standard.CDF(1), 0},
		"the last floats for none":     {continuous.NewNormal(0, 1e-14), -math.MaxFloat64, 0, math.MaxFloat64, 1e-14, standard.CDF(1), 0},
		"narrow between far bounds":    {continuous.NewNormal(0, 1e-10), -1e300, 0, 1e300, 1e-10, standard.CDF(1), 0},
		"mass beyond the last float":   {uShaped, 0, 0.5, 1, 1 - 0x1p-50, nearOne, 0},
		"half of it below every float": {gamma(0.001).density, 0, 1, inf, 1e-100, gamma(0.001).cdf(1e-100), 6.907178885},
	} {
		for params := 1; params <= 2; params++ {
			t.Run(name, func(t *testing.T) {
				config := brief
				config.Lower, config.Upper = []float64{c.lo, -inf}[:params], []float64{c.hi, inf}[:params]
				run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 {
					if !(c.lo <= x[0] && x[0] <= c.hi) {
						t.Errorf("the target was called at %v", x)
					}
					log := c.density.LogProb(x[0])
					for _, other := range x[1:] {
						log += standard.LogProb(other)
					}
					return log
				}, []float64{c.start, 0}[:params], config))
				shareBelow(t, run, 0, c.x, c.p)
				hasLogArea(t, run, c.logArea)
				proptest.Equal(t, c.lo < run.Quantile(0, 0) && run.Quantile(0, 1) < c.hi, true)
			})
		}
	}
}
