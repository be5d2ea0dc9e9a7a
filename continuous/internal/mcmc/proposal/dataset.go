package proposal

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/vector"
)

// A dataset holds the features of some draws, while a shape is fitted to them.
type dataset struct {
	links     []link      // by parameter
	effective float64     // how many independent draws they are worth
	columns   [][]float64 // by feature, then draw
	driver    []int       // by parameter: the other that drives it most; see rank
	lengths   []float64   // of each column, once its mean is taken out

	// compact has a column for the constant, and then for each parameter's linear
	// feature. They have the dot products of the full columns, and so give the same
	// regressions, from one row for each column and not one for each draw.
	compact [][]float64
}

func newDataset(links []link, draws [][]float64, effective float64) *dataset {
	features := newFeatures(len(links))
	d := &dataset{links: links, effective: effective, columns: vector.Matrix(len(features), len(draws))}
	d.columns[constant] = slices.Repeat([]float64{1}, len(draws))
	linears := [][]float64{d.columns[constant]}
	for param, l := range links {
		for i, x := range draws {
			setFeatures(features, param, l.standardize(x[param]), 0, true)
			for f := feature(param, 0); f < feature(param+1, 0); f++ {
				d.columns[f][i] = features[f]
			}
		}
		linears = append(linears, d.columns[feature(param, linear)])
	}
	for _, column := range d.columns {
		_, length := standardized(column)
		d.lengths = append(d.lengths, length)
	}
	d.compact = cholesky(linears)
	return d
}

// cholesky returns the columns of the triangular R for which RᵀR = XᵀX, given those
// of X. A column that is made up of earlier ones, but for rounding, has 0 on the diagonal.
func cholesky(x [][]float64) [][]float64 {
	const rounding = 1e-14
	r := vector.Matrix(len(x), len(x))
	for j, column := range x {
		for i := range j {
			if r[i][i] > 0 {
				r[j][i] = (vector.Dot(x[i], column) - vector.Dot(r[i][:i], r[j])) / r[i][i]
			}
		}
		whole := vector.Dot(column, column)
		if left := whole - vector.Dot(r[j], r[j]); left > rounding*whole {
			r[j][j] = math.Sqrt(left)
		}
	}
	return r
}

// line regresses a parameter on at most limit of the others, with no curves and no
// weights. The constant comes first, and then the terms that explain most.
func (d *dataset) line(param int, others []int, price float64, limit int) formula {
	candidates := []candidate{{values: d.compact[0]}}
	for _, other := range others {
		candidates = append(candidates, candidate{term{feature: feature(other, linear)}, d.compact[1+other], price / d.effective})
	}
	return regress(d.compact[1+param], nil, candidates, limit)
}

// evaluate returns the formula's value at each draw.
func (d *dataset) evaluate(f formula) []float64 {
	values := make([]float64, len(d.columns[constant]))
	for _, term := range f {
		vector.AddTo(values, term.weight, d.values(term))
	}
	return values
}

// leftOver returns what a formula for its mean leaves of a parameter, at each draw.
func (d *dataset) leftOver(param int, mean formula) []float64 {
	return vector.AddTo(vector.Scale(d.evaluate(mean), -1), 1, d.columns[feature(param, linear)])
}

// values returns a term's value at each draw, without its weight.
func (d *dataset) values(of term) []float64 {
	values := d.columns[of.feature]
	if of.by != constant {
		values = slices.Clone(values)
		for i, factor := range d.columns[of.by] {
			values[i] *= factor
		}
	}
	return values
}

// candidate returns the product of two features, with a price in squared t statistics.
func (d *dataset) candidate(feature, by int, price float64) candidate {
	product := term{feature: feature, by: by}
	return candidate{product, d.values(product), price / d.effective}
}

// candidates returns the constant, and then the features of params from the kind
// first to just before the kind end.
func (d *dataset) candidates(params []int, first, end int, price float64) []candidate {
	cs := []candidate{d.candidate(constant, constant, 0)}
	for _, param := range params {
		for f := feature(param, first); f < feature(param, end); f++ {
			cs = append(cs, d.candidate(f, constant, price))
		}
	}
	return cs
}
