package proposal

import (
	"math"
	"slices"
)

// Each parameter offers these kinds of feature to the links after it, where u is
// its standardized value.
const (
	linear     = iota // u
	innovation        // its own link's residual, which keeps the difference between nearly equal parameters
	square            // u², the first of the curved features
	belowLow          // how far u is below -1 and 0, and above 0 and 1: the bends of a line
	belowMiddle
	aboveMiddle
	aboveHigh
	logDistance // log(1+u²), for tails that are heavy together
	featuresEach
)

// Three features belong to no parameter.
const (
	constant  = iota // always 1
	variance         // the squared scale of the link that reads it
	remainder        // stands for many linear terms while a link is fitted: see linkFit.shortlist
	unowned
)

func isBend(kind int) bool { return belowLow <= kind && kind <= aboveHigh }

// feature returns the index of one feature of a parameter.
func feature(param, kind int) int { return unowned + param*featuresEach + kind }

// owner is the inverse of feature. The kind of an unowned one is negative.
func owner(feature int) (param, kind int) {
	return (feature - unowned) / featuresEach, (feature - unowned) % featuresEach
}

// newFeatures returns room for the features of so many parameters.
func newFeatures(params int) []float64 {
	features := make([]float64, feature(params, 0))
	features[constant] = 1
	return features
}

// setFeatures writes the features of a parameter, the curved ones only if asked.
func setFeatures(features []float64, param int, u, residual float64, curved bool) {
	own := features[feature(param, 0):][:featuresEach]
	own[linear], own[innovation] = u, residual
	if curved {
		own[square], own[logDistance] = u*u, math.Log(1+u*u)
		own[belowLow], own[belowMiddle] = max(-1-u, 0), max(-u, 0)
		own[aboveMiddle], own[aboveHigh] = max(u, 0), max(u-1, 0)
	}
}

// A formula is a weighted sum of features, or of products of two.
type formula []term

type term struct {
	feature, by int // by is the constant, unless the term is a product
	weight      float64
}

func (f formula) at(features []float64) (sum float64) {
	for _, t := range f {
		sum += t.weight * features[t.feature] * features[t.by]
	}
	return sum
}

// reads reports whether some term's feature belongs to param. The second factor of a
// product does not count.
func (f formula) reads(param int) bool {
	return slices.ContainsFunc(f, func(t term) bool {
		p, _ := owner(t.feature)
		return t.feature >= unowned && p == param
	})
}
