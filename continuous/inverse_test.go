package continuous_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
	"github.com/odds/odds/sampling"
)

// matches checks v's CDF against the true one at its quantiles, and that those
// are in order and right to the nearest floats.
func matches(t proptest.T, v *continuous.Inverse, cdf func(float64) float64) {
	t.Helper()
	ps := continuous.Linspace(0.001, 0.999, 199)
	for p := 1e-4; p > 1e-12; p /= 10 {
		ps = append(ps, p, 1-p)
	}
	slices.Sort(ps)
	before := -inf
	for _, p := range ps {
		x := v.Quantile(p)
		if got, want := v.CDF(x), cdf(x); !(math.Abs(got-want) <= 1e-9) {
			t.Fatalf("CDF(%v) = %v, want %v", x, got, want)
		}
		rounding := 0x1p-51*math.Abs(x) + 1e-320
		if !(before <= x && v.CDF(x-rounding) <= p+1e-13 && v.CDF(x+rounding) >= p-1e-13) {
			t.Fatalf("Quantile(%v) = %v, after %v, and its CDF is %v", p, x, before, v.CDF(x))
		}
		before = x
	}
}

func TestFromDensityMatchesClosedForms(t *testing.T) {
	tier.Medium(t)
	for _, k := range catalogue() {
		t.Run(k.name, func(t *testing.T) {
			v, err := continuous.FromDensity(k.density, k.lo, k.hi, k.hints...)
			if err != nil {
				t.Fatal(err)
			}
			matches(t, v, k.cdf)
			spread := v.Quantile(0.75) - v.Quantile(0.25)
			for i, want := range k.moments {
				if got := []float64{v.Mean(), v.Variance()}[i]; want == 0 && i == 0 {
					near(t, got, 0, 1e-9*spread)
				} else {
					alike(t, got, want, 1e-8)
				}
			}
		})
	}
}

func TestFromDensityMatchesTheReference(t *testing.T) {
	var file struct {
		Probabilities []float64
		Cases         []struct {
			Name      string
			LogArea   float64 `json:"log_normalising_constant"`
			Mean      *float64
			Quantiles []float64
		}
	}
	proptest.Load(t, "densities.json", &file)
	densities := map[string]known{
		"beta_kernel":        {density: kernel, hi: 1},
		"beta_kernel_offset": {density: logPDF(func(x float64) float64 { return kernel.LogProb(x) - 5000 }), hi: 1},
		"normal":             {density: plain(bell(0, 1)), lo: -inf, hi: inf},
		"gamma_half":         {density: plain(gamma(0.5).density), hi: inf},
		"arcsine":            {density: pdf(func(x float64) float64 { return math.Pow(x*(1-x), -0.5) }), hi: 1},
		"cauchy":             {density: pdf(func(x float64) float64 { return 1 / (1 + x*x) }), lo: -inf, hi: inf},
		"narrow_far":         {density: bell(1000, 0.01), lo: -inf, hi: inf},
		"mixture_spike": {density: logPDF(func(x float64) float64 {
			return continuous.LogSumExp([]float64{math.Log(0.6) + bell(0, 1)(x), math.Log(40) + bell(50, 0.01)(x)})
		}), lo: -inf, hi: inf},
		"gap": {density: pdf(func(x float64) float64 {
			return math.Exp(cut(flat, 0, 1)(x)) + 2*math.Exp(cut(flat, 2, 3)(x))
		}), hi: 3},
		"normal_tail_40": {density: bell(0, 1), lo: 40, hi: inf},
	}
	proptest.Equal(t, len(file.Cases), len(densities))
	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			k := densities[c.Name]
			v := proptest.Must(continuous.FromDensity(k.density, k.lo, k.hi))
			near(t, v.LogArea(), c.LogArea, 1e-9)
			for i, p := range file.Probabilities {
				near(t, v.CDF(c.Quantiles[i]), p, 1e-9)
				near(t, v.CDF(v.Quantile(p)), p, 1e-9)
			}
			if c.Mean == nil {
				alike(t, v.Mean(), nan, 0)
			} else {
				near(t, v.Mean(), *c.Mean, 1e-8)
			}
		})
	}
}

