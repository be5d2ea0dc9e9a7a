// Package reject decides whether an envelope can serve for rejection
// sampling of a target, and finds the bound on their ratio.
//
// A uniform draw has finitely many values, so the envelope's draws have a least and a
// greatest. Between those, the bound is found by climbing the log ratio from the
// envelope's quantiles and from the points of a survey of the target. Beyond them, the
// target must have next to no mass, and the ratio must have stopped rising. A cell is the
// stretch between two neighbouring points of that survey.
package reject

import (
	"fmt"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/survey"
	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
)

const (
	// Tolerance is how far the true top of the log ratio may be above Cover.Top.
	Tolerance = 1e-6
	// maxLeftOut is the share of the target's mass that may lie out of the draws' reach.
	maxLeftOut = 1e-12
	// A cell with a log share below logSlight adds nothing to that, however many there are.
	logSlight = -60
	// The envelope's Quantile and LogProb may differ by keptSlack of the share of draws kept,
	// but no less than twice the accuracy of its table, and no more than mostSlack.
	keptSlack, leastSlack, mostSlack = 1e-4, 2e-9, 1e-6
	// Beyond the draws, the log ratio may pass its top by maxRise, as one that
	// levels off does. Far out, it is also off by a share logRounding of its terms.
	maxRise, logRounding = 2, 1e-9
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
	Top survey.Point
	// LogAreas is about the log ratio of their areas.
	LogAreas float64
	// Target tells a harmless NaN from one amid the mass.
	Target *survey.Survey
}

// Inspect returns the cover of target by e, and halts if there is none.
func Inspect(target func(float64) float64, e Envelope) *Cover {
	pr := newProfile(e)
	c := &Cover{
		First: max(pr.quantiles[0], math.Nextafter(pr.lo, pr.hi)),
		Last:  min(pr.quantiles[len(pr.quantiles)-1], math.Nextafter(pr.hi, pr.lo)),
	}
	hints := []float64{pr.lo, pr.hi, survey.Highest(target, c.reachable(pr.quantiles, nil), 1).X}
	err := halt.Catch(func() {
		c.Target = survey.Run(zeroIfNaNOutside(target, pr.lo, pr.hi), math.Inf(-1), math.Inf(1), hints, false)
	})
	if err != nil {
		halt.On(fmt.Errorf("the target is taken on the whole line, so it should be zero outside its support: %w", err))
	}
	c.Top = survey.Highest(func(x float64) float64 {
		log := c.Target.Density(x) - e.LogProb(x)
		if numeric.IsLog(log) {
			return log
		}
		return numeric.LogZero // forgiven by the survey, or left to checkReach
	}, c.reachable(pr.quantiles, c.Target.Points), Tolerance)
	c.LogAreas = c.Target.Offset + c.Target.LogArea - pr.table.LogArea

	pr.check(min(max(keptSlack*math.Exp(c.LogAreas-c.Top.Log), leastSlack), mostSlack), c.Target.Spread)
	c.checkReach(e)
	c.checkTails(e)
	return c
}

// zeroIfNaNOutside mends a formula such as x(1-x), which is no density outside
// the range that it was meant for.
func zeroIfNaNOutside(log func(float64) float64, lo, hi float64) func(float64) float64 {
	return func(x float64) float64 {
		if lo <= x && x <= hi {
			return log(x)
		}
		value := survey.Try(log, x)
		if !math.IsNaN(value) {
			return value
		}
		return numeric.LogZero
	}
}

// reachable returns First, Last, and the quantiles and points between, in order.
func (c *Cover) reachable(quantiles []float64, points []survey.Point) []float64 {
	xs := slices.Concat([]float64{c.First, c.Last}, quantiles, vector.Map(points, func(p survey.Point) float64 { return p.X }))
	for i, x := range xs {
		xs[i] = min(max(x, c.First), c.Last)
	}
	slices.Sort(xs)
	return slices.Compact(xs)
}

// checkReach refuses an envelope whose draws miss some of the target's mass.
func (c *Cover) checkReach(e Envelope) {
	// A draw may round to an end of the support, which is all but reached then.
	first, last := math.Nextafter(c.First, math.Inf(-1)), math.Nextafter(c.Last, math.Inf(1))
	reached := func(x float64) bool {
		return x == first || x == last || first < x && x < last && survey.Try(e.LogProb, x) > numeric.LogZero
	}
	leftOut, worst := 0.0, survey.Point{Log: numeric.LogZero}
	for i, p := range c.Target.Points[1:] {
		before := c.Target.Points[i]
		height := min(before.Log, p.Log) - c.Target.LogArea
		if height+numeric.Log(p.X-before.X) < logSlight {
			continue
		}
		// Of a cell in which the draws end, only the part beyond them is left out.
		width := p.X - before.X
		from, to := max(before.X, first), min(p.X, last)
		if from < to && reached(from) && reached(to) {
			width = (from - before.X) + (p.X - to)
		}
		mass := height + numeric.Log(width)
		leftOut += math.Exp(mass)
		if mass > worst.Log {
			worst = survey.Point{X: p.X, Log: mass}
		}
	}
	if leftOut > maxLeftOut {
		halt.With(fault.ErrBound, "its draws, from %.6g to %.6g, never reach about %.2g of the target's mass, as at x = %.6g; "+
			"it needs a wider support or heavier tails", c.First, c.Last, leftOut, worst.X)
	}
}

// checkTails refuses a ratio that is still rising where the draws end.
func (c *Cover) checkTails(e Envelope) {
	for _, p := range c.Target.Points {
		if c.First <= p.X && p.X <= c.Last || p.Log == numeric.LogZero {
			continue
		}
		log := survey.Try(e.LogProb, p.X)
		if log > numeric.LogZero && p.Log+c.Target.Offset-log > c.Top.Log+maxRise+logRounding*math.Abs(log) {
			halt.With(fault.ErrBound, "its tails are too light: the ratio of target to envelope is still rising at x = %.6g", p.X)
		}
	}
}
