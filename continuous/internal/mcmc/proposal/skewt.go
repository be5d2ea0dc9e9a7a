package proposal

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
)

// A Law is a normalised density of one variable, positive everywhere.
type Law interface {
	LogProb(x float64) float64
	Draw(rng *rand.Rand) float64
}

// A skewT is two halves of Student's t, joined at their mode. Each has its own
// scale and tail, so it fits normals, Cauchys and densities with an edge alike.
type skewT struct {
	mode         float64
	below, above half
	logArea      float64
	shareBelow   float64
}

// A half falls as (1 + tail·(x/scale)²)^-(1+1/tail)/2. Its tail is 1 over the
// degrees of freedom: near 0 for a normal, and 1 for a Cauchy.
type half struct{ scale, tail float64 }

func (h half) area() float64 {
	freedom := 1 / h.tail
	a, _ := math.Lgamma(freedom / 2)
	b, _ := math.Lgamma((freedom + 1) / 2)
	return h.scale * math.Sqrt(freedom*math.Pi) / 2 * math.Exp(a-b)
}

func newSkewT(mode float64, below, above half) *skewT {
	a, b := below.area(), above.area()
	return &skewT{mode, below, above, numeric.Log(a + b), a / (a + b)}
}

// Cauchy returns the law with that median, and that distance to each quartile.
func Cauchy(median, spread float64) Law { return newSkewT(median, half{spread, 1}, half{spread, 1}) }

func (t *skewT) LogProb(x float64) float64 {
	h := t.above
	if x < t.mode {
		h = t.below
	}
	z := (x - t.mode) / h.scale
	return -(1+1/h.tail)/2*math.Log(1+h.tail*z*z) - t.logArea
}

// Draw takes one coordinate of a bivariate t, whose radius has a closed form.
func (t *skewT) Draw(rng *rand.Rand) float64 {
	h, side := t.above, 1.0
	if rng.Float64() < t.shareBelow {
		h, side = t.below, -1
	}
	radius := math.Sqrt((math.Exp(2*h.tail*rng.ExpFloat64()) - 1) / h.tail)
	a, b := rng.NormFloat64(), rng.NormFloat64()
	return t.mode + side*h.scale*radius*math.Sqrt(a*a/(a*a+b*b))
}

func (t *skewT) spread() float64 { return (t.below.scale + t.above.scale) / 2 }

// weight returns how much x counts in a least-squares fit of the law's place.
// It falls in a heavy tail, so that no outlier decides the fit.
func (t *skewT) weight(x float64) float64 {
	z := (x - t.mode) / t.spread()
	return 1 / (1 + (t.below.tail+t.above.tail)/2*z*z)
}

// extraTail is how much heavier than fitted the tails are made. A chain sticks
// wherever its proposal is too thin, and the draws say little about the tails.
// What this costs adds up over the parameters, to about a tenth of all jumps.
func extraTail(params int) float64 { return 0.2 / math.Sqrt(float64(params)) }

func (t *skewT) heavier(extra float64) *skewT {
	return newSkewT(t.mode, half{t.below.scale, t.below.tail + extra}, half{t.above.scale, t.above.tail + extra})
}

// fitSkewT maximises the likelihood of xs by a pattern search. It returns nil if
// they have no spread.
func fitSkewT(xs []float64) *skewT {
	const (
		lightest, heaviest = 1e-3, 2 // tails
		sharpest           = -3      // the log of a half's scale, in spreads
		finestStep         = 0.02
	)
	sorted := slices.Sorted(slices.Values(xs))
	median, spread := middle(sorted)
	if !(0 < spread && spread < math.Inf(1)) {
		return nil
	}
	values, counts := condense(sorted)
	law := func(p [5]float64) *skewT {
		side := func(logScale, tail float64) half {
			return half{spread * math.Exp(max(logScale, sharpest)), min(max(tail, lightest), heaviest)}
		}
		return newSkewT(median+spread*p[0], side(p[1], p[2]), side(p[3], p[4]))
	}
	score := func(p [5]float64) (sum float64) {
		t := law(p)
		for i, x := range values {
			sum += counts[i] * t.LogProb(x)
		}
		return sum
	}
	// The last direction moves the mode and keeps the median, which is the ridge
	// of the likelihood.
	directions := [][5]float64{{0: 1}, {1: 1}, {2: 0.5}, {3: 1}, {4: 0.5}, {0: 1, 1: 0.7, 3: -0.7}}
	var best [5]float64
	top := score(best)
	for step := 0.4; step > finestStep; {
		before := top
		for _, direction := range directions {
			for _, length := range []float64{step, -step} {
				p := best
				for i := range p {
					p[i] += length * direction[i]
				}
				if s := score(p); s > top {
					best, top = p, s
					break
				}
			}
		}
		if !(top-before > 1) { // less than chance would give
			step /= 2
		}
	}
	return law(best)
}

// middle returns the median of sorted values, and the standard deviation of a
// normal that has their quartiles.
func middle(sorted []float64) (median, spread float64) {
	const normalRange = 1.349
	n := len(sorted)
	return sorted[n/2], (sorted[3*n/4] - sorted[n/4]) / normalRange
}

// condense speeds up a likelihood: one value stands for each group of neighbours, with their count.
// The groups shrink toward the ends, which decide the tails.
func condense(sorted []float64) (values, counts []float64) {
	const middleGroups, growth = 40, 3
	for i, n := 0, len(sorted); i < n; {
		size := 1 + min(n/middleGroups, i/growth, (n-1-i)/(growth+1))
		values, counts = append(values, sorted[i+size/2]), append(counts, float64(size))
		i += size
	}
	return values, counts
}
