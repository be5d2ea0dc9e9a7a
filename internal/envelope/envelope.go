// Package envelope decides whether an envelope can serve for rejection
// sampling of a target, and finds the bound on their ratio.
package envelope

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/logspace"
	"github.com/odds/odds/internal/panel"
	"github.com/odds/odds/internal/scan"
	"github.com/odds/odds/internal/variate"
)

// ErrBound is exported and documented by package continuous.
var ErrBound = errors.New("envelope does not fit")

const (
	// Tolerance is how far the true top of the log ratio may be above Cover.Top.
	Tolerance = 1e-6
	// maxLeftOut is the share of the target's mass that no draw may be able to reach.
	maxLeftOut = 1e-12
)

// An Envelope is a log density with its quantile function.
type Envelope interface {
	LogProb(x float64) float64
	Quantile(p float64) float64
}

// A Cover describes how an envelope lies over a target.
type Cover struct {
	// First and Last are the least and greatest draws. They are strictly inside
	// the envelope's support, at whose ends both densities may be infinite.
	First, Last float64
	// Top is the highest log ratio of target to envelope among the draws.
	Top scan.Point
	// LogAreas is about the log ratio of their areas.
	LogAreas float64
	// Target tells a harmless NaN from one amid the mass.
	Target *scan.Survey
}

// Inspect returns the cover of target by e, or why there is none.
func Inspect(target func(float64) float64, e Envelope) (*Cover, error) {
	quantiles, err := tabulate(e)
	if err != nil {
		return nil, err
	}
	lo, hi := support(e, quantiles)
	logArea, err := area(e, lo, hi, quantiles)
	if err != nil {
		return nil, err
	}
	c := &Cover{
		First: max(quantiles[0], math.Nextafter(lo, hi)),
		Last:  min(quantiles[len(quantiles)-1], math.Nextafter(hi, lo)),
	}
	ratio := func(x float64) float64 {
		if log := e.LogProb(x); log > logspace.Zero {
			return target(x) - log
		}
		return logspace.Zero
	}
	xs := slices.DeleteFunc(append(quantiles, c.First, c.Last), func(x float64) bool { return x < c.First || x > c.Last })
	slices.Sort(xs)

	// A formula such as x(1-x) is no density outside the range it was meant for.
	meant := func(x float64) float64 {
		log := scan.Try(target, x)
		if (x < lo || x > hi) && math.IsNaN(log) {
			return logspace.Zero
		} else if math.IsNaN(log) {
			return target(x)
		}
		return log
	}
	hints := []float64{lo, hi, scan.Highest(target, slices.Compact(slices.Clone(xs)), 1).X}
	if c.Target, err = scan.Run(meant, math.Inf(-1), math.Inf(1), hints); err != nil {
		return nil, fmt.Errorf("%w (the target is taken on the whole line, and should be zero outside its support)", err)
	}
	if err := c.checkReach(e); err != nil {
		return nil, err
	}
	for _, p := range c.Target.Within(c.First, c.Last) {
		xs = append(xs, p.X)
	}
	slices.Sort(xs)
	c.Top = scan.Highest(func(x float64) float64 {
		if log := ratio(x); logspace.Valid(log) {
			return log
		}
		return logspace.Zero // the scan forgave it
	}, slices.Compact(xs), Tolerance)
	c.LogAreas = c.Target.Offset + c.Target.LogArea - logArea
	return c, c.checkTails(e)
}

// probabilities are evenly spaced in the bulk, and halve toward the ends as far
// as a uniform draw can go.
var probabilities = func() (ps []float64) {
	const cells = 512
	for p := variate.Least; p < 1.0/cells; p *= 2 {
		ps = append(ps, p, 1-p)
	}
	for i := 1.0; i < cells; i++ {
		ps = append(ps, i/cells)
	}
	slices.Sort(ps)
	return ps
}()