func TestWorkedKernel(t *testing.T) {
	v := proptest.Must(continuous.FromDensity(kernel, 0, 1))
	near(t, math.Exp(v.LogArea()), math.Pi/16, 1e-9)
	near(t, math.Exp(v.LogArea())*v.CDF(0.5), 0.13984143709134772, 1e-9)
	near(t, v.CDF(0.5), kernelBelowHalf, 1e-9)
	near(t, v.LogProb(0.5), math.Log(0.25*16/math.Pi), 1e-9)
	proptest.Equal(t, []float64{v.Quantile(0), v.Quantile(1), v.LogProb(2)}, []float64{0, 1, -inf})

	const n = 20000
	rejected := make([]float64, n)
	proptest.Equal(t, proptest.Must(continuous.NewRejection(kernel, continuous.NewUniform(0, 1))).Fill(seeded(1), rejected), nil)
	walked := proptest.Must(continuous.Metropolis(t.Context(), seeded(1), kernel, 0.5, continuous.Config{})).Draws(0)
	for _, draws := range [][]float64{slices.Collect(sampling.Draws(seeded(1), v, n)), rejected, walked} {
		follows(t, draws, n, kernelCDF)
		above := slices.DeleteFunc(draws, func(x float64) bool { return x < 0.5 })
		near(t, 1-float64(len(above))/n, kernelBelowHalf, 0.015)
	}
}

func TestNormalCutFarOut(t *testing.T) {
	v := proptest.Must(continuous.FromDensity(standard, 10, 11))
	near(t, v.Mean(), 10.098068374933, 1e-12)
	near(t, []float64{v.LogProb(9.9), v.LogProb(11.1)}, []float64{-inf, -inf}, 0)
	for _, src := range stuckSources {
		near(t, v.Sample(src), 10.5, 0.5)
	}
}

func TestCDFAtTheFloatNextToAPole(t *testing.T) {
	v := proptest.Must(continuous.FromDensity(gamma(0.01).density, 0, inf))
	near(t, v.CDF(0x1p-1074), math.Exp2(-10.74)/math.Gamma(1.01), 1e-9)
}

// Here x+1 rounds to 2 at the last float, so the formula has its pole one float early.
func TestAPoleBesideAnEndIsAtThatEnd(t *testing.T) {
	v := proptest.Must(continuous.FromDensity(stretched(beta(1, 0.45), -1, 2), -1, 1))
	near(t, v.CDF(1-0x1p-52), 1-math.Pow(0x1p-53, 0.45), 1e-9)
}

func TestNoDrawFallsWhereTheDensityIsZero(t *testing.T) {
	islands := mixture{{0.5, continuous.NewUniform(0.1, 0.3)}, {0.5, continuous.NewUniform(1.1, 1.3)}}
	v := proptest.Must(continuous.FromDensity(islands, -inf, inf))
	ps := []float64{0x1p-53, 1 - 0x1p-53}
	for p := v.CDF(1) - 1e-14; p < v.CDF(1)+1e-14; p = math.Nextafter(p, 1) {
		ps = append(ps, p)
	}
	for _, p := range ps {
		near(t, islands.LogProb(v.Quantile(p)), math.Log(2.5), 1e-12)
	}
}

func TestExtremeQuantilesStayInTheTail(t *testing.T) {
	v := proptest.Must(continuous.FromDensity(standard, -inf, inf))
	for p := 1e-8; p > 1e-15; p /= 3 {
		near(t, v.Quantile(p), standard.Quantile(p), 0.05)
	}
}

// mixtures generates up to three modes of any kind at any common scale, each
// wide enough for the scan.
var mixtures = rapid.Custom(func(t *rapid.T) (m mixture) {
	scale := math.Pow(10, float64(rapid.IntRange(-9, 9).Draw(t, "log scale")))
	n := rapid.IntRange(1, 3).Draw(t, "modes")
	for range n {
		center := scale * float64(rapid.IntRange(-100, 100).Draw(t, "center"))
		width := scale * rapid.Float64Range(1, 10).Draw(t, "width")
		m = append(m, component{1 / float64(n), []continuous.Normalized{
			continuous.NewNormal(center, width), continuous.NewCauchy(center, width), continuous.NewUniform(center-width, center+width),
		}[rapid.IntRange(0, 2).Draw(t, "kind")]})
	}
	return m
})

func TestFromDensityOfMixtures(t *testing.T) {
	tier.Slow(t)
	proptest.Check(t, func(t *rapid.T) {
		m := mixtures.Draw(t, "mixture")
		matches(t, proptest.Must(continuous.FromDensity(m, -inf, inf)), m.CDF)
	})
}

func TestAConstantFactorChangesNothing(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		k := gamma(rapid.Float64Range(0.2, 30).Draw(t, "shape"))
		offset := rapid.SampledFrom([]float64{-1e6, -5000, -730, 1, 800, 1e6}).Draw(t, "offset")
		v := proptest.Must(continuous.FromDensity(k.density, 0, inf))
		w := proptest.Must(continuous.FromDensity(logPDF(func(x float64) float64 { return k.density.LogProb(x) + offset }), 0, inf))
		near(t, w.LogArea()-offset, v.LogArea(), 1e-9)
		for seed := range uint64(10) {
			near(t, v.CDF(w.Sample(seeded(seed))), v.CDF(v.Sample(seeded(seed))), 1e-9)
		}
	})
}

