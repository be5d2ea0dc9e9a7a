package proposal

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/random"
	"github.com/odds/odds/internal/testkit/proptest"
)

func near(t *testing.T, got, want, margin float64) {
	t.Helper()
	proptest.Equal(t, got, want, cmpopts.EquateApprox(0, margin))
}

// fitShape fits independent draws, with no limit to its work.
func fitShape(t *testing.T, draws [][]float64) *Shape {
	f := &Fitter{Pause: func(int) {}, Credit: math.Inf(1), sample: Sample{Draws: draws, Worth: 1}}
	return f.shape(OfLaw(nil, 0, 1), draws)
}

func logNormal(x, mean, sd float64) float64 {
	return -math.Pow((x-mean)/sd, 2)/2 - math.Log(sd*math.Sqrt(2*math.Pi))
}

// A group is a hierarchical model: effects that data pull from their common mean,
// then that mean, then the positive scale of their prior.
var data = []float64{28, 8, -3, 18, -1}

func effect(datum, mean, scale float64) (center, sd float64) {
	const noise = 10
	share := scale * scale / (scale*scale + noise*noise)
	return mean + share*(datum-mean), noise * math.Sqrt(share)
}

func drawGroup(rng *rand.Rand, logScale float64) (x []float64, logProb float64) {
	mean, scale := 3*rng.NormFloat64(), math.Exp(logScale)
	logProb = logNormal(mean, 0, 3) + logNormal(logScale, 1, 1) - logScale
	for _, datum := range data {
		center, sd := effect(datum, mean, scale)
		x = append(x, center+sd*rng.NormFloat64())
		logProb += logNormal(x[len(x)-1], center, sd)
	}
	return append(x, mean, scale), logProb
}

func TestAFitKeepsTheNeckOpenToItsDeepestDraws(t *testing.T) {
	rng, draws := rand.New(rand.NewPCG(1, 2)), make([][]float64, 3000)
	for i := range draws {
		draws[i], _ = drawGroup(rng, 1+rng.NormFloat64())
	}
	m := Mix(Part{fitShape(t, draws), 1})
	for _, logScale := range []float64{1, -2.5} {
		mean := 0.0
		for range 100 {
			x, logProb := drawGroup(rng, logScale)
			mean += (logProb - m.At(x).LogProb) / 100
		}
		near(t, mean, -0.2, 0.7)
	}
}

// A chain that starts from the target must still follow it after a few moves of
// any one kind, however badly the mixture fits.
func TestEachMoveKeepsTheTarget(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	sample := func(x0, x1 func() float64) (draws [][]float64) {
		for range 500 {
			a := x0()
			draws = append(draws, []float64{math.Exp(a), math.Exp(a/2) * x1()})
		}
		return draws
	}
	m := Mix(Part{fitShape(t, sample(rng.NormFloat64, rng.NormFloat64)), 1}, Part{Normal([]float64{2, 1}, [][]float64{{1, 1}, {0, 0.5}}, []float64{0.3, 0}), 2})
	logTarget := func(x []float64) float64 {
		if x[0] <= 0 {
			return math.Inf(-1)
		}
		return -x[0] - x[1]*x[1]/2
	}
	for name, move := range map[string]func(to, from *Point) float64{
		"jump":    func(to, from *Point) float64 { return to.Jump(rng, from) },
		"redraw":  func(to, from *Point) float64 { return to.Redraw(rng, from, 1) },
		"walk":    func(to, from *Point) float64 { return to.Walk(rng, from, rng.IntN(2), rng.NormFloat64()) },
		"stretch": func(to, from *Point) float64 { return to.Stretch(rng, from, rng.NormFloat64()) },
	} {
		t.Run(name, func(t *testing.T) {
			const chains, steps = 4000, 8
			var first, second, moves float64
			for range chains {
				here, next := m.At([]float64{rng.ExpFloat64(), rng.NormFloat64()}), m.At([]float64{1, 1})
				for range steps {
					logRatio := move(next, here)
					logRatio -= next.Finish()
					if random.Accept(rng, logTarget(next.X)-logTarget(here.X)+logRatio) {
						here, next, moves = next, here, moves+1
					}
				}
				first, second = first+here.X[0]/chains, second+here.X[1]*here.X[1]/chains
			}
			near(t, first, 1, 0.06)
			near(t, second, 1, 0.09)
			near(t, moves/chains/steps, 0.5, 0.3)
		})
	}
}

