package invert

import (
	"cmp"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/survey"
)

const (
	// A model with an error above roughError of its own mass tells nothing of the shape.
	roughError, logRoughError = 1e-3, -3 * math.Ln10
	// Nor does one that misses the highest point seen by more than missedTop of it.
	missedTop = 1e-2
	// A share below exactShare is as good as rounding.
	exactShare, logExactShare = 1e-13, -13 * math.Ln10
	// A panel whose own uncertainty is above surelySplit of the whole mass needs no other test.
	surelySplit = 10 * panelTolerance
	// A point that stands for less than slightPoint of the whole mass can't fail a panel.
	slightPoint = panelTolerance / 100
	// The nodes need a panel that is leastWidth times as wide as the gaps left at its ends.
	leastWidth = 256
)

// A panel is a model of the density on [a, b]: a polynomial, or a power of the
// distance from a pole at one end. Each has a scale of its own, so nothing
// overflows or underflows.
type panel struct {
	a, b     float64
	logMass  float64
	logError float64 // of the mass, or of any part of it

	values *samples  // of the polynomial at the nodes, up to a factor
	law    *powerLaw // in place of values

	// steepest is the neighbouring pair of nodes between which the density changes
	// the most, if that looks like a jump.
	steepest *[2]survey.Point
}

// rough reports whether the model is too poor to tell anything of the shape.
func (p *panel) rough() bool { return p.logError > p.logMass+logRoughError }

// fit returns the best model of the density on [a, b].
func (f *fitter) fit(a, b float64) panel {
	seen := f.Within(a, b)
	// The ends are sampled just inside, as the density may jump or be infinite there.
	first, last := math.Nextafter(a, b), math.Nextafter(b, a)
	if len(seen) > 0 && f.IsBreak(a) {
		first = seen[0].X
	}
	if len(seen) > 0 && f.IsBreak(b) {
		last = seen[len(seen)-1].X
	}
	var xs samples
	for j, t := range nodes {
		xs[j] = a + (b-a)*((t+1)/2)
	}
	xs[0], xs[degree] = first, last
	var best panel
	if xs[0] < xs[1] && xs[degree-1] < xs[degree] && b-a > leastWidth*(first-a+(b-last)) {
		best = f.fitPolynomial(a, b, &xs, seen)
	} else {
		best = f.fitSliver(a, b, seen)
	}
	if f.IsBreak(a) {
		best = f.allowForPole(best, a, b, seen)
	}
	if f.IsBreak(b) {
		best = f.allowForPole(best, b, a, seen)
	}
	return best
}

// allowForPole adds to the error of p the mass that a pole at one end holds nearer than
// any surveyed point. It returns a powerLaw panel in place of p if that has less error.
func (f *fitter) allowForPole(p panel, pole, end float64, seen []survey.Point) panel {
	hidden := f.LogHidden(pole, cmp.Compare(end, pole))
	p.logError = numeric.LogSum(p.logError, hidden)
	if hidden > f.LogArea+logExactShare {
		p.steepest = nil // the pole only looks like a jump
	}
	if p.logError <= p.logMass+logExactShare {
		return p
	}
	for _, fit := range fitLaws(pole, end, seen) {
		if fit.logError < p.logError {
			p = fit
		}
	}
	return p
}

