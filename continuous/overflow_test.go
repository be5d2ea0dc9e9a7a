//go:build full

package continuous_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

// logistic is the log chance of a success, written so that it overflows at 709.
func logistic(t float64) float64 { return t - math.Log(1+math.Exp(t)) }

// odd generates numbers of about size from lo to hi that no one would type.
func odd(lo, hi float64) *rapid.Generator[float64] {
	return rapid.Map(rapid.IntRange(1, 999), func(k int) float64 { return lo * math.Pow(hi/lo, float64(k)/1000) * (1 + math.Sqrt2/1000) })
}

func TestAnOverflowNearTheMassIsRefusedAtAnyScale(t *testing.T) {
	shapes := []struct {
		d       logPDF
		shifted bool // it is defined on the whole line
	}{
		{func(x float64) float64 { return student(1)(x/2.5) + logistic(x) }, true},
		{func(x float64) float64 { return bell(0, 1000)(x) + logistic(x) }, true},
		{func(x float64) float64 { return student(1)(x/3) + logistic(x*x) }, true},
		{func(x float64) float64 { return 40 * logistic(x) }, true},
		{func(x float64) float64 { return -x - 1.01*math.Log1p(math.Exp(-x)) }, true},
		{func(x float64) float64 { return -0.01 * math.Log(math.Cosh(x)) }, true},
		{cut(logPDF(func(x float64) float64 { return -51*math.Log(x) - 1.01*math.Log1p(math.Pow(x, -50)) }), 1e-300, inf), false},
		{cut(logPDF(func(x float64) float64 { return math.Log(math.Gamma(x) / math.Gamma(x+3)) }), 1, inf), false},
		{cut(logPDF(func(x float64) float64 { return -0.505 * math.Log(x*x) }), 1, inf), false},
	}
	proptest.Check(t, func(t *rapid.T) {
		shape := shapes[rapid.IntRange(0, len(shapes)-1).Draw(t, "shape")]
		origin, scale := 0.0, odd(1e-3, 1e3).Draw(t, "scale")*rapid.SampledFrom([]float64{-1, 1}).Draw(t, "side")
		if shape.shifted {
			origin = scale * rapid.Float64Range(-100, 100).Draw(t, "origin")
		}
		err := errorOf(continuous.FromDensity(stretched(shape.d, origin, scale), -inf, inf))
		proptest.Fails(t, err, continuous.ErrImproper, "overflowed")
	})
}

func TestEveryCallNamesThePlaceOfAnOverflow(t *testing.T) {
	posterior := continuous.Posterior(continuous.NewCauchy(0, 2.5), logistic)
	for _, err := range []error{
		errorOf(continuous.FromDensity(posterior, -inf, inf)),
		errorOf(continuous.FromDensity(posterior, -1000, 1000)),
		errorOf(continuous.FromDensity(posterior, 100, inf)), // the bend is out of range
		errorOf(continuous.NewRejection(posterior, continuous.NewCauchy(0, 2.5))),
		errorOf(continuous.Metropolis(t.Context(), seeded(1), posterior, 1, continuous.Config{})),
	} {
		proptest.Fails(t, err, continuous.ErrImproper, "x = 709.", "overflowed")
	}
	slow := continuous.Posterior(pareto(1, inf, inf).density, func(x float64) float64 { return logistic(x / 3) })
	proptest.Fails(t, errorOf(continuous.FromDensity(slow, 300, inf)), continuous.ErrImproper, "x = 212")
	power := logPDF(func(x float64) float64 { return -0.02 * math.Log(math.Pow(x, 100)) })
	proptest.Fails(t, errorOf(continuous.FromDensity(power, 1, inf)), continuous.ErrImproper, "x = 1209.")
}

func TestATailThatOverflowsGoesOn(t *testing.T) {
	// The beta prime density, whose denominator overflows long before 1e30.
	betaPrime := func(a, b float64) pdf {
		return func(x float64) float64 { return math.Pow(x, a-1) / math.Pow(1+x, a+b) }
	}
	for _, c := range [][4]float64{{15, 1, inf, inf}, {20, 2, 20, inf}, {20, 3, 10, 110}} {
		v := proptest.Must(continuous.FromDensity(betaPrime(c[0], c[1]), 0, inf))
		near(t, []float64{v.Mean(), v.Variance()}, c[2:], 1e-8)
	}
	// This one loses 1e-6 of its mass, which is too much for a CDF but not for a chain.
	proptest.Fails(t, errorOf(continuous.FromDensity(betaPrime(40, 1), 0, inf)), continuous.ErrImproper, "+Inf", "LogPDF")
	run := proptest.Must(continuous.Metropolis(t.Context(), seeded(1), cut(betaPrime(40, 1), 0, inf), 1, defaults))
	follows(t, run.Draws(0), 10000, func(x float64) float64 { return math.Pow(x/(1+x), 40) })
}