func TestAFitFollowsCurvesAndProducts(t *testing.T) {
	rng, draws, entropy := rand.New(rand.NewPCG(9, 10)), make([][]float64, 1500), 0.0
	for i := range draws {
		a, b := rng.NormFloat64(), 1+rng.NormFloat64()
		curve, product := a*a+0.1*rng.NormFloat64(), a*b+0.1*rng.NormFloat64()
		draws[i] = []float64{curve, product, a, b}
		entropy -= (logNormal(a, 0, 1) + logNormal(b, 1, 1) + logNormal(curve, a*a, 0.1) + logNormal(product, a*b, 0.1)) / 1500
	}
	_, logLikelihood := fitShape(t, draws).residuals(draws)
	near(t, -logLikelihood/1500, entropy, 0.2)
}

// denseDraws are of a normal in which each parameter depends on every earlier one.
func denseDraws(rng *rand.Rand, params, n int) (draws [][]float64) {
	weights := vector.Matrix(params, params)
	for i := range weights {
		weights[i] = vector.Map(weights[i][:i], func(float64) float64 { return rng.NormFloat64() / 4 })
	}
	for range n {
		x := make([]float64, params)
		for i := range x {
			x[i] = vector.Dot(weights[i], x) + rng.NormFloat64()
		}
		draws = append(draws, x)
	}
	return draws
}

func TestAWideFitKeepsDenseCorrelations(t *testing.T) {
	const params, n = 24, 2000
	draws := denseDraws(rand.New(rand.NewPCG(1, 2)), params, n)
	_, logLikelihood := fitShape(t, draws).residuals(draws)
	near(t, logLikelihood/n, params*(logNormal(0, 0, 1)-0.5), 0.3)
}

func TestALineFromCompactColumnsIsTheLineFromAllDraws(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		params, n := rapid.IntRange(2, 8).Draw(t, "params"), rapid.IntRange(20, 60).Draw(t, "draws")
		draws := denseDraws(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1)), params, n)
		d := newDataset(slices.Repeat([]link{{width: 1}}, params), draws, float64(n))
		others := []int{1, 2, 3, 4, 5, 6, 7}[:params-1]
		want := regress(d.columns[feature(0, linear)], nil, d.candidates(others, linear, innovation, 1), params)
		proptest.Equal(t, d.line(0, others, 1, params), want, cmp.AllowUnexported(term{}), cmpopts.EquateApprox(0, 1e-9))
	})
}

func TestASkewTIsRecoveredFromItsDraws(t *testing.T) {
	rng, want := rand.New(rand.NewPCG(5, 6)), newSkewT(3, half{1, 1}, half{2, 0.1})
	got := fitSkewT(vector.Map(make([]float64, 20000), func(float64) float64 { return want.Draw(rng) }))
	for _, x := range []float64{-30, 0, 3, 8} {
		near(t, got.LogProb(x), want.LogProb(x), 0.15)
	}
	near(t, Cauchy(1, 2).LogProb(3), -math.Log(4*math.Pi), 1e-12)
}

func TestRegressKeepsItsDigitsOnNearlyEqualColumns(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	columns, y := vector.Matrix(4, 200), make([]float64, 200)
	for i := range y {
		a, gap := rng.NormFloat64(), 1e-8*rng.NormFloat64()
		columns[0][i], columns[1][i], columns[2][i], columns[3][i] = 1, a, a+gap, rng.NormFloat64()
		y[i] = 5 + 3*a + 1e8*gap + 1e-4*rng.NormFloat64()
	}
	var candidates []candidate
	for f, values := range columns {
		candidates = append(candidates, candidate{term{feature: f}, values, 0.1})
	}
	f := regress(y, nil, candidates, 4)
	proptest.Equal(t, len(f), 3)
	near(t, f.at([]float64{1, 2, 2 + 1e-8, 100}), 12, 1e-3)
}
