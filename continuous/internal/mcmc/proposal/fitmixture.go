package proposal

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// A Sample is draws of the target, to fit a mixture to.
type Sample struct {
	Draws [][]float64
	Worth float64 // of each, in independent draws
}

// An Effort is how much of a mixture to fit anew.
type Effort int

// Each effort includes those before it.
const (
	Weights   Effort = iota // keep the shapes, and fit only their weights
	Shapes                  // fit each part's shape again
	MoreParts               // also try to split parts in two
)

// A Fitter fits mixtures to samples, within a budget of work.
type Fitter struct {
	Rand *rand.Rand
	// Pause is called before long work on the i-th parameter, and with 0 at other times.
	// It may show progress, or halt the fit.
	Pause func(i int)

	// Credit is how many more draws may have shapes fitted to them. The caller adds to
	// it as it samples. A fit needs only some credit to begin, and may leave a debt.
	Credit float64

	sample Sample
}

// Refit returns whichever of m and some new fits should predict further draws
// best.
func (f *Fitter) Refit(m *Mixture, s Sample, effort Effort) *Mixture {
	const (
		slight = 0.05 // a difference in score that costs a few jumps in a hundred
		fewest = 10   // independent draws for each further part; with fewer, parts are lost by chance
	)
	f.sample = s
	if f.effective(s.Draws) < fewest*float64(len(m.parts)-1) {
		return m
	}
	groups := f.assign(m)
	best := f.mix(m.parts, groups, func(old *Shape, _ [][]float64) *Shape { return old })
	if effort == Weights {
		return best
	}
	top := f.score(best)
	consider := func(c *Mixture, margin float64) (won bool) {
		score := f.score(c)
		if won = score > top+margin; won {
			best, top = c, score
		}
		return won
	}
	// The newer of two curved fits has seen farther into the tails, which is
	// worth more than it adds to the score.
	margin := -slight
	if !m.Curved() {
		margin = 0
		consider(f.mix(m.parts, groups, (*Shape).refitLaws), 0)
	}
	if f.Credit > 0 && !consider(f.mix(m.parts, groups, f.shape), margin) {
		f.Credit -= float64(len(s.Draws)) // a fit that was in vain is paid for twice
	}
	// Each part slows every step, and one shape reaches farther into a funnel
	// than several that share it out.
	if len(m.parts) > 1 && f.Spare() {
		consider(f.mix(m.parts, [][][]float64{s.Draws}, f.shape), -slight)
	}
	if effort == MoreParts && f.Spare() {
		consider(f.split(best), 2*slight)
	}
	return best
}

// Spare reports whether there is credit for a fit that is unlikely to win, and for the
// next few fits too.
func (f *Fitter) Spare() bool { return f.Credit > 3*float64(len(f.sample.Draws)) }

// effective returns how many independent draws those are worth.
func (f *Fitter) effective(draws [][]float64) float64 { return f.sample.Worth * float64(len(draws)) }

// visit calls do with the point of each draw.
func (f *Fitter) visit(m *Mixture, do func(x []float64, p *Point)) {
	p := m.At(f.sample.Draws[0])
	for _, x := range f.sample.Draws {
		f.Pause(0)
		copy(p.X, x)
		p.Update()
		do(x, p)
	}
}

// score returns the mean log density of the draws, less what a fit of that size
// flatters the draws that it was made from. That is Akaike's penalty, and more in a
// wide model, whose terms the same draws have picked from among many.
func (f *Fitter) score(m *Mixture) (mean float64) {
	const perLog = 0.4
	penalty := max(perLog*math.Log(float64(len(f.sample.Draws[0]))), 1)
	f.visit(m, func(_ []float64, p *Point) { mean += p.LogProb / float64(len(f.sample.Draws)) })
	for _, p := range m.parts {
		mean -= penalty * float64(p.size) / f.effective(f.sample.Draws)
	}
	return mean
}

// assign gives each draw to a part, at random by the parts' shares of the density.
func (f *Fitter) assign(m *Mixture) [][][]float64 {
	groups := make([][][]float64, len(m.parts))
	f.visit(m, func(x []float64, p *Point) {
		k := p.part(f.Rand)
		groups[k] = append(groups[k], x)
	})
	return groups
}

// enough returns how many draws it takes to fit a shape.
func (f *Fitter) enough() int { return 40 + 4*len(f.sample.Draws[0]) }

// mix weights each part by its group of draws, and refits it if they are enough.
// A part with no draws is dropped.
func (f *Fitter) mix(old []Part, groups [][][]float64, refit func(*Shape, [][]float64) *Shape) *Mixture {
	var parts []Part
	for k, group := range groups {
		var shape *Shape
		if len(group) >= f.enough() {
			f.Pause(0)
			shape = refit(old[k].Shape, group)
		}
		if len(group) > 0 {
			parts = append(parts, Part{cmp.Or(shape, old[k].Shape), float64(len(group))})
		}
	}
	return Mix(parts...)
}

// split cuts the larger parts in two, at the median of the parameter that drives most,
// and lets the pieces settle by stochastic expectation-maximisation.
// It returns m if no part has the draws for that.
func (f *Fitter) split(m *Mixture) *Mixture {
	const mostParts, rounds = 16, 3
	var parts []Part
	var groups [][][]float64
	for k, group := range f.assign(m) {
		pieces := [][][]float64{group}
		if len(group) >= 4*f.enough() && f.effective(group) >= float64(2*m.parts[k].size) && len(parts)-k+len(m.parts) < mostParts {
			leader := m.parts[k].links[0].param
			slices.SortStableFunc(group, func(a, b []float64) int { return cmp.Compare(a[leader], b[leader]) })
			pieces = [][][]float64{group[:len(group)/2], group[len(group)/2:]}
		}
		for _, piece := range pieces {
			parts, groups = append(parts, m.parts[k]), append(groups, piece)
		}
	}
	if len(parts) == len(m.parts) {
		return m
	}
	m = f.mix(parts, groups, f.shape)
	for range rounds - 1 {
		m = f.mix(m.parts, f.assign(m), f.shape)
	}
	return m
}
