// Package proposal fits a density to the draws of a target, and proposes moves
// with it.
//
// A [Shape] is a triangular transport map. It takes the parameters in some order,
// and models each by a link, which is a regression on those before it:
//
//	value = mean(earlier) + scale(earlier) × residual
//
// The residuals are independent, and each has its own law, a skewed t. So a shape is
// easy both to draw from and to evaluate, and it is a change of variables too: a step
// in one residual carries all the later parameters along.
//
// The mean and the log scale are sums of features: simple functions of one earlier
// parameter each. A parameter drives a link if it curves the mean, as in a banana, or
// sets the scale. A scale that varies widely makes a funnel, as a hierarchical model
// has. The parameter that drives it is the funnel's depth, and its narrow end the neck.
//
// A [Mixture] of shapes, its parts, covers several modes, or a mode that no one shape fits.
package proposal

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
)

// A Shape is a normalised density. It is immutable.
type Shape struct {
	links []link
	size  int // how many of its numbers were fitted to draws
}

// A link is the regression of one parameter on the features of earlier ones.
type link struct {
	param             int
	side              float64 // 0, or the sign of a parameter whose value is the logarithm of its size
	center, width     float64 // the value is center + width·u
	mean, logScale    formula // of u
	narrowest, widest float64 // the range of logScale over the draws
	law               Law     // of the residual
	median, spread    float64 // of the law, roughly
	drives            bool    // whether a later link reads its curved features
}

// value returns what the link models of its parameter. It is NaN on the wrong side of 0.
func (l *link) value(x float64) float64 {
	if l.side == 0 {
		return x
	}
	return numeric.Log(l.side * x)
}

func (l *link) standardize(x float64) (u float64) { return (l.value(x) - l.center) / l.width }

// restore is the inverse of standardize.
func (l *link) restore(u float64) (x float64) {
	if l.side == 0 {
		return l.center + l.width*u
	}
	return l.side * cmp.Or(math.Exp(l.center+l.width*u), math.NaN()) // 0 has no logarithm to come back by
}

// logStretch returns the logarithm of the slope of restore, but for the width: log|x|
// for a link with a side, and otherwise 0.
func (l *link) logStretch(u float64) float64 { return l.side * l.side * (l.center + l.width*u) }

// predict returns the mean and scale of u, given the earlier features.
func (l *link) predict(features []float64) (mean, scale, logScale float64) {
	if l.logScale == nil {
		return l.mean.at(features), 1, 0
	}
	// Beyond the draws, the formula is trusted for as far again into a neck, and
	// half as far out of it, where it could soon overflow.
	seen := l.widest - l.narrowest
	logScale = min(max(l.logScale.at(features), l.narrowest-seen), l.widest+seen/2)
	scale = math.Exp(logScale)
	features[variance] = scale * scale
	return l.mean.at(features), scale, logScale
}

// Normal returns a normal density, with its tails made heavier. Its draws are
// center + Σ z[j]·axes[j], where axes[j] is 0 before index j, and z[j] is standard but
// for a width of 1+skews[j] above 0 and 1-skews[j] below.
func Normal(center []float64, axes [][]float64, skews []float64) *Shape {
	const negligible = 1e-3 // the weight of a term that would only slow every step
	// The wider side of a skewed density most often has the heavier tail too.
	side := func(skew float64) half { return half{1 + skew, extraTail(len(center)) + max(skew, 0)/2} }
	s := &Shape{links: make([]link, len(center))}
	for i := range center {
		law := newSkewT(0, side(-skews[i]), side(skews[i]))
		l := link{param: i, center: center[i], width: axes[i][i], law: law, spread: 1}
		for j, axis := range axes[:i] {
			if math.Abs(axis[i]) > negligible*l.width {
				l.mean = append(l.mean, term{feature(j, innovation), constant, axis[i] / l.width})
			}
		}
		s.links[i] = l
	}
	return s
}

// OfLaw returns the shape of one parameter that follows law.
func OfLaw(law Law, median, spread float64) *Shape {
	return &Shape{links: []link{{width: 1, law: law, median: median, spread: spread}}}
}

// A residual is a value of one link's residual, with its log density under the
// link's law. A move that keeps the value need not work that out again.
type residual struct{ value, logProb float64 }

func (l *link) residual(value float64) residual { return residual{value, l.law.LogProb(value)} }

func (l *link) draw(rng *rand.Rand) residual { return l.residual(l.law.Draw(rng)) }

// logProb returns the log density at x, and writes the residual of each link.
func (s *Shape) logProb(x []float64, residuals []residual, features []float64) (sum float64) {
	for i := range s.links {
		l := &s.links[i]
		mean, scale, logScale := l.predict(features)
		u := l.standardize(x[l.param])
		residuals[i] = l.residual((u - mean) / scale)
		setFeatures(features, l.param, u, residuals[i].value, l.drives)
		sum += residuals[i].logProb - logScale - l.logStretch(u)
	}
	return sum
}

// place writes the x that has those residuals, and returns its logProb.
func (s *Shape) place(x []float64, residuals []residual, features []float64) (sum float64) {
	for i := range s.links {
		l := &s.links[i]
		mean, scale, logScale := l.predict(features)
		u := mean + scale*residuals[i].value
		x[l.param] = l.restore(u)
		setFeatures(features, l.param, u, residuals[i].value, l.drives)
		sum += residuals[i].logProb - logScale - l.logStretch(u)
	}
	return sum
}

// curved reports whether any link is more than a linear regression.
func (s *Shape) curved() bool {
	return slices.ContainsFunc(s.links, func(l link) bool {
		return l.drives || len(l.logScale) > 1 || slices.ContainsFunc(l.mean, func(t term) bool { return t.by != constant })
	})
}

// logWidth is what logProb leaves for its caller to subtract, as it never changes.
func (s *Shape) logWidth() (sum float64) {
	for _, l := range s.links {
		sum += numeric.Log(l.width)
	}
	return sum
}

// lawSize counts a skewT's mode, scales and tails.
const lawSize = 5
