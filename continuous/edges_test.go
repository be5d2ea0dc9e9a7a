//go:build full

package continuous_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

// An edgeCase is a target that drops to -Inf amid its mass.
type edgeCase struct {
	log          logTarget
	start, lower []float64
}

func (c edgeCase) run(t *testing.T, seed uint64, edges bool) (*continuous.Run, error) {
	config := continuous.Config{Warmup: 300, Draws: 500, Lower: c.lower, Edges: edges}
	return continuous.MetropolisN(t.Context(), seeded(seed), c.log, c.start, config)
}

// eachEdge tests a few of the cases, or with the slow tests all of them, on fresh data too.
func eachEdge(t *testing.T, cases func(*rand.Rand) map[string]edgeCase, few []string, test func(*testing.T, edgeCase, uint64)) {
	for seed := range uint64(2) {
		for name, c := range cases(rand.New(seeded(seed))) {
			t.Run(name, func(t *testing.T) {
				if seed > 0 || !slices.Contains(few, name) {
					tier.Slow(t)
				}
				test(t, c, seed)
			})
		}
	}
}

func normals(rng *rand.Rand, n int, mean, sd float64) (xs []float64) {
	for range n {
		xs = append(xs, mean+sd*rng.NormFloat64())
	}
	return xs
}

// separated is a logistic regression whose successes are the xs above 0.
func separated(xs []float64, prior continuous.Density, softplus func(float64) float64, predict func(p []float64, x float64) float64) logTarget {
	return func(p []float64) (log float64) {
		for _, x := range xs {
			t := predict(p, x)
			if log -= softplus(t); x > 0 {
				log += t
			}
		}
		return log + prior.LogProb(p[0]) + prior.LogProb(p[1])
	}
}

func linear(p []float64, x float64) float64 { return p[0] + p[1]*x }

func naiveSoftplus(t float64) float64 { return math.Log(1 + math.Exp(t)) }

func normalPDF(x, mean, sd float64) float64 {
	return math.Exp(bell(mean, sd)(x)) / (sd * math.Sqrt(2*math.Pi))
}

// product is the logarithm of a product of normal densities, which is about e^top at its highest.
func product(rng *rand.Rand, top float64) logTarget {
	xs := normals(rng, 100, 0, 1)
	sd := math.Sqrt(-2*sumOf(xs, bell(0, 1))/100) * math.Sqrt(2*math.Pi*math.E)
	scale := math.Exp(-top/100) / sd
	return func(p []float64) float64 {
		likelihood := 1.0
		for _, x := range xs {
			likelihood *= normalPDF(scale*x, scale*p[0], scale*math.Exp(p[1]))
		}
		return math.Log(likelihood) + ridge(0, 0, 10, 3)(p)
	}
}

// tops are heights at which underflow spoils a product. That begins sooner where
// math.Log misreads subnormal numbers.
var tops = func() []float64 {
	if math.Log(math.SmallestNonzeroFloat64) > -744 {
		return []float64{-704, -709, -730}
	}
	return []float64{-738, -739, -740}
}()

func sumOf(xs []float64, f func(float64) float64) (sum float64) {
	for _, x := range xs {
		sum += f(x)
	}
	return sum
}