// The documentation promises this width.
func TestTheScanSeesEveryModeWideEnough(t *testing.T) {
	tier.Medium(t)
	proptest.Check(t, func(t *rapid.T) {
		from := math.Pow(10, rapid.Float64Range(-12, 11.99).Draw(t, "log distance"))
		m := mixture{{0.5, continuous.NewUniform(-1, 0)}, {0.5, continuous.NewUniform(from, from*1.011)}}
		near(t, proptest.Must(continuous.FromDensity(m, -inf, inf)).CDF(0), 0.5, 1e-9)
	})
}

func TestFromDensityWithManyHints(t *testing.T) {
	k := staircase(200)
	matches(t, proptest.Must(continuous.FromDensity(k.density, k.lo, k.hi, continuous.Linspace(200, 0, 201)...)), k.cdf)
}

func TestAMomentOutOfReachIsNaN(t *testing.T) {
	tier.Slow(t)
	v := proptest.Must(continuous.FromDensity(pdf(func(x float64) float64 { return math.Pow(math.Sin(x)/x, 4) }), 0, inf))
	near(t, v.LogArea(), math.Log(math.Pi/3), 1e-9)
	alike(t, v.Variance(), nan, 0)
	// The mean is e^450, but it comes from around e^900.
	alike(t, proptest.Must(continuous.FromDensity(logNormal(0, 30).density, 0, inf)).Mean(), nan, 0)
}

func TestFromDensitySeesEveryBin(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		bins := rapid.OneOf(rapid.Just(2000), rapid.IntRange(100, 2000)).Draw(t, "bins")
		lo := rapid.SampledFrom([]float64{0, -500, 1e5}).Draw(t, "lo")
		floor := rapid.SampledFrom([]float64{0, 1}).Draw(t, "floor")
		lone := float64(1 + rand.New(seeded(rapid.Uint64().Draw(t, "seed"))).IntN(bins-1))
		v := proptest.Must(continuous.FromDensity(pdf(func(x float64) float64 {
			if bin := math.Floor(x - lo); bin == 0 || bin == lone {
				return floor + 1
			}
			return floor
		}), lo, lo+float64(bins)))
		near(t, v.CDF(lo+lone), (1+floor*lone)/(2+floor*float64(bins)), 1e-9)
	})
}

func TestLogProbIsTheLimitWhereTheFormulaIsNaN(t *testing.T) {
	sinc := pdf(func(x float64) float64 { return math.Sin(x) * math.Sin(x) / (x * x) })
	twice := func(a, b float64) logPDF {
		return func(x float64) float64 { return a*math.Log(x) - b*math.Log(x) }
	}
	for name, c := range map[string]struct {
		d               continuous.Density
		lo, hi, x, want float64
	}{
		"lower end":       {beta(1, 8), 0, 1, 0, math.Log(8)},
		"upper end":       {beta(8, 1), 0, 1, 1, math.Log(8)},
		"end of a guard":  {cut(beta(8, 1), 0, 1), -inf, inf, 1, math.Log(8)},
		"0/0 inside":      {sinc, -math.Pi, math.Pi, 0, -math.Log(2 * 1.4181515761326284)},
		"root":            {twice(2, 1), 0, 1, 0, -inf},
		"pole":            {twice(0.5, 1), 0, 1, 0, inf},
		"beyond a pole":   {beta(2, 0.5), -inf, inf, math.Nextafter(1, 2), -inf},
		"beyond the root": {beta(2, 0.5), -inf, inf, -1e-300, -inf},
	} {
		t.Run(name, func(t *testing.T) {
			near(t, proptest.Must(continuous.FromDensity(c.d, c.lo, c.hi)).LogProb(c.x), c.want, 1e-9)
		})
	}
}

