package continuous

import (
	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
)

// A Tally is data in aggregate: values, and how often each was seen. The zero
// Tally is no data at all.
type Tally struct{ seen []Observation }

// NewTally pairs each value with its count, which need not be whole. A value
// seen zero times is left out, so an empty bin changes nothing. Unequal lengths,
// a negative count, and anything that is not finite are discrete.ErrInvalid.
func NewTally(values, counts []float64) (t Tally, err error) {
	defer halt.Return("continuous.NewTally", &err)
	if len(values) != len(counts) {
		halt.Invalid("%d values and %d counts", len(values), len(counts))
	}
	var seen []Observation
	for i, count := range counts {
		halt.On(checkWeight("the count", i, count))
		if count > 0 && !numeric.Finite(values[i]) {
			halt.Invalid("the value at index %d is %v, want a finite number", i, values[i])
		} else if count > 0 {
			seen = append(seen, Observation{values[i], count})
		}
	}
	return Tally{seen}, nil
}

// LogLikelihood returns the sum of count × d.LogProb(value), which is 0 for no
// data. It asks for a [Normalized] density because the likelihoods of two models
// can be compared only if each has an area of 1. It panics if d is nil.
func (t Tally) LogLikelihood(d Normalized) (sum float64) {
	fault.Op("continuous.Tally.LogLikelihood").Check(checkDensity("the distribution", d))
	for _, o := range t.seen {
		sum = logProduct(sum, o.Weight*d.LogProb(o.Value))
	}
	return sum
}