// fitPolynomial interpolates the density at xs, which are the nodes as float64
// has them, and holds the result against the points that the survey saw.
func (f *fitter) fitPolynomial(a, b float64, xs *samples, seen []survey.Point) panel {
	var logs, ts samples
	top, displaced := survey.Point{Log: numeric.LogZero}, 0.0
	for j, x := range xs {
		logs[j], ts[j] = f.at(x), (x-a)/(b-a)*2-1
		displaced = max(displaced, math.Abs(ts[j]-nodes[j]))
		if logs[j] > top.Log {
			top = survey.Point{X: x, Log: logs[j]}
		}
	}
	for _, q := range seen {
		if q.Log > top.Log {
			top = q
		}
	}
	p := panel{a: a, b: b, logMass: numeric.LogZero, logError: numeric.LogZero, values: new(samples)}
	if top.Log == numeric.LogZero {
		return p
	}
	for j, log := range logs {
		p.values[j] = math.Exp(log - top.Log)
	}
	if j, ok := steepestStep(p.values); ok {
		p.steepest = &[2]survey.Point{{X: xs[j], Log: logs[j]}, {X: xs[j+1], Log: logs[j+1]}}
	}
	if displaced > exactShare {
		*p.values = resample(&ts, p.values)
	}
	c := interpolate(p.values)
	mean, uncertainty := max(quadrature.dot(p.values), 0), c.relativeError()
	model := c.powers()
	var exps numeric.Exps
	residual := func(q survey.Point) float64 { return exps.Next(q.Log-top.Log) - model.at((q.X-a)/(b-a)*2-1) }
	logScale := top.Log + numeric.Log(b-a)
	switch whole := math.Exp(f.LogArea - logScale); {
	case uncertainty > roughError || math.Abs(residual(top)) > missedTop:
		uncertainty = 1 // all that is known is the box around the density
	case uncertainty < surelySplit*whole:
		uncertainty = max(uncertainty, misfit(a, b, seen, min(slightPoint*whole, roughError), residual))
	}
	p.logMass, p.logError = logScale+math.Log(mean), logScale+math.Log(uncertainty)
	return p
}

// misfit returns the size of a model's residuals at the survey's points, as a
// mean over [a, b]. They add as squares, so that rounding noise counts for no more
// here than in a series' relativeError, while a lone bump counts in full.
// Points that stand for less than the share least of [a, b] are passed over.
func misfit(a, b float64, seen []survey.Point, least float64, residual func(survey.Point) float64) float64 {
	sum, before := 0.0, a
	for i, q := range seen {
		after := b
		if i+1 < len(seen) {
			after = seen[i+1].X
		}
		if share := (after - before) / (b - a) / 2; share > least {
			r := residual(q) * share
			sum += r * r
		}
		before = q.X
	}
	return math.Sqrt(sum)
}

// fitSliver takes the density as flat on a panel too narrow for the nodes.
func (f *fitter) fitSliver(a, b float64, seen []survey.Point) panel {
	p := panel{a: a, b: b, logMass: numeric.LogZero, logError: numeric.LogZero, values: new(samples)}
	var logs []float64
	for _, x := range []float64{a, survey.Middle(a, b), b} {
		if !f.IsBreak(x) && (a < x && x < b || !f.jumps[x]) {
			logs = append(logs, f.at(x))
		}
	}
	if numeric.Max(logs) == numeric.LogZero {
		return p
	}
	p.logMass = numeric.LogSum(logs...) - math.Log(float64(len(logs))) + numeric.Log(b-a)
	for _, q := range seen {
		logs = append(logs, q.Log)
	}
	bottom, top := slices.Min(logs), slices.Max(logs)
	p.logError = top + math.Log(-math.Expm1(bottom-top)/2) + numeric.Log(b-a)
	for j := range p.values {
		p.values[j] = 1
	}
	return p
}

// moments returns the mean of p's own mass, less a, and its standard deviation.
func (p *panel) moments() (offset, sd float64) {
	width := p.b - p.a
	if p.law != nil {
		way, sd := p.law.moments()
		return p.law.pole - p.a + (p.law.end-p.law.pole)*way, width * sd
	}
	var mass, first, second float64
	for j, t := range nodes {
		w := quadrature[j] * max(p.values[j], 0)
		mass, first, second = mass+w, first+w*t, second+w*t*t
	}
	first, second = first/mass, second/mass
	return width * ((first + 1) / 2), width / 2 * math.Sqrt(max(second-first*first, 0))
}
