package continuous

import (
	"math"
	"math/rand/v2"

	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/fault"
)

// A Product is the joint distribution of independent [Weighted] parts, so its
// log density is the plain sum of theirs. Its methods panic if a part is the
// zero Weighted, or unless they get one value for each part.
type Product []Weighted

// WeightEach returns a copy of base for each weight. It panics as [Weight] does.
func WeightEach(base Distribution, ws []float64) Product {
	const op fault.Op = "continuous.WeightEach"
	op.Check(checkDensity("the base", base))
	p := make(Product, len(ws))
	for i, w := range ws {
		op.Check(checkWeight("the weight", i, w))
		p[i] = Weighted{base: base, weight: w}
	}
	return p
}

// LogProb returns the sum of each part's LogProb of its value.
func (p Product) LogProb(xs []float64) (sum float64) {
	p.check("continuous.Product.LogProb", len(xs))
	for i, part := range p {
		sum = logProduct(sum, part.LogProb(xs[i]))
	}
	return sum
}

// LogProbOf returns the sum of each part's LogProbOf its observation.
func (p Product) LogProbOf(os []Observation) (sum float64) {
	const op fault.Op = "continuous.Product.LogProbOf"
	p.check(op, len(os))
	for i, part := range p {
		op.Check(checkWeight("the observation's weight", i, os[i].Weight))
		sum = logProduct(sum, part.score(os[i]))
	}
	return sum
}

// Sample returns one draw from each part's base.
func (p Product) Sample(src rand.Source) []float64 {
	const op fault.Op = "continuous.Product.Sample"
	p.check(op, len(p))
	return vector.Map(p, func(part Weighted) float64 { return part.sample(op, src) })
}

func (p Product) check(op fault.Op, values int) {
	if values != len(p) {
		panic(op.New(fault.ErrInvalid, "%d values for %d parts", values, len(p)))
	}
	for i, part := range p {
		if part.isZero() {
			panic(op.New(fault.ErrInvalid, "the part at index %d is the zero Weighted", i))
		}
	}
}

// logProduct returns a+b, except that what is impossible stays so beside a pole.
func logProduct(a, b float64) float64 {
	if math.IsInf(a, 0) && a == -b {
		return math.Inf(-1)
	}
	return a + b
}
