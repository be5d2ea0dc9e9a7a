package proposal

import (
	"cmp"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/weights"
)

// orders returns the orders of the parameters that are worth a fit. The first is by
// rank. As that is only a guess, a second puts at its head whichever parameter led the
// old shape, if that was curved and there is credit to spare.
func (d *dataset) orders(f *Fitter, old *Shape) [][]int {
	ranked := d.rank(f)
	leader := old.links[0].param
	if leader == ranked[0] || !old.curved() || !f.Spare() {
		return [][]int{ranked}
	}
	rest := slices.DeleteFunc(slices.Clone(ranked), func(param int) bool { return param == leader })
	return [][]int{ranked, append([]int{leader}, rest...)}
}

// rank orders the parameters with those that drive before those they drive, since the
// neck of a funnel is simple given its depth, and not the other way round. It is greedy:
// the parameter with the highest lead goes next.
//
// A parameter's claim is the log likelihood that its best driver gains for it. Until
// that driver is placed, the claim adds to the driver's lead and takes from its own.
// Lesser drivers are ignored, as they mostly stand in for the best. A small priority
// settles the rest: a parameter goes early if it depends little on the first, or, where
// links read only a shortlist, if many others are linear in it. The common mean of a
// group does both.
func (d *dataset) rank(f *Fitter) (order []int) {
	const (
		mostHeldBack = 0.2 // so that a strong claim still counts for more
		neighbours   = 4   // enough to take a common mean out of a group's effect
		perFollower  = 0.002
	)
	params := len(d.links)
	rest := weights.Consecutive(0, params)
	d.driver = make([]int, params)
	claim, priority := make([]float64, params), make([]float64, params) // in log likelihood
	for param := 0; param < params && params > 1; param++ {
		f.Pause(param)
		others := slices.Delete(slices.Clone(rest), param, param+1)
		line := d.line(param, others, curvedPrice, neighbours)
		for i := 1; i < len(line) && params > mostRead; i++ {
			followed, _ := owner(line[i].feature)
			priority[followed] += perFollower
		}
		for i, gain := range d.gains(others, d.leftOver(param, line), square) {
			if gain > claim[param] {
				d.driver[param], claim[param] = others[i], gain
			}
		}
	}
	for len(rest) > 0 {
		lead := slices.Clone(priority)
		for _, param := range rest {
			if !slices.Contains(order, d.driver[param]) {
				lead[d.driver[param]] += claim[param]
				lead[param] -= claim[param]
			}
		}
		next := slices.MaxFunc(rest, func(a, b int) int { return cmp.Compare(lead[a], lead[b]) })
		order, rest = append(order, next), slices.DeleteFunc(rest, func(param int) bool { return param == next })
		for i := 0; i < len(rest) && len(order) == 1; i++ {
			priority[rest[i]] -= min(d.gains(order, d.columns[feature(rest[i], linear)], aboveHigh)[0], mostHeldBack)
		}
	}
	return order
}

// addDriver adds the earlier parameter that would gain most by driving a link
// with those residuals, if any would.
func (d *dataset) addDriver(drivers, earlier []int, residuals []float64) []int {
	others := slices.DeleteFunc(slices.Clone(earlier), func(param int) bool { return slices.Contains(drivers, param) })
	gains := d.gains(others, residuals, logDistance)
	if best := numeric.Max(gains); best > 0 {
		return append(drivers, others[slices.Index(gains, best)])
	}
	return drivers
}

// gains returns about how much each of params would add to the log likelihood
// of a draw, by explaining the errors with a curved feature up to last, or their
// sizes with any.
func (d *dataset) gains(params []int, errors []float64, last int) []float64 {
	sizes, _ := standardized(logSizes(errors))
	errors, _ = standardized(errors)
	gains := make([]float64, len(params))
	for i, param := range params {
		gains[i] = d.gain(sizes, param, linear)
		for kind := square; kind <= last; kind++ {
			gains[i] = max(gains[i], d.gain(errors, param, kind), d.gain(sizes, param, kind))
		}
	}
	return gains
}

// gain returns what a feature adds to the log likelihood of a draw by explaining
// standardized values, or 0 if that may be chance.
func (d *dataset) gain(values []float64, param, kind int) float64 {
	r := vector.Dot(values, d.columns[feature(param, kind)]) / d.lengths[feature(param, kind)]
	if !(r*r*d.effective > curvedPrice) {
		return 0
	}
	return -math.Log(1-min(r*r, 1-1e-12)) / 2
}
