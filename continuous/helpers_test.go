package continuous_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/internal/testkit/proptest"
)

type (
	pdf    = continuous.PDF
	logPDF = continuous.LogPDF
)

var (
	inf, nan = math.Inf(1), math.NaN()
	standard = continuous.NewNormal(0, 1)

	// kernel has the area π/16 on [0, 1], of which kernelBelowHalf lies below 0.5.
	kernel = pdf(func(x float64) float64 { return math.Pow(x, 0.5) * math.Pow(1-x, 1.5) })
	flat   = pdf(func(float64) float64 { return 1 })
)

const kernelBelowHalf = 0.7122065907891938

func kernelCDF(x float64) float64 {
	a := math.Asin(math.Sqrt(x))
	return (2*a + math.Sin(2*a)/2 - math.Sin(4*a)/2 - math.Sin(6*a)/6) / math.Pi
}

func seeded(seed uint64) rand.Source { return rand.NewPCG(seed, 1654) }

// stuck is a source that always gives the same word.
type stuck uint64

func (s stuck) Uint64() uint64 { return uint64(s) }

var stuckSources = []stuck{0, 1, 1 << 63, math.MaxUint64}

func errorOf[V any](_ V, err error) error { return err }

// near fails the test unless got is within margin of want.
func near[V float64 | []float64](t proptest.T, got, want V, margin float64) {
	t.Helper()
	proptest.Equal(t, got, want, cmpopts.EquateApprox(0, margin))
}

// alike is near for a margin that is a fraction of want.
func alike(t proptest.T, got, want, fraction float64) {
	t.Helper()
	proptest.Equal(t, got, want, cmpopts.EquateApprox(fraction, 0), cmpopts.EquateNaNs())
}

// follows fails the test if the draws' CDF strays from cdf by more than that of
// so many independent draws would, once in 1e9 (Dvoretzky, Kiefer and Wolfowitz).
func follows(t proptest.T, draws []float64, independent float64, cdf func(float64) float64) {
	t.Helper()
	for i, x := range slices.Sorted(slices.Values(draws)) {
		share := (float64(i) + 0.5) / float64(len(draws))
		if !(math.Abs(cdf(x)-share) <= math.Sqrt(math.Log(2e9)/2/independent)) {
			t.Fatalf("%.4f of the draws are below %v, want %.4f", share, x, cdf(x))
		}
	}
}

// bell is the logarithm of a normal density, without its constant.
func bell(mu, sigma float64) logPDF {
	return func(x float64) float64 { z := (x - mu) / sigma; return -z * z / 2 }
}

// plain is d as a PDF, free to underflow and overflow.
func plain(d continuous.Density) pdf {
	return func(x float64) float64 { return math.Exp(d.LogProb(x)) }
}

// cut is d on [lo, hi], and zero elsewhere.
func cut(d continuous.Density, lo, hi float64) logPDF {
	return func(x float64) float64 {
		if x < lo || x > hi {
			return -inf
		}
		return d.LogProb(x)
	}
}

// A mixture is a Normalized sum of distributions.
type mixture []component

type component struct {
	share float64
	continuous.Normalized
}

func (m mixture) LogProb(x float64) float64 {
	logs := make([]float64, len(m))
	for i, c := range m {
		logs[i] = math.Log(c.share) + c.LogProb(x)
	}
	return continuous.LogSumExp(logs)
}

func (m mixture) CDF(x float64) (p float64) {
	for _, c := range m {
		p += c.share * c.CDF(x)
	}
	return p
}

var twoModes = mixture{{0.3, continuous.NewNormal(-20, 1)}, {0.7, continuous.NewNormal(20, 1)}}

var brief = continuous.Config{Warmup: 1000, Draws: 1500}

// jagged is 0 or 30, by a hash of x.
func jagged(x float64) float64 {
	return 30 * float64(rand.NewPCG(math.Float64bits(x), 1).Uint64()%2)
}

// within is log where inside holds, and -Inf elsewhere.
func within(log logTarget, inside func(p []float64) bool) logTarget {
	return func(p []float64) float64 {
		if !inside(p) {
			return -inf
		}
		return log(p)
	}
}

type logTarget = func([]float64) float64