func artefacts(rng *rand.Rand) map[string]edgeCase {
	xs, wide, cauchy := normals(rng, 12, 0, 10), continuous.NewNormal(0, 100), continuous.NewCauchy(0, 2.5)
	rising := func(p []float64) bool { return p[1] > 0 }
	outlier := func(sd float64) edgeCase {
		ys := slices.Concat(normals(rng, 30, 0, sd), normals(rng, 30, 5*sd, sd), []float64{44.6 * sd})
		return edgeCase{log: func(p []float64) float64 {
			return sumOf(ys, func(y float64) float64 {
				return math.Log(normalPDF(y, p[0], sd)+math.Exp(p[1])*normalPDF(y, p[0]+5*sd, sd)) - continuous.Softplus(p[1])
			})
		}, start: []float64{2 * sd, 0}}
	}
	origin, up := []float64{0, 0}, []float64{0, 1}
	return map[string]edgeCase{
		"logistic":                  {log: separated(xs, wide, naiveSoftplus, linear), start: origin},
		"Cauchy priors":             {log: separated(xs, cauchy, naiveSoftplus, linear), start: origin},
		"whole doses":               {log: separated([]float64{-20, -10, -5, 5, 10, 20}, wide, naiveSoftplus, linear), start: origin},
		"a guarded slope":           {log: within(separated(xs, wide, naiveSoftplus, linear), rising), start: up},
		"a bounded slope":           {separated(xs, wide, naiveSoftplus, linear), up, []float64{-inf, 0}},
		"a slope and a median":      {log: within(separated(xs, wide, naiveSoftplus, func(p []float64, x float64) float64 { return p[1] * (x - p[0]) }), rising), start: up},
		"no intercept":              {log: separated(xs, wide, naiveSoftplus, func(p []float64, x float64) float64 { return p[0]*math.Sin(x) + p[1]*x }), start: origin},
		"a tiny product":            {log: product(rng, tops[0]), start: origin},
		"a tinier product":          {log: product(rng, tops[1]), start: origin},
		"the tiniest product":       {log: product(rng, tops[2]), start: origin},
		"an outlier":                outlier(1),
		"an outlier in small units": outlier(1e-6),
	}
}

func TestOverflowAndUnderflowAreNoEdges(t *testing.T) {
	eachEdge(t, artefacts, []string{"a guarded slope", "an outlier"}, func(t *testing.T, c edgeCase, seed uint64) {
		run, err := c.run(t, seed, false)
		proptest.Fails(t, err, continuous.ErrNotConverged, "drops to zero at x = [", "Softplus", "LogSumExp", "set Edges")
		meant, err := c.run(t, seed, true)
		proptest.Equal(t, blamesAnEdge(err), false)
		proptest.Equal(t, meant.Draws(0), run.Draws(0))
	})
}

func blamesAnEdge(err error) bool {
	return err != nil && strings.Contains(err.Error(), "drops to zero")
}

func meantEdges(rng *rand.Rand) map[string]edgeCase {
	xs, noise := normals(rng, 30, 0, 1), normals(rng, 30, 0, 1)
	below := func(p []float64) bool {
		for i, x := range xs {
			if linear(p, x) < 1+2*x-math.Abs(noise[i]) {
				return false
			}
		}
		return true
	}
	top := slices.Max(xs)
	regions := map[string]struct {
		inside func(p []float64) bool
		start  []float64
	}{
		"simplex":            {func(p []float64) bool { return min(p[0], p[1], p[2]) > 0 && p[0]+p[1]+p[2] < 1 }, []float64{0.2, 0.2, 0.2}},
		"order":              {slices.IsSorted[[]float64], []float64{-1, 0, 1}},
		"disc":               {func(p []float64) bool { return math.Hypot(p[0]-0.7, p[1]+0.3) < 1.3 }, []float64{0, 0}},
		"ellipse":            {func(p []float64) bool { return p[0]*p[0]/3+p[0]*p[1]/2+p[1]*p[1] < math.Pi }, []float64{0, 0}},
		"stationarity":       {func(p []float64) bool { return math.Abs(p[0]) < 1-p[1] && p[1] > -1 }, []float64{0, 0}},
		"frontier":           {below, []float64{9, 2}},
		"the greatest datum": {func(p []float64) bool { return p[0] > top }, []float64{9, 0}},
		"hyperbola":          {func(p []float64) bool { return p[0]*p[1] < 0.3 }, []float64{0, 0}},
		"exponential":        {func(p []float64) bool { return p[1] < math.Exp(p[0]) }, []float64{0, 0}},
	}
	cases := map[string]edgeCase{
		"a sound logistic regression in order": {log: within(separated(normals(rng, 12, 0, 10), continuous.NewNormal(0, 100), continuous.Softplus, linear),
			func(p []float64) bool { return p[0] < p[1] }), start: []float64{0, 1}},
	}
	for name, r := range regions {
		// The size of a log likelihood is no sign of underflow.
		for size, offset := range map[string]float64{"": 0, " with 500 data": -710, " with 5,000": -7100} {
			normal := ridge(0.5, 0, slices.Repeat([]float64{1}, len(r.start))...)
			cases[name+size] = edgeCase{log: within(func(p []float64) float64 { return normal(p) + offset }, r.inside), start: r.start}
		}
	}
	return cases
}

