package proposal

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A move sets the point to a proposal, and returns the log ratio of Metropolis
// and Hastings: log q(from|to) - log q(to|from). Redraw, Walk and Stretch work
// within one part, drawn by its share of the density at from. Their ratio counts
// the chance of drawing the same part on the way back.
//
// A move evaluates that part alone, which gives an upper bound on the ratio and so
// is enough to reject most proposals. [Point.Finish] evaluates the others.

// Jump proposes a draw from the mixture, wherever the chain is.
func (to *Point) Jump(rng *rand.Rand, from *Point) (logRatio float64) {
	parts := to.mixture.parts
	k := pick(rng, len(parts), func(k int) float64 { return parts[k].Weight })
	for i := range parts[k].links {
		to.residuals[k][i] = parts[k].links[i].draw(rng)
	}
	return to.place(k, from)
}

// Redraw proposes new draws of count residuals, chosen with replacement, and
// keeps the rest. The errors of the fit add up over the parameters, so this is
// accepted where a jump is not.
func (to *Point) Redraw(rng *rand.Rand, from *Point, count int) (logRatio float64) {
	k := from.part(rng)
	links := to.mixture.parts[k].links
	copy(to.residuals[k], from.residuals[k])
	for range count {
		i := rng.IntN(len(links))
		to.residuals[k][i] = links[i].draw(rng)
	}
	return to.place(k, from)
}

// Walk proposes a step in the residual of one parameter, which does not rely on
// its law. The step is taken in the residual's asinh, so it grows in a tail.
func (to *Point) Walk(rng *rand.Rand, from *Point, param int, step float64) (logRatio float64) {
	k := from.part(rng)
	links := to.mixture.parts[k].links
	i := slices.IndexFunc(links, func(l link) bool { return l.param == param })
	l, residuals := &links[i], to.residuals[k]
	copy(residuals, from.residuals[k])
	before := (residuals[i].value - l.median) / l.spread
	after := math.Sinh(math.Asinh(before) + step)
	residuals[i] = l.residual(l.median + l.spread*after)
	logRatio = math.Log((1+after*after)/(1+before*before))/2 + residuals[i].logProb - from.residuals[k][i].logProb
	return logRatio + to.place(k, from)
}

// Stretch proposes to multiply the distance from a part's centre by exp(step).
// That travels tails which are heavy in all parameters at once.
func (to *Point) Stretch(rng *rand.Rand, from *Point, step float64) (logRatio float64) {
	k, factor := from.part(rng), math.Exp(step)
	for _, l := range to.mixture.parts[k].links {
		to.X[l.param] = l.restore(factor * l.standardize(from.X[l.param]))
		if l.side != 0 {
			logRatio += math.Log(to.X[l.param] / from.X[l.param])
		}
	}
	to.count(k, to.mixture.parts[k].logProb(to.X, to.residuals[k], to.features))
	return logRatio + step*float64(len(to.X)) - (from.logs[k] - from.LogProb)
}

// Set moves to from, with one parameter changed. It returns 0, the log ratio of
// a change that is symmetric.
func (to *Point) Set(from *Point, param int, value float64) (logRatio float64) {
	copy(to.X, from.X)
	to.X[param] = value
	to.counted = none
	return 0
}

// place moves to the residuals of part k, and returns the log ratio of a move
// that would leave the mixture itself unchanged.
func (to *Point) place(k int, from *Point) float64 {
	to.count(k, to.mixture.parts[k].place(to.X, to.residuals[k], to.features))
	return from.LogProb - to.LogProb
}