func TestATrueEdgeNeedsNoHint(t *testing.T) {
	tier.Slow(t)
	shapes := []known{
		ofDistribution("normal", standard), gamma(0.5), gamma(7), logNormal(0, 3), laplace(1, 1), pareto(0.5, inf, inf), staircase(50),
	}
	var wholes []*continuous.Inverse
	for _, k := range shapes {
		wholes = append(wholes, proptest.Must(continuous.FromDensity(k.density, k.lo, k.hi)))
	}
	proptest.Check(t, func(t *rapid.T) {
		i := rapid.IntRange(0, len(shapes)-1).Draw(t, "shape")
		k, whole := shapes[i], wholes[i]
		lo, hi := whole.Quantile(odd(1e-4, 0.4).Draw(t, "below")), whole.Quantile(1-odd(1e-4, 0.4).Draw(t, "above"))
		v := proptest.Must(continuous.FromDensity(cut(k.density, lo, hi), -inf, inf))
		x := v.Quantile(0.5)
		near(t, (k.cdf(x)-k.cdf(lo))/(k.cdf(hi)-k.cdf(lo)), 0.5, 1e-9)
	})
}

func TestARemoteEdgeIsMeantIfTypedOrHinted(t *testing.T) {
	halfCauchy := func(end float64, hints ...float64) (*continuous.Inverse, error) {
		return continuous.FromDensity(cut(student(1), 0, end), 0, inf, hints...)
	}
	mean := func(end float64) float64 { return math.Log1p(end*end) / 2 / math.Atan(end) }
	for _, end := range []float64{709.7827, 1234.567891, math.MaxInt32, 2.5e20, 1e100, 1e3 * math.Pi, math.Exp(20), math.Pow(10, 3.5), 5 * math.Sqrt2} {
		alike(t, proptest.Must(halfCauchy(end)).Mean(), mean(end), 1e-8)
	}
	end := 1e3 * math.Sqrt2
	proptest.Fails(t, errorOf(halfCauchy(end)), continuous.ErrImproper, "hint")
	alike(t, proptest.Must(halfCauchy(end, end)).Mean(), mean(end), 1e-8)
}

func TestOtherEdgesAreMeant(t *testing.T) {
	// Where one mode gives way to the next, the density curves sharply but not for long.
	modes := mixture{{0.5, continuous.NewNormal(-8.6, 0.84)}, {0.5, continuous.NewNormal(1.2, 0.3)}}
	start := -8 * math.Sqrt2
	matches(t, proptest.Must(continuous.FromDensity(cut(modes, start, inf), -inf, inf)), proptest.Must(continuous.FromDensity(modes, start, inf)).CDF)

	// Overflow cuts off what is far from 0, and this edge cuts off what is near.
	least := 2e30 * math.Sqrt2
	heavy := cut(logPDF(func(x float64) float64 { return -6 * math.Log(x) }), least, inf)
	alike(t, proptest.Must(continuous.FromDensity(heavy, -inf, inf)).Mean(), 1.25*least, 1e-8)

	// A histogram may begin with a count of 1 and then 2, as the least floats do.
	bins := mixture{{1.0 / 3, continuous.NewUniform(math.Sqrt2, math.Sqrt2+1)}, {2.0 / 3, continuous.NewUniform(math.Sqrt2+1, math.Sqrt2+2)}}
	matches(t, proptest.Must(continuous.FromDensity(bins, 0, 9)), bins.CDF)

	// A bend that is too slight to be the trace of anything.
	rippled := logPDF(func(x float64) float64 { return -x - 0.01*math.Hypot(x-1, 0.01) })
	proptest.Equal(t, errorOf(continuous.FromDensity(cut(rippled, 0, 2*math.Sqrt2), 0, inf)), nil)

	end := 5 * math.Sqrt2
	rising := cut(continuous.Posterior(student(1), func(x float64) float64 { return 5 * math.Log(x) }), 0, end)
	matches(t, proptest.Must(continuous.FromDensity(rising, 0, inf)), proptest.Must(continuous.FromDensity(rising, 0, end)).CDF)

	end *= 1e8
	island := mixture{{0.99, unit}, {0.01, continuous.NewUniform(end/2, end)}}
	matches(t, proptest.Must(continuous.FromDensity(island, 0, inf)), island.CDF)

	// The NaN beyond this edge starts at 1, where the likelihood has its own end.
	prior := continuous.NewUniform(math.Sqrt(0.1), math.Sqrt(0.5))
	unguarded := logPDF(func(x float64) float64 { return prior.LogProb(x) + 0*math.Log(1-x) })
	matches(t, proptest.Must(continuous.FromDensity(unguarded, -inf, inf)), prior.CDF)
}
