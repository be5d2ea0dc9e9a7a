package proposal

import (
	"context"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/vector"
)

// fitShape returns the shape of draws that are worth so many independent ones. It
// is nil if some parameter never varies, or if the context has ended. It keeps the
// likeliest of several tries: see orders for old and rivals.
//
// A parameter whose draws crowd toward 0 from one side may be a scale or a rate,
// so the shape is also tried with the logarithms of all such.
func fitShape(ctx context.Context, draws [][]float64, effective float64, old *Shape, rivals int) *Shape {
	params := len(draws[0])
	plain, logged := make([]link, params), make([]link, params)
	for param := range params {
		sorted := column(draws, param)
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
		t := newDataset(links, draws, effective)
		for _, order := range t.orders(ctx, old, rivals) {
			t.links = slices.Clone(links)
			tries = append(tries, t.fit(ctx, order))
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
		if score := s.logLikelihood(draws); score > top {
			best, top = s, score
		}
	}
	return best
}

func column(draws [][]float64, param int) []float64 {
	values := make([]float64, len(draws))
	for i, x := range draws {
		values[i] = x[param]
	}
	return values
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

// A dataset holds draws while a shape is fitted to them.
type dataset struct {
	links     []link      // by parameter
	effective float64     // how many independent draws they are worth
	columns   [][]float64 // by feature, then draw
	standard  [][]float64 // the same, standardized
}

func newDataset(links []link, draws [][]float64, effective float64) *dataset {
	features := newFeatures(len(links))
	t := &dataset{links: links, effective: effective, columns: vector.Matrix(len(features), len(draws))}
	for i, x := range draws {
		for j := range links {
			l := &links[j]
			offer(features, j, l.standardize(x[j]), 0, true)
		}
		for f, value := range features {
			t.columns[f][i] = value
		}
	}
	for _, column := range t.columns {
		t.standard = append(t.standard, standardized(column))
	}
	return t
}

func (t *dataset) fit(ctx context.Context, order []int) *Shape {
	for i, param := range order {
		if ctx.Err() != nil {
			return nil
		}
		l := &t.links[param]
		law := t.fitLink(l, order[:i])
		if law == nil {
			return nil
		}
		l.setLaw(law, len(order))
		for _, term := range slices.Concat(l.mean, l.logScale) {
			if driver, kind := owner(term.feature); kind >= square {
				t.links[driver].drives = true
			}
		}
	}
	s := new(Shape)
	for _, param := range order {
		l := t.links[param]
		s.links, s.size = append(s.links, l), s.size+lawSize+len(l.mean)+len(l.logScale)
	}
	return s
}

// evaluate returns the formula's value at each draw.
func (t *dataset) evaluate(f formula) []float64 {
	values := make([]float64, len(t.columns[constant]))
	for _, term := range f {
		vector.AddTo(values, term.weight, t.values(term))
	}
	return values
}

// values returns a term's value at each draw, without its weight.
func (t *dataset) values(of term) []float64 {
	values := t.columns[of.feature]
	if of.by != constant {
		values = slices.Clone(values)
		for i, factor := range t.columns[of.by] {
			values[i] *= factor
		}
	}
	return values
}

func (l *link) setLaw(law *skewT, params int) {
	l.law, l.median, l.spread = law.heavier(extraTail(params)), law.mode, law.spread()
}

// residuals returns each draw's residuals, and the sum of the draws' log densities.
func (s *Shape) residuals(draws [][]float64) (rows [][]float64, logLikelihood float64) {
	rows, features := vector.Matrix(len(draws), len(s.links)), newFeatures(len(s.links))
	for i, x := range draws {
		logLikelihood += s.logProb(x, rows[i], features)
	}
	return rows, logLikelihood - float64(len(draws))*s.logWidth()
}

func (s *Shape) logLikelihood(draws [][]float64) float64 {
	_, sum := s.residuals(draws)
	return sum
}

// refitLaws returns s with the same regressions, and laws that fit the draws. It
// has few numbers to fit, so it mends a normal approximation without adding noise.
func (s *Shape) refitLaws(draws [][]float64) *Shape {
	params := len(s.links)
	residuals, _ := s.residuals(draws)
	refitted := &Shape{slices.Clone(s.links), max(s.size, lawSize*params)}
	for j := range params {
		law := fitSkewT(column(residuals, j))
		if law == nil {
			return nil
		}
		refitted.links[j].setLaw(law, params)
	}
	return refitted
}
