package proposal

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/vector"
	"github.com/odds/odds/continuous/internal/numeric"
)

// One parameter drives another if it bends the other's mean or sets its scale.

// orders returns the orders of the parameters that are worth a fit. The first is
// by rank. As that is only a guess, others put at its head whichever parameter led
// the old shape, if that was curved, and so many rivals that drive most.
func (t *dataset) orders(ctx context.Context, old *Shape, rivals int) [][]int {
	ranked, drive := t.rank(ctx)
	leaders := slices.DeleteFunc(slices.Clone(ranked[1:]), func(param int) bool { return drive[param] == 0 })
	slices.SortStableFunc(leaders, func(a, b int) int { return cmp.Compare(drive[b], drive[a]) })
	leaders = leaders[:min(rivals, len(leaders))]
	if old != nil && old.curved() && old.links[0].param != ranked[0] && !slices.Contains(leaders, old.links[0].param) {
		leaders = append(leaders, old.links[0].param)
	}
	orders := [][]int{ranked}
	for _, leader := range leaders {
		rest := slices.DeleteFunc(slices.Clone(ranked), func(param int) bool { return param == leader })
		orders = append(orders, append([]int{leader}, rest...))
	}
	return orders
}

// rank returns the parameters with those that drive before those they drive, and
// how much each drives. The neck of a funnel is simple given its depth, and not the
// other way round. Only each parameter's best driver has a claim to go before it,
// as lesser ones mostly stand in for that. After the first, those go early that
// depend on it least, as the mean of a group does on the group's scale.
func (t *dataset) rank(ctx context.Context) (order []int, drive []float64) {
	const mostHeldBack = 0.2 // so that a strong claim still counts for more
	params := len(t.links)
	var rest []int
	for param := range params {
		rest = append(rest, param)
	}
	driver, claim, dependence := make([]int, params), make([]float64, params), make([]float64, params)
	drive = make([]float64, params)
	for param := 0; param < params && params > 1 && ctx.Err() == nil; param++ {
		others := slices.Delete(slices.Clone(rest), param, param+1)
		for i, gain := range t.gains(others, t.unexplained(param, others), square) {
			drive[others[i]] += gain
			if gain > claim[param] {
				driver[param], claim[param] = others[i], gain
			}
		}
	}
	for len(rest) > 0 {
		lead := vector.Scale(slices.Clone(dependence), -1)
		for _, param := range rest {
			if !slices.Contains(order, driver[param]) {
				lead[driver[param]] += claim[param]
				lead[param] -= claim[param]
			}
		}
		next := slices.MaxFunc(rest, func(a, b int) int { return cmp.Compare(lead[a], lead[b]) })
		order, rest = append(order, next), slices.DeleteFunc(rest, func(param int) bool { return param == next })
		for i := 0; i < len(rest) && len(order) == 1; i++ {
			dependence[rest[i]] = min(t.gains(order, t.columns[feature(rest[i], linear)], aboveHigh)[0], mostHeldBack)
		}
	}
	return order, drive
}

// unexplained returns what a few of the others leave of a parameter, by a line.
func (t *dataset) unexplained(param int, others []int) []float64 {
	const neighbours = 4 // enough to take a common mean out of a group's effect
	u := t.columns[feature(param, linear)]
	mean := regress(u, t.columns[constant], t.candidates(others, linear, innovation, curvedPrice), neighbours)
	return vector.AddTo(slices.Clone(u), -1, t.evaluate(mean))
}

// addDriver adds the earlier parameter that would gain most by driving a link
// with those residuals, if any would.
func (t *dataset) addDriver(drivers, earlier []int, residuals []float64) []int {
	others := slices.DeleteFunc(slices.Clone(earlier), func(param int) bool { return slices.Contains(drivers, param) })
	gains := t.gains(others, residuals, logDistance)
	if best := numeric.Max(gains); best > 0 {
		return append(drivers, others[slices.Index(gains, best)])
	}
	return drivers
}

// gains returns about how much each of params would add to the log likelihood
// of a draw, by explaining the errors with a curved feature up to last, or their
// sizes with any.
func (t *dataset) gains(params []int, errors []float64, last int) []float64 {
	errors, sizes := standardized(errors), standardized(logSizes(errors))
	gain := func(a []float64, param, kind int) float64 { return t.gain(a, feature(param, kind)) }
	gains := make([]float64, len(params))
	for i, param := range params {
		gains[i] = gain(sizes, param, linear)
		for kind := square; kind <= last; kind++ {
			gains[i] = max(gains[i], gain(errors, param, kind), gain(sizes, param, kind))
		}
	}
	return gains
}

// gain returns what a feature adds to the log likelihood of a draw by explaining
// standardized values, or 0 if that may be chance.
func (t *dataset) gain(values []float64, feature int) float64 {
	r := vector.Dot(values, t.standard[feature])
	if !(r*r*t.effective > curvedPrice) {
		return 0
	}
	return -math.Log(1-min(r*r, 1-1e-12)) / 2
}
