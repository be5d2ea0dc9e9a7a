package survey

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
)

const (
	// Over the lastFloats before a place, a power of the distance from it rises as
	// much as anywhere else, while a smooth density is flat.
	lastFloats = 16
	// These are the rises of x^-0.004 and x^-3.6 there.
	leastRise, mostRise = 0.01, 10
	// It takes poleFloats between a pole and the next break to measure its power.
	poleFloats = 1 << 16
)

// riseToward returns how much a log density rises on its way to x, from lastFloats
// times as far from the place b. It is 0 if that could be rounding.
func riseToward(log func(float64) float64, x, b float64) float64 {
	near := Try(log, x)
	rise := near - Try(log, b+lastFloats*(x-b))
	if math.Abs(rise) > rounding(near) {
		return rise
	}
	return 0
}

// soars reports whether the density at x rises toward b as a power of the distance
// does, so that b is a pole.
func (s *Survey) soars(x, b float64) bool {
	rise := riseToward(s.Density, x, b)
	return leastRise < rise && rise < mostRise
}

// isolated reports whether the density is +Inf or NaN at p, and not so beside it.
func (s *Survey) isolated(p Point) bool {
	same := func(side int) bool {
		q := s.probe(math.Nextafter(p.X, math.Inf(side)))
		return !q.defined() && math.IsNaN(q.Log) == math.IsNaN(p.Log)
	}
	return !p.defined() && !same(-1) && !same(1)
}

// snap moves the hint x onto a pole within poleFloats of it, if there is one. A break
// so near would leave no room to measure the pole's power.
func (s *Survey) snap(x float64) float64 {
	reach := poleFloats * ulp(x)
	probe := func(at float64) Point {
		if !s.inRange(at) {
			return Point{at, numeric.LogZero}
		}
		return s.probe(at)
	}
	p := bracket{probe(x - reach), probe(x), probe(x + reach)}
	if !p.top.Positive() || height(p.left) >= p.top.Log || height(p.right) >= p.top.Log {
		return x
	}
	p = p.climb(probe, leastRise)
	for _, q := range []Point{p.top, p.left, p.right} {
		if math.IsInf(q.Log, 1) || !q.Positive() && s.soars(p.top.X, q.X) {
			return q.X
		}
	}
	return x
}

// addBreak makes x a break, and returns the points of ladders from it to far away.
func (s *Survey) addBreak(x, far float64) []Point {
	i, known := slices.BinarySearch(s.Breaks, x)
	if known {
		return nil
	}
	points := s.around(x, 0, far)
	s.Breaks = slices.Insert(s.Breaks, i, x)
	return points
}

// approach describes the gap between the break b and the nearest point on one side.
// It returns the log mass that the gap would hold if the density were flat there, and
// the exponent for which the density goes as distance^exponent over the nearest points.
func (s *Survey) approach(b float64, side, points int) (logFlat, exponent float64) {
	i := s.search(b) + min(side, 0)
	j := i + side*points
	if !s.has(j) || math.IsInf(b, 0) || s.Broken(s.Points[i].X, s.Points[j].X) {
		return numeric.LogZero, 0
	}
	near, next := s.Points[i], s.Points[j]
	logGap := numeric.Log(math.Abs(near.X - b))
	return near.Log + logGap, (next.Log - near.Log) / (numeric.Log(math.Abs(next.X-b)) - logGap)
}

// LogHidden returns the logarithm of the mass that a pole at the break b holds
// nearer than any point on one side, -1 or 1.
func (s *Survey) LogHidden(b float64, side int) float64 {
	if logFlat, exponent := s.approach(b, side, 1); margin-1 <= exponent && exponent < 0 {
		return logFlat + math.Log(-exponent/(1+exponent))
	}
	return numeric.LogZero
}

// addHiddenMass counts in LogArea what the poles hide from the Sketch.
func (s *Survey) addHiddenMass() {
	for _, b := range s.Breaks {
		s.LogArea = numeric.LogSum(s.LogArea, s.LogHidden(b, -1), s.LogHidden(b, 1))
	}
}

// checkPoles refuses a density that grows toward a break like 1/x or faster.
func (s *Survey) checkPoles() {
	for _, b := range s.Breaks {
		for _, side := range sides {
			// The nearest points may be misplaced by rounding, so a longer view must agree.
			logFlat, exponent := s.approach(b, side, 1)
			_, longer := s.approach(b, side, 2*rungs)
			if max(exponent, longer) < margin-1 && logFlat-s.LogArea > logNegligible {
				halt.With(fault.ErrImproper, "it has a pole of infinite mass at x = %v, or a mode there too narrow for float64", b)
			}
		}
	}
}

// Grain returns about the largest share of the mass that rounds to one
// float64, and where that is.
func (s *Survey) Grain() (share, x float64) {
	masses := slices.Concat(
		vector.Map(s.Points, func(p Point) Point { return Point{p.X, p.Log + math.Log(ulp(p.X))} }),
		vector.Map(s.Breaks, func(b float64) Point { return Point{b, numeric.LogSum(s.LogHidden(b, -1), s.LogHidden(b, 1))} }))
	most := slices.MaxFunc(masses, byHeight)
	return min(math.Exp(most.Log-s.LogArea), 1), most.X
}
