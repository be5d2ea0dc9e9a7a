package proposal

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/vector"
)

// A candidate is a column of values that a regression may take in.
type candidate struct {
	term   // with no weight yet
	values []float64
	// price is the share of the unexplained variance that it must explain.
	price float64
}

// A column is a candidate while a regression runs.
type column struct {
	candidate
	whole, left float64   // its squared length: at first, and with the columns taken projected out
	shared      float64   // its dot product with what is left of y
	overlaps    []float64 // how much of each column taken has been subtracted from values
}

// regress fits y by least squares, with each row multiplied by its entry in roots
// unless that is nil, and returns the formula. It is forward selection: it takes in
// the first candidate, and then at most limit others, always the one that explains
// the most for its price, while any explains more than its price.
//
// The columns that are taken are made orthogonal (modified Gram-Schmidt), which keeps
// their digits where they are nearly equal. The others only keep running sums.
func regress(y, roots []float64, candidates []candidate, limit int) formula {
	// Shares of a column's squared length. Below the first, its running sums have lost
	// their digits. Below the second, it is made up of the columns taken.
	const cancelled, rounding = 1e-6, 1e-22
	rest := newColumn(candidate{values: y}, roots, y)
	var taken []*column
	open := vector.Map(candidates, func(c candidate) *column { return newColumn(c, roots, rest.values) })
	for next := 0; next >= 0; {
		newest := open[next]
		newest.project(taken, rest)
		taken, open = append(taken, newest), slices.Delete(open, next, next+1)
		rest.project(taken, rest)
		next = -1
		bestValue := 1.0
		for i := 0; i < len(open) && len(taken) <= limit; i++ {
			c := open[i]
			overlap := vector.Dot(c.values, newest.values) / newest.left
			c.left, c.shared = c.left-overlap*overlap*newest.left, c.shared-overlap*newest.shared
			if c.left < cancelled*c.whole {
				c.project(taken, rest)
			}
			value := c.shared / c.left * c.shared / rest.left / c.price
			if value > bestValue && c.left > rounding*c.whole {
				next, bestValue = i, value
			}
		}
	}
	f := make(formula, len(taken))
	for k, c := range slices.Backward(taken) {
		f[k] = term{c.feature, c.by, rest.overlaps[k]}
		vector.AddTo(rest.overlaps[:k], -f[k].weight, c.overlaps)
	}
	return f
}

func newColumn(c candidate, roots, y []float64) *column {
	c.values = slices.Clone(c.values)
	for i, root := range roots {
		c.values[i] *= root
	}
	length := vector.Dot(c.values, c.values)
	return &column{candidate: c, whole: length, left: length, shared: vector.Dot(c.values, y)}
}

// project subtracts from c its parts along the columns taken since it last did.
func (c *column) project(taken []*column, rest *column) {
	for _, other := range taken[len(c.overlaps):] {
		overlap := vector.Dot(c.values, other.values) / other.left
		vector.AddTo(c.values, -overlap, other.values)
		c.overlaps = append(c.overlaps, overlap)
	}
	c.left, c.shared = vector.Dot(c.values, c.values), vector.Dot(c.values, rest.values)
}

// standardized returns xs with a mean of 0 and a length of 1, so that the dot
// product of two is their correlation, and the length that it divided by.
func standardized(xs []float64) (units []float64, length float64) {
	sum := 0.0
	for _, x := range xs {
		sum += x
	}
	centered := vector.Map(xs, func(x float64) float64 { return x - sum/float64(len(xs)) })
	length = math.Sqrt(vector.Dot(centered, centered) + math.SmallestNonzeroFloat64)
	return vector.Scale(centered, 1/length), length
}

// logSizes returns the logarithms of the errors' sizes, which are linear in
// whatever their log scale is linear in.
func logSizes(errors []float64) []float64 {
	return vector.Map(errors, func(e float64) float64 { return math.Log(math.Abs(e) + 1e-30) })
}