func TestFromDensityRefuses(t *testing.T) {
	power := func(k float64) pdf { return func(x float64) float64 { return math.Pow(math.Abs(x), k) } }
	nanOn := func(lo, hi float64) logPDF {
		return func(x float64) float64 { return 0 * math.Sqrt((x-lo)*(x-hi)) }
	}
	noise := rand.New(seeded(1))
	for name, c := range map[string]struct {
		d        continuous.Density
		lo, hi   float64
		sentinel error
		phrase   string
	}{
		"nil":              {nil, 0, 1, discrete.ErrInvalid, "density is nil"},
		"zero value":       {continuous.Normal{}, 0, 1, discrete.ErrInvalid, "zero continuous.Normal"},
		"empty range":      {flat, 1, 1, discrete.ErrInvalid, "[1, 1]"},
		"NaN end":          {flat, 0, nan, discrete.ErrInvalid, "[0, NaN]"},
		"all NaN":          {nanOn(-1, 2), 0, 1, discrete.ErrInvalid, "x = 0.5"},
		"NaN amid":         {nanOn(0.31, 0.32), 0, 1, discrete.ErrInvalid, "x = 0.31"},
		"NaN to the end":   {nanOn(0.9, 2), 0, 1, discrete.ErrInvalid, "x = 0.9"},
		"negative lobe":    {pdf(math.Sin), 0, 7, discrete.ErrInvalid, "negative"},
		"shape lost":       {logPDF(func(x float64) float64 { return -1e18 - x*x }), -5, 5, discrete.ErrInvalid, "-1e+18"},
		"zero":             {pdf(func(float64) float64 { return 0 }), 0, 1, continuous.ErrNoMass, "[0, 1]"},
		"narrow PDF":       {plain(bell(1000*math.Pi, 0.001)), -inf, inf, continuous.ErrNoMass, "hint"},
		"all underflow":    {plain(standard), 40, inf, continuous.ErrNoMass, "LogPDF"},
		"some underflow":   {plain(standard), 37.5, inf, continuous.ErrNoMass, "underflows"},
		"few digits":       {plain(standard), 38.2, 38.3, continuous.ErrNoMass, "underflows"},
		"log of underflow": {logPDF(func(x float64) float64 { return math.Log(math.Exp(-x * x / 2)) }), 38, inf, continuous.ErrNoMass, "underflows"},
		"1/x to infinity":  {power(-1), 1, inf, continuous.ErrImproper, "+Inf"},
		"1/x to 0":         {power(-1), 0, 1, continuous.ErrImproper, "x = 0,"},
		"1/x² to 0":        {power(-2), -1, 1, continuous.ErrImproper, "infinite"},
		"inner 1/x":        {pdf(func(x float64) float64 { return power(-1)(x - 0.3) }), 0, 1, continuous.ErrImproper, "x = 0.3"},
		"flat line":        {flat, -inf, inf, continuous.ErrImproper, "-Inf"},
		"hidden by x²":     {pdf(func(x float64) float64 { return 1 / math.Sqrt(1+x*x) }), 0, inf, continuous.ErrImproper, "e+154"},
		"raised floor":     {pdf(func(x float64) float64 { return math.Exp(-x*x) + 1e-300 }), 0, inf, continuous.ErrImproper, "+Inf"},
		"beyond float64":   {power(-1.01), 1, inf, continuous.ErrImproper, "+Inf"},
		"overflow":         {plain(gamma(200).density), 0, inf, continuous.ErrImproper, "LogPDF"},
		"too narrow":       {bell(1e15, 1), -inf, inf, continuous.ErrNotConverged, "e+1"},
		"one float":        {cut(flat, 1, 1), 0, 3, continuous.ErrNotConverged, "1e-9"},
		"coarse jump":      {cut(flat, 1e9, 1e9+1), 1e9, 1e9 + 2, continuous.ErrNotConverged, "hint"},
		"slow pole":        {pdf(func(x float64) float64 { return power(-2)(math.Log(x)) / x }), 0, 0.5, continuous.ErrNotConverged, "x = 0"},
		"noise":            {pdf(func(float64) float64 { return 1 + 1e-3*noise.Float64() }), 0, 1, continuous.ErrNotConverged, "rounding errors"},
		"huge constant":    {logPDF(func(x float64) float64 { return -1e11 - x*x }), -5, 5, continuous.ErrNotConverged, "-1e+11"},
	} {
		t.Run(name, func(t *testing.T) {
			proptest.Fails(t, errorOf(continuous.FromDensity(c.d, c.lo, c.hi)), c.sentinel, "continuous.FromDensity", c.phrase)
		})
	}
	proptest.Fails(t, errorOf(continuous.FromDensity(flat, 0, 1, 0.5, 2)), discrete.ErrInvalid, "hint 2 at index 1")
	proptest.Fails(t, errorOf(continuous.FromDensity(flat, 0, 1, nan)), discrete.ErrInvalid, "hint NaN")
}

func BenchmarkFromDensity(b *testing.B) {
	for b.Loop() {
		proptest.Must(continuous.FromDensity(kernel, 0, 1))
	}
}

func BenchmarkInverseSample(b *testing.B) {
	v, src := proptest.Must(continuous.FromDensity(kernel, 0, 1)), seeded(1)
	for b.Loop() {
		v.Sample(src)
	}
}
