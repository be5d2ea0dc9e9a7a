package mcmc

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
)

// A bounded maps the whole line onto a parameter's range. The chains move in y,
// and the target is given x, where
//
//	y = log((x-lo)/(origin-lo)) - log((hi-x)/(hi-origin))
//
// and an infinite bound drops its term. Measuring from an origin near the mass
// keeps the digits of x however far off a bound is.
type bounded struct {
	param          int
	lo, origin, hi float64
	// Beyond these values of y, float64 can barely tell x from a bound.
	least, most float64
}

// grain returns the least distance from a bound that float64 holds to a digit or so.
func grain(bound float64) float64 {
	const floats, tiny = 16, 0x1p-1000
	return max(floats*ulp(bound), tiny)
}

// ulp returns the distance between the floats around x.
func ulp(x float64) float64 { return math.Abs(x - math.Nextafter(x, 0)) }

// Inside returns x, moved well within its bounds if it is on one. The range must
// not be empty. It is false if there is no room for that.
func Inside(x, lo, hi float64) (moved float64, ok bool) {
	const room, share = 1 << 8, 1e-3 // grains from a bound; of the range, or of x
	near := func(x, bound float64) bool { return numeric.Finite(bound) && math.Abs(x-bound) < room*grain(bound) }
	step := min(hi/2-lo/2, max(math.Abs(x), 1)) * share
	switch {
	case near(x, lo):
		x = lo + max(step, 2*room*grain(lo))
	case near(x, hi):
		x = hi - max(step, 2*room*grain(hi))
	}
	return x, lo < x && x < hi && !near(x, lo) && !near(x, hi)
}

func newBounded(param int, lo, origin, hi float64) bounded {
	b := bounded{param, lo, origin, hi, math.Inf(-1), math.Inf(1)}
	if numeric.Finite(lo) {
		b.least = b.free(lo + grain(lo))
	}
	if numeric.Finite(hi) {
		b.most = b.free(hi - grain(hi))
	}
	return b
}

// free returns the y of x, which is free of the bounds.
func (b bounded) free(x float64) float64 {
	term := func(bound float64) float64 {
		if change := (x - b.origin) / (b.origin - bound); math.Abs(change) < 0.5 {
			return math.Log1p(change)
		}
		return numeric.Log(math.Abs(x-bound)) - numeric.Log(math.Abs(b.origin-bound))
	}
	return term(b.lo) - term(b.hi)
}

// value returns the x of y, which is never on a finite bound.
func (b bounded) value(y float64) float64 {
	toward, away, side := b.hi, b.lo, 1.0
	if y < 0 {
		toward, away, side = b.lo, b.hi, -1
	}
	ahead, behind, left := math.Abs(toward-b.origin), math.Abs(away-b.origin), math.Exp(-math.Abs(y))
	unit := 1 / (1/ahead + left/behind)
	gone, remaining := -math.Expm1(-math.Abs(y))*unit, left*unit+left*unit/behind*ahead
	if !(remaining < gone) {
		return b.origin + side*gone
	}
	if x := toward - side*remaining; x != toward {
		return x
	}
	return math.Nextafter(toward, away)
}

// excess returns how far y is outside [least, most], and so too near a bound for float64.
func (b bounded) excess(y float64) float64 { return max(y-b.most, b.least-y, 0) }

// logSlope returns the logarithm of dx/dy at x.
func (b bounded) logSlope(x float64) float64 { return -numeric.Log(1/(x-b.lo) + 1/(b.hi-x)) }

// A space holds the parameters that have a bound. For the others, y is x.
type space []bounded

// newSpace leaves out a bound that no chain may reach, such as math.MaxFloat64 for
// none. Measured against that, y would be too small for float64.
func newSpace(t Target) (s space) {
	for i, origin := range t.Starts[0] {
		lo, hi := t.Lower[i], t.Upper[i]
		if lo < -farthest {
			lo = math.Inf(-1)
		}
		if hi > farthest {
			hi = math.Inf(1)
		}
		if numeric.Finite(lo) || numeric.Finite(hi) {
			s = append(s, newBounded(i, lo, origin, hi))
		}
	}
	return s
}

// free changes x to its y, and returns it.
func (s space) free(x []float64) []float64 {
	for _, b := range s {
		x[b.param] = b.free(x[b.param])
	}
	return x
}

// values changes y to its x, and returns the logarithm of the Jacobian.
func (s space) values(y []float64) (logJacobian float64) {
	for _, b := range s {
		y[b.param] = b.value(y[b.param])
		logJacobian += b.logSlope(y[b.param])
	}
	return logJacobian
}

// restored returns the x of y, as a new slice.
func (s space) restored(y []float64) []float64 {
	x := slices.Clone(y)
	s.values(x)
	return x
}

// excess returns the largest excess of any parameter.
func (s space) excess(y []float64) (most float64) {
	for _, b := range s {
		most = max(most, b.excess(y[b.param]))
	}
	return most
}

// clamp moves each y into [least, most], and then on inward by farther times the
// distance that it was moved.
func (s space) clamp(y []float64, farther float64) []float64 {
	for _, b := range s {
		edge := min(max(y[b.param], b.least), b.most)
		y[b.param] = edge + farther*(edge-y[b.param])
	}
	return y
}
