package proposal

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/vector"
)

// shape fits a shape to some of the draws, in place of old. It is nil if some
// parameter never varies.
//
// It keeps the likeliest of several tries. One is in another order: see orders. And a
// parameter whose draws crowd toward 0 from one side may be a scale or a rate, so the
// shape is also tried with the logarithms of all such.
func (f *Fitter) shape(old *Shape, draws [][]float64) *Shape {
	params := len(draws[0])
	plain, logged := make([]link, params), make([]link, params)
	for param := range params {
		sorted := vector.Column(draws, param)
		slices.Sort(sorted)
		plain[param] = newLink(param, 0, sorted)
		logged[param] = newLink(param, crowdedSide(sorted), sorted)
	}
	var tries []*Shape
	for i, links := range [][]link{plain, logged} {
		needless := i > 0 && !slices.ContainsFunc(links, func(l link) bool { return l.side != 0 })
		if needless || slices.ContainsFunc(links, func(l link) bool { return !(0 < l.width && l.width < math.Inf(1)) }) {
			continue
		}
		d := newDataset(links, draws, f.effective(draws))
		for _, order := range d.orders(f, old) {
			d.links, f.Credit = slices.Clone(links), f.Credit-float64(len(draws))
			tries = append(tries, d.fit(f, order))
		}
	}
	return likeliest(slices.DeleteFunc(tries, func(s *Shape) bool { return s == nil }), draws)
}

func likeliest(shapes []*Shape, draws [][]float64) (best *Shape) {
	if len(shapes) == 1 {
		return shapes[0]
	}
	top := math.Inf(-1)
	for _, s := range shapes {
		if _, score := s.residuals(draws); score > top {
			best, top = s, score
		}
	}
	return best
}

// crowdedSide returns the sign of the sorted values if they share one and come
// close to 0, and otherwise 0.
func crowdedSide(sorted []float64) float64 {
	const close = 0.25 // the 1% nearest 0, over the median
	last := len(sorted) - 1
	switch median := sorted[last/2]; {
	case sorted[0] > 0 && sorted[last/100] < close*median:
		return 1
	case sorted[last] < 0 && sorted[last-last/100] > close*median:
		return -1
	}
	return 0
}

// newLink returns a link with its units set by the sorted draws.
func newLink(param int, side float64, sorted []float64) link {
	l := link{param: param, side: side}
	center, width := middle(vector.Map(sorted, l.value))
	l.center, l.width = center, math.Abs(width)
	return l
}

// fit fits each link in that order, to the ones before it.
func (d *dataset) fit(f *Fitter, order []int) *Shape {
	for i, param := range order {
		f.Pause(i)
		l := &d.links[param]
		law := d.fitLink(l, order[:i])
		if law == nil {
			return nil
		}
		l.setLaw(law, len(order))
		for _, term := range slices.Concat(l.mean, l.logScale) {
			if driver, kind := owner(term.feature); kind >= square {
				d.links[driver].drives = true
			}
		}
	}
	s := new(Shape)
	for _, param := range order {
		l := d.links[param]
		s.links, s.size = append(s.links, l), s.size+lawSize+len(l.mean)+len(l.logScale)
	}
	return s
}

func (l *link) setLaw(law *skewT, params int) {
	l.law, l.median, l.spread = law.heavier(extraTail(params)), law.mode, law.spread()
}

// residuals returns each link's residuals at the draws, and the sum of the draws' log densities.
func (s *Shape) residuals(draws [][]float64) (columns [][]float64, logLikelihood float64) {
	columns = vector.Matrix(len(s.links), len(draws))
	row, features := make([]residual, len(s.links)), newFeatures(len(s.links))
	for i, x := range draws {
		logLikelihood += s.logProb(x, row, features)
		for j, r := range row {
			columns[j][i] = r.value
		}
	}
	return columns, logLikelihood - float64(len(draws))*s.logWidth()
}

// refitLaws returns s with the same regressions, and laws that fit the draws. It
// has few numbers to fit, so it mends a normal approximation without adding noise.
func (s *Shape) refitLaws(draws [][]float64) *Shape {
	params := len(s.links)
	residuals, _ := s.residuals(draws)
	refitted := &Shape{slices.Clone(s.links), max(s.size, lawSize*params)}
	for j := range params {
		law := fitSkewT(residuals[j])
		if law == nil {
			return nil
		}
		refitted.links[j].setLaw(law, params)
	}
	return refitted
}