func TestEdgesThatPeopleWriteNeedNoSetting(t *testing.T) {
	eachEdge(t, meantEdges, []string{"simplex", "disc with 500 data", "frontier with 5,000"}, func(t *testing.T, c edgeCase, seed uint64) {
		if _, err := c.run(t, seed, false); blamesAnEdge(err) {
			t.Error(err)
		}
	})
}

func TestOneParameterHasItsEdgesJudgedToo(t *testing.T) {
	for _, top := range tops {
		two := product(rand.New(seeded(1)), top)
		mean := logPDF(func(x float64) float64 { return two([]float64{x, 0}) })
		proptest.Fails(t, errorOf(continuous.FromDensity(mean, -inf, inf)), continuous.ErrImproper, "underflowed", "sum of logs")
	}
	// The search for a trace of underflow stays within the range.
	low := logPDF(func(x float64) float64 {
		if x < 0 || x > 3 {
			t.Errorf("the density was called at %v", x)
		}
		return cut(bell(0, 1), 0, math.Sqrt2)(x) - 5000
	})
	proptest.Must(continuous.FromDensity(low, 0, 3))

	cauchy, config := cut(student(1), 0, 1e3*math.Sqrt2), brief
	proptest.Fails(t, errorOf(continuous.Metropolis(t.Context(), seeded(1), cauchy, 1, config)), continuous.ErrImproper, "set Edges")
	config.Edges = true
	shareBelow(t, proptest.Must(continuous.Metropolis(t.Context(), seeded(1), cauchy, 1, config)), 0, 1, 0.5)
}

func TestTheAdviceForANaNFitsItsCause(t *testing.T) {
	// As in gonum's Binomial, 0·log(0) is NaN once p has rounded to 1.
	bioassay := func(p []float64) (log float64) {
		for i, dose := range []float64{-0.86, -0.3, -0.05, 0.73} {
			deaths, chance := []float64{0, 1, 3, 5}[i], 1/(1+math.Exp(-linear(p, dose)))
			log += deaths*math.Log(chance) + (5-deaths)*math.Log(1-chance)
		}
		return log
	}
	root := func(p []float64) float64 { return 0*math.Sqrt(p[0]) + ridge(0, 0, 1, 1)(p) }
	slope := logPDF(func(x float64) float64 { return bioassay([]float64{1, x}) })
	for _, c := range []struct {
		err          error
		right, wrong string
	}{
		{errorOf(continuous.MetropolisN(t.Context(), seeded(1), bioassay, []float64{0, 0}, defaults)), "Softplus", "Lower"},
		{errorOf(continuous.FromDensity(slope, -inf, inf)), "Softplus", "range"},
		{errorOf(continuous.MetropolisN(t.Context(), seeded(1), root, []float64{1, 0}, defaults)), "Lower and Upper", "Softplus"},
		{errorOf(continuous.FromDensity(gamma(1).density, -inf, inf)), "range", "Softplus"},
	} {
		proptest.Fails(t, c.err, discrete.ErrInvalid, "NaN", c.right)
		proptest.Equal(t, strings.Contains(c.err.Error(), c.wrong), false)
	}
}