// tabulate returns e's quantiles at the probabilities.
func tabulate(e Envelope) ([]float64, error) {
	quantiles := make([]float64, len(probabilities))
	for i, p := range probabilities {
		x := e.Quantile(p)
		if math.IsNaN(x) {
			return nil, fault.New(fault.ErrInvalid, "the envelope's quantile at p = %v is NaN", p)
		}
		quantiles[i] = min(max(x, -math.MaxFloat64), math.MaxFloat64)
	}
	if first, last := quantiles[0], quantiles[len(quantiles)-1]; !(first < last) {
		return nil, fault.New(fault.ErrInvalid, "the envelope's quantiles go from %v to %v, want them to rise", first, last)
	}
	return quantiles, nil
}

// support returns the ends of e's support, or infinity where it doesn't say.
func support(e Envelope, quantiles []float64) (lo, hi float64) {
	if lo = e.Quantile(0); !(lo <= quantiles[0]) {
		lo = math.Inf(-1)
	}
	if hi = e.Quantile(1); !(hi >= quantiles[len(quantiles)-1]) {
		hi = math.Inf(1)
	}
	return lo, hi
}

// area returns the log area of e, after checking that the CDF of its density
// is the inverse of its quantile function.
func area(e Envelope, lo, hi float64, quantiles []float64) (float64, error) {
	var hints []float64
	for _, p := range []float64{0.1, 0.5, 0.9} {
		hints = append(hints, min(max(e.Quantile(p), lo), hi))
	}
	survey, err := scan.Run(e.LogProb, lo, hi, hints)
	var table *panel.Table
	if err == nil {
		table, err = panel.Fit(survey)
	}
	if err != nil {
		return 0, fault.New(fault.ErrInvalid, "the envelope's LogProb can't be checked against its Quantile: %v", err)
	}
	for i, x := range quantiles {
		p := probabilities[i]
		slack := 2e-9 + min(1e-6, 1e-4*min(p, 1-p))
		rounding := 0x1p-50*math.Abs(x) + 0x1p-1022
		if p < table.CDF(x-rounding)-slack || p > table.CDF(x+rounding)+slack {
			return 0, fault.New(fault.ErrInvalid, "the envelope's LogProb does not match its Quantile: "+
				"it has %.6g of its mass below x = %v, the quantile at p = %v", table.CDF(x), x, p)
		}
	}
	return table.LogArea, nil
}

// checkReach refuses an envelope whose draws miss some of the target's mass.
func (c *Cover) checkReach(e Envelope) error {
	// A draw may round to an end of the support, which is all but reached then.
	first, last := math.Nextafter(c.First, math.Inf(-1)), math.Nextafter(c.Last, math.Inf(1))
	reached := func(x float64) bool {
		return x == first || x == last || first < x && x < last && scan.Try(e.LogProb, x) > logspace.Zero
	}
	leftOut, worst := 0.0, scan.Point{Log: logspace.Zero}
	for i, p := range c.Target.Points[1:] {
		before := c.Target.Points[i]
		mass := min(before.Log, p.Log) + logspace.Log(p.X-before.X) - c.Target.LogArea
		if mass > -60 && !(reached(before.X) && reached(p.X)) {
			if leftOut += math.Exp(mass); mass > worst.Log {
				worst = scan.Point{X: p.X, Log: mass}
			}
		}
	}
	if leftOut > maxLeftOut {
		return fault.New(ErrBound, "its draws, from %.6g to %.6g, never reach about %.2g of the target's mass, as at x = %.6g; "+
			"it needs a wider support or heavier tails", c.First, c.Last, leftOut, worst.X)
	}
	return nil
}

// checkTails refuses a ratio that is still rising where the draws end.
func (c *Cover) checkTails(e Envelope) error {
	for _, p := range c.Target.Points {
		if c.First <= p.X && p.X <= c.Last || p.Log == logspace.Zero {
			continue
		}
		// Far out, the difference of two logarithms is all rounding.
		log := scan.Try(e.LogProb, p.X)
		if log > logspace.Zero && p.Log+c.Target.Offset-log > c.Top.Log+2+1e-9*math.Abs(log) {
			return fault.New(ErrBound, "its tails are too light: the ratio of target to envelope is still rising at x = %.6g", p.X)
		}
	}
	return nil
}
