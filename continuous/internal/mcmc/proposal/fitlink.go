package proposal

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/vector"
)

// A regression takes in a term if its squared t statistic reaches the term's price.
// One that bends the mean costs most, as it does harm far out if it is taken by chance.
const linearPrice, scalePrice, curvedPrice = 5, 8, 16

// mostRead is how many earlier parameters a link is regressed on one by one.
const mostRead = 12

// A linkFit is one link while it is fitted.
type linkFit struct {
	*dataset
	*link
	// Earlier parameters: those that the mean may read, those that may be found
	// to drive the link, and those that have been.
	earlier, suspects, drivers []int
	rest                       formula // what the feature called remainder stands for

	// These have a value for each draw.
	scales    []float64
	errors    []float64 // what the mean leaves of u
	residuals []float64 // errors over scales
}

// fitLink regresses a parameter on the earlier ones, and returns the law of its
// residuals, or nil if they have no spread. The mean, the scale and the law each
// depend on the others, so it goes round a few times, unless the first pass finds
// a plain linear regression.
//
// A mean that is wrong in the neck of a funnel makes the scale look wide there,
// and so the error look small. To break that circle, the first, rough passes allow the
// scale no bend, and give the narrowest draws more than their due weight.
func (d *dataset) fitLink(l *link, earlier []int) *skewT {
	const (
		passes, roughPasses = 5, 2
		lightTails          = 0.4 // the sum of both, below which least squares will do
		roughDraws          = 400 // enough for a law that only sets weights
	)
	ones := d.columns[constant]
	f := linkFit{dataset: d, link: l, earlier: earlier, suspects: earlier, scales: ones, residuals: d.columns[feature(l.param, innovation)]}
	f.shortlist()
	f.fitMean(nil)
	var law *skewT
	for pass := 0; pass < passes-1 && len(f.earlier) > 0; pass++ {
		rough := pass < roughPasses
		f.drivers = d.addDriver(f.drivers, f.suspects, f.residuals)
		switch {
		case len(f.drivers) == 0:
		case rough:
			f.fitScale(logSizes(f.errors), false)
		default:
			f.fitScale(f.scoredSizes(law), true)
		}
		law = fitSkewT(vector.EveryNth(f.residuals, 1+len(ones)/roughDraws))
		if law == nil || len(f.drivers) == 0 && (law.below.tail+law.above.tail < lightTails || !rough) {
			break
		}
		roots := make([]float64, len(ones))
		for i, scale := range f.scales {
			if rough {
				scale *= math.Sqrt(scale)
			}
			roots[i] = math.Sqrt(law.weight(f.residuals[i])) / scale
		}
		f.fitMean(roots)
	}
	if i := slices.IndexFunc(l.mean, func(t term) bool { return t.feature == remainder }); i >= 0 {
		for k := range f.rest {
			f.rest[k].weight *= l.mean[i].weight
		}
		l.mean = slices.Replace(l.mean, i, i+1, f.rest...)
	}
	return fitSkewT(f.residuals)
}

// shortlist keeps at most mostRead of the earlier parameters, since to regress each
// on all would take time as the fourth power of their number. They are the first in
// the order, the link's own driver, and those that explain it best by a line. The
// lesser terms of that line are summed into one feature, so dense correlations still count.
func (f *linkFit) shortlist() {
	const leaders, neighbours = 4, 6
	if len(f.earlier) <= mostRead {
		return
	}
	// The best of n terms that explain nothing reaches a price of about 2 log n.
	line := f.line(f.param, f.earlier, 2*math.Log(float64(len(f.earlier))), len(f.earlier))
	best := line[:min(1+neighbours, len(line))]
	first := f.earlier[:leaders]
	f.suspects = slices.DeleteFunc(slices.Clone(f.earlier), func(p int) bool { return !slices.Contains(first, p) && p != f.driver[f.param] })
	f.earlier = slices.DeleteFunc(slices.Clone(f.earlier), func(p int) bool { return !slices.Contains(f.suspects, p) && !best.reads(p) })
	f.rest = slices.DeleteFunc(line[len(best):], func(t term) bool { return slices.ContainsFunc(f.earlier, formula{t}.reads) })
	f.columns[remainder] = f.evaluate(f.rest)
}

func (f *linkFit) updateResiduals() {
	for i, e := range f.errors {
		f.residuals[i] = e / f.scales[i]
	}
}

