package reject

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/invert"
	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/survey"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/random"
)

// probabilities are evenly spaced in the bulk, and halve toward the ends as far
// as a uniform draw can go.
var probabilities = func() (ps []float64) {
	const cells = 512
	for p := random.Least; p < 1.0/cells; p *= 2 {
		ps = append(ps, p, 1-p)
	}
	for i := 1.0; i < cells; i++ {
		ps = append(ps, i/cells)
	}
	slices.Sort(ps)
	return ps
}()

// A profile describes an envelope twice over, by its Quantile and by its LogProb. Rejection
// draws by one and weighs by the other, so they must agree.
type profile struct {
	lo, hi    float64           // the ends of its support, or infinity where it doesn't say
	quantiles []float64         // by its Quantile, at the probabilities
	table     *invert.Piecewise // by its LogProb
}

func newProfile(e Envelope) *profile {
	pr := &profile{quantiles: make([]float64, len(probabilities))}
	for i, p := range probabilities {
		x := e.Quantile(p)
		if math.IsNaN(x) {
			halt.Invalid("the envelope's quantile at p = %v is NaN", p)
		}
		pr.quantiles[i] = min(max(x, -math.MaxFloat64), math.MaxFloat64)
	}
	first, last := pr.quantiles[0], pr.quantiles[len(pr.quantiles)-1]
	if first >= last {
		halt.Invalid("the envelope's quantiles go from %v to %v, want them to rise", first, last)
	}
	pr.lo, pr.hi = e.Quantile(0), e.Quantile(1)
	if !(pr.lo <= first) {
		pr.lo = math.Inf(-1)
	}
	if !(pr.hi >= last) {
		pr.hi = math.Inf(1)
	}
	var hints []float64
	for _, p := range []float64{0.125, 0.5, 0.875} {
		i, _ := slices.BinarySearch(probabilities, p)
		hints = append(hints, min(max(pr.quantiles[i], first), last))
	}
	if err := halt.Catch(func() { pr.table = invert.Fit(survey.Run(e.LogProb, pr.lo, pr.hi, hints, false)) }); err != nil {
		halt.Invalid("the envelope's LogProb can't be checked against its Quantile: %v", err)
	}
	return pr
}

// check refuses an envelope whose two descriptions differ by more than slack in probability. A
// quantile may be off by rounding, at its own size or at the given scale.
func (pr *profile) check(slack, scale float64) {
	const roundings = 16 * 0x1p-52
	for i, x := range pr.quantiles {
		p, rounding := probabilities[i], roundings*(math.Abs(x)+scale)+numeric.LeastNormal
		if p < pr.table.CDF(x-rounding)-slack || p > pr.table.CDF(x+rounding)+slack {
			halt.Invalid("the envelope's LogProb does not match its Quantile: "+
				"it has %.9g of its mass below x = %v, the quantile at p = %.9g", pr.table.CDF(x), x, p)
		}
	}
}
