package proposal

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/vector"
)

// A Part is a shape and its weight in a mixture.
type Part struct {
	*Shape
	Weight float64
}

// A Mixture is a normalised sum of shapes. It is immutable.
type Mixture struct {
	parts      []Part    // the weights sum to 1
	logFactors []float64 // what each part adds to its shape's logProb
}

// Mix returns the mixture of parts, in proportion to their weights.
func Mix(parts ...Part) *Mixture {
	m, total := new(Mixture), 0.0
	for _, p := range parts {
		total += p.Weight
		if i := slices.IndexFunc(m.parts, func(q Part) bool { return q.Shape == p.Shape }); i >= 0 {
			m.parts[i].Weight += p.Weight
		} else {
			m.parts = append(m.parts, p)
		}
	}
	for i, p := range m.parts {
		m.parts[i].Weight /= total
		m.logFactors = append(m.logFactors, math.Log(p.Weight/total)-p.logWidth())
	}
	return m
}

// With returns m with further parts, whose weights are relative to all of m.
func (m *Mixture) With(parts ...Part) *Mixture { return Mix(slices.Concat(m.parts, parts)...) }

// Curved reports whether any part is more than a linear regression.
func (m *Mixture) Curved() bool {
	return slices.ContainsFunc(m.parts, func(p Part) bool { return p.curved() })
}

// Depths returns the parameters that change another's scale by orders of magnitude.
func (m *Mixture) Depths() (params []int) {
	const ratio = 15
	for _, p := range m.parts {
		for _, l := range p.links {
			if l.widest-l.narrowest > math.Log(ratio) {
				param, _ := owner(l.logScale[1].feature)
				params = append(params, param)
			}
		}
	}
	slices.Sort(params)
	return slices.Compact(params)
}

// A Point is a place, and what one mixture makes of it.
type Point struct {
	X       []float64
	LogProb float64

	mixture   *Mixture
	logs      []float64    // of each part's term in the density
	residuals [][]residual // in each part
	features  []float64    // scratch
	counted   int          // the one part that LogProb counts between a move and Finish
}

// At returns a point at a copy of x.
func (m *Mixture) At(x []float64) *Point {
	p := &Point{X: slices.Clone(x), mixture: m, logs: make([]float64, len(m.parts)), features: newFeatures(len(x))}
	p.residuals = vector.Map(m.parts, func(Part) []residual { return make([]residual, len(x)) })
	p.Update()
	return p
}

// Update brings the point up to date with a change in X.
func (p *Point) Update() {
	p.counted = none
	p.Finish()
}

// none is the value of Point.counted when no part is.
const none = -1

// count makes LogProb the term of part k alone, given its shape's logProb.
func (p *Point) count(k int, logProb float64) {
	p.setTerm(k, logProb)
	p.LogProb, p.counted = p.logs[k], k
}

// Finish counts the parts that a move left out, and returns what that takes from
// the move's log ratio, which is never negative. Call it once after a move.
func (p *Point) Finish() float64 {
	for k, part := range p.mixture.parts {
		if k != p.counted {
			p.setTerm(k, part.logProb(p.X, p.residuals[k], p.features))
		}
	}
	p.LogProb = numeric.LogSum(p.logs...)
	if p.counted == none {
		return 0
	}
	return p.LogProb - p.logs[p.counted]
}

func (p *Point) setTerm(k int, logProb float64) {
	p.logs[k] = p.mixture.logFactors[k] + logProb
	if math.IsNaN(logProb) { // on the wrong side of 0, or from overflow
		p.logs[k] = numeric.LogZero
	}
}

// part draws one of the parts, by its share of the density at the point.
func (p *Point) part(rng *rand.Rand) int {
	return pick(rng, len(p.logs), func(k int) float64 { return math.Exp(p.logs[k] - p.LogProb) })
}

// pick draws a number below n, given chances that sum to 1.
func pick(rng *rand.Rand, n int, chance func(int) float64) int {
	rest := rng.Float64()
	for k := range n - 1 {
		rest -= chance(k)
		if rest < 0 {
			return k
		}
	}
	return n - 1
}