// isFunnel reports whether the scale varies enough to have a neck.
func (l *link) isFunnel() bool {
	const ratio = 3
	return l.widest-l.narrowest > math.Log(ratio)
}

// fitMean sets the mean, by least squares with the squares of roots as weights.
//
// In a funnel the mean must be right to within the scale of the neck, also beyond
// the deepest draw, and a term that only approximates would close the neck there.
// So any term but the value of a fellow parameter must explain a large share of
// what is left, unless it vanishes in the neck. Some bends do, and so do products
// with the variance, by which data pull a group's effect from its prior mean.
func (f *linkFit) fitMean(roots []float64) {
	const largeShare = 0.4
	candidates := slices.Concat(f.candidates(f.earlier, linear, square, linearPrice),
		f.candidates(f.drivers, square, featuresEach, curvedPrice)[1:], f.interactions())
	if len(f.rest) > 0 {
		candidates = append(candidates, f.candidate(remainder, constant, linearPrice))
	}
	neck := max(slices.Index(f.scales, slices.Min(f.scales)), 0)
	for i, c := range candidates {
		param, kind := owner(c.feature)
		switch {
		case !f.isFunnel():
		case isBend(kind) && param == f.drivers[0] && c.values[neck] == 0:
		case c.feature != constant && (kind != linear || c.by != constant || f.logScale.reads(param)):
			candidates[i].price = max(c.price, largeShare)
		case slices.ContainsFunc(f.mean, func(t term) bool { return t.feature == c.feature }):
			candidates = append(candidates, f.candidate(c.feature, variance, curvedPrice))
		}
	}
	f.mean = regress(f.columns[feature(f.param, linear)], roots, candidates, len(candidates))
	f.errors = f.leftOver(f.param, f.mean)
	f.updateResiduals()
}

// interactions returns the products of each driver with the other drivers, and
// with the first few parameters that the mean has taken.
func (f *linkFit) interactions() (cs []candidate) {
	const fewTerms = 4
	var partners []int
	for _, t := range f.mean[:min(len(f.mean), fewTerms)] {
		if param, kind := owner(t.feature); kind >= 0 && !slices.Contains(f.drivers, param) && !slices.Contains(partners, param) {
			partners = append(partners, param)
		}
	}
	for _, driver := range f.drivers {
		for _, partner := range partners {
			cs = append(cs, f.candidate(feature(partner, linear), feature(driver, linear), curvedPrice))
		}
		partners = append(partners, driver)
	}
	return cs
}

// fitScale sets the log scale, by regressing sizes on the drivers. Those are
// estimates of it at each draw, such as log|error|. It takes no square,
// which would send the scale astray beyond the draws.
func (f *linkFit) fitScale(sizes []float64, mayBend bool) {
	const (
		standInShare = 0.02 // a term that explains less may stand in for a bend, and extrapolate badly
		nearlyFree   = 1e-4
	)
	var candidates []candidate
	for _, c := range f.candidates(f.drivers, linear, featuresEach, scalePrice) {
		param, kind := owner(c.feature)
		switch {
		case c.feature == constant:
		case kind == innovation || kind == square || isBend(kind) && !mayBend:
			continue
		case kind == logDistance || f.isFunnel() && param != f.drivers[0]:
			c.price = max(c.price, standInShare)
		case f.isFunnel() && param == f.drivers[0] && kind != belowMiddle && kind != aboveMiddle:
			// A bend too slight to show in one link adds up over a whole group.
			c.price *= nearlyFree
		}
		candidates = append(candidates, c)
	}
	f.logScale = regress(sizes, nil, candidates, len(candidates))
	logScales := f.evaluate(f.logScale)
	f.narrowest, f.widest, f.scales = slices.Min(logScales), slices.Max(logScales), vector.Map(logScales, math.Exp)
	f.columns[variance] = vector.Map(f.scales, func(scale float64) float64 { return scale * scale })
	f.updateResiduals()
}

// scoredSizes is logSizes with less noise, given scales that are nearly right: a
// step of Fisher scoring from their logarithms.
func (f *linkFit) scoredSizes(law *skewT) []float64 {
	const tail = 0.25 // of the t whose likelihood is climbed; it bounds each step
	sizes := make([]float64, len(f.residuals))
	for i, r := range f.residuals {
		z := (r - law.mode) / law.spread()
		sizes[i] = math.Log(f.scales[i]*law.spread()) + ((1+tail)*z*z/(1+tail*z*z)-1)*(1+3*tail)/2
	}
	return sizes
}
