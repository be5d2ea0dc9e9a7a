package proposal

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/vector"
)

// A term is taken if its squared t statistic reaches its price. One that bends the
// mean costs most, as it does harm far out if it is taken by chance.
const linearPrice, scalePrice, curvedPrice = 5, 8, 16

// A linkFit is one link while it is fitted. Its slices have a value for each draw.
type linkFit struct {
	*dataset
	*link
	earlier, drivers []int // parameters
	scales           []float64
	errors           []float64 // what the mean leaves of u
	residuals        []float64 // errors over scales
}

// fitLink regresses a parameter on the earlier ones, and returns the law of its
// residuals, or nil if they have no spread. The mean, the scale and the law each
// depend on the others, so it goes round a few times, unless the first pass finds
// a plain linear regression.
//
// A mean that is wrong in the neck of a funnel makes the scale look wide there,
// and so the error look small. To break that circle, the rough passes allow the
// scale no bend, and give the narrowest draws more than their due weight.
func (t *dataset) fitLink(l *link, earlier []int) *skewT {
	const (
		passes, roughPasses = 5, 2
		lightTails          = 0.4 // the sum of both, below which least squares will do
		roughDraws          = 400 // enough for a law that only sets weights
	)
	ones := t.columns[constant]
	f := linkFit{dataset: t, link: l, earlier: earlier, scales: ones, residuals: t.columns[feature(l.param, innovation)]}
	f.fitMean(ones)
	var law *skewT
	for pass := 0; pass < passes-1 && len(earlier) > 0; pass++ {
		rough := pass < roughPasses
		f.drivers = t.addDriver(f.drivers, earlier, f.residuals)
		switch {
		case len(f.drivers) == 0:
		case rough:
			f.fitScale(logSizes(f.errors), false)
		default:
			f.fitScale(f.scoredSizes(law), true)
		}
		law = fitSkewT(everyNth(f.residuals, 1+len(ones)/roughDraws))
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
	return fitSkewT(f.residuals)
}

func everyNth(xs []float64, n int) (some []float64) {
	for i := 0; i < len(xs); i += n {
		some = append(some, xs[i])
	}
	return some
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
	u := f.columns[feature(f.param, linear)]
	f.mean = regress(u, roots, candidates, len(candidates))
	f.errors = vector.AddTo(slices.Clone(u), -1, f.evaluate(f.mean))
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

// fitScale regresses the errors' log sizes on the drivers. It takes no square,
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
	f.logScale = regress(sizes, f.columns[constant], candidates, len(candidates))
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

func (t *dataset) candidate(feature, by int, price float64) candidate {
	product := term{feature: feature, by: by}
	return candidate{product, t.values(product), price / t.effective}
}

// candidates returns the constant, and then the features of params from the kind
// first to just before the kind end.
func (t *dataset) candidates(params []int, first, end int, price float64) []candidate {
	cs := []candidate{t.candidate(constant, constant, 0)}
	for _, param := range params {
		for f := feature(param, first); f < feature(param, end); f++ {
			cs = append(cs, t.candidate(f, constant, price))
		}
	}
	return cs
}
