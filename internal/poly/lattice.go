package poly

import (
	"math"
	"slices"

	"github.com/odds/odds/arith"
)

// A lattice describes exponents that are two numbers packed in one, as in
// {0, 1, 1<<40}: each is row·period + column·unit, where the columns, which
// may be negative, cannot add up to a period. Rows and columns then add apart,
// so any period with that property gives the same product, and the least one
// closes the gaps.
//
// A prize table with a jackpot has this shape, and so do two counts kept in one
// integer. Their sums would otherwise cost a step for each pair of terms, and their
// outcomes be too scattered to count. So lattices are more than a fast path: they decide
// whether such a model has an answer. See BenchmarkPower/d1000_with_jackpot.
type lattice struct {
	period, unit uint64
	columns      uint64 // how many the product has; folding puts this in place of the period
	negative     uint64 // how many of them are below 0
}

// findLattice returns a lattice for the product of fs, if closing its gaps leaves at most
// half the degree that dividing by the common stride would.
func findLattice(fs []factor, stride uint64) (l lattice, ok bool) {
	l.period = guessPeriod(fs, stride)
	if l.period == 0 {
		return l, false
	}
	var spread uint64
	for _, f := range fs {
		var least, most int64
		for _, e := range f.base.Exps {
			_, rest := l.split(e)
			least, most = min(least, rest), max(most, rest)
			l.unit = arith.GCD(l.unit, uint64(max(rest, -rest)))
		}
		if uint64(most-least) > (l.period-1-spread)/uint64(f.n) {
			return l, false
		}
		spread += uint64(f.n) * uint64(most-least)
		l.negative += uint64(f.n) * uint64(-least)
	}
	// The period is longer than the stride, so some rest was not 0.
	l.columns, l.negative = spread/l.unit+1, l.negative/l.unit
	return l, l.columns <= l.period/stride/2
}

// guessPeriod returns the least exponent that comes after one of the widest
// gaps, or 0 if no gap is wide.
func guessPeriod(fs []factor, stride uint64) uint64 {
	const wide = 8 // times as long as the stride, and at most as many times shorter than the widest
	var widest uint64
	for _, f := range fs {
		for i, e := range f.base.Exps[1:] {
			widest = max(widest, e-f.base.Exps[i])
		}
	}
	if widest/wide < stride {
		return 0
	}
	period := uint64(math.MaxUint64)
	for _, f := range fs {
		for i, e := range f.base.Exps[1:] {
			if e-f.base.Exps[i] > widest/wide {
				period = min(period, e)
			}
		}
	}
	return period
}

// split returns the nearest row to e, and how far e is past it.
func (l lattice) split(e uint64) (row uint64, rest int64) {
	row = e / l.period
	if e%l.period > l.period/2 {
		row++
	}
	return row, int64(e - row*l.period)
}

// fold returns fs on the least period, in order of their new strides.
func (l lattice) fold(fs []factor) []factor {
	folded := make([]factor, len(fs))
	for i, f := range fs {
		base := f.base.mapExps(func(e uint64) uint64 {
			row, rest := l.split(e)
			return row*l.columns + uint64(rest/int64(l.unit))
		})
		folded[i] = factor{base, f.n, base.stride()}
	}
	slices.SortFunc(folded, compareBases)
	return folded
}

// unfold takes the product of the folded factors back to the original period.
func (l lattice) unfold(p Poly) Poly {
	return p.mapExps(func(e uint64) uint64 {
		row := (e + l.negative) / l.columns
		return row*l.period + (e-row*l.columns)*l.unit
	})
}
