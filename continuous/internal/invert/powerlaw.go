package invert

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/survey"
)

const (
	// A law that misses a point, or has a slope, of more than roughLaw is not worth
	// holding against the other points.
	roughLaw = 1e-3
	// The points must reach leastCovered of a law's mass, or its far end is a guess.
	leastCovered = 0.25
	// farPoints of the survey, where they are dense, span six doublings of the distance.
	farPoints = 400
	// Rounding moves a point by up to maxShift of the pole's own size.
	maxShift = 0x1p-52
)

// A powerLaw models a density beside a pole as a power of the distance, times a smooth
// factor. It reaches the mass that lies nearer to the pole than any float64 does.
// A share t of the way from pole to end, it has passed t^power·exp(tilt·(t-1)) of
// its mass.
type powerLaw struct{ pole, end, power, tilt float64 }

// logWay returns log t, for the share t of the way from pole to end at which x lies.
// It holds at subnormal distances, where the mass can be large.
func (l *powerLaw) logWay(x float64) float64 {
	return numeric.Log(math.Abs(x-l.pole)) - numeric.Log(math.Abs(l.end-l.pole))
}

// fromPole turns a share of the mass below a place into the share between the pole
// and that place, and back.
func (l *powerLaw) fromPole(share float64) float64 {
	if l.pole > l.end {
		return max(1-share, 0)
	}
	return share
}

// share returns how much of the mass is below x.
func (l *powerLaw) share(x float64) float64 {
	logT := l.logWay(x)
	return l.fromPole(math.Exp(l.power*logT + l.tilt*math.Expm1(logT)))
}

// quantile inverts share. It stops short of the pole, where the density is not a number.
func (l *powerLaw) quantile(share float64) float64 {
	const steps = 4 // each shrinks the error by roughLaw
	untilted := math.Pow(l.fromPole(share), 1/l.power)
	t := untilted
	for range steps {
		t = untilted * math.Exp(l.tilt/l.power*(1-t))
	}
	if x := l.pole + (l.end-l.pole)*t; x != l.pole {
		return x
	}
	return math.Nextafter(l.pole, l.end)
}

// fitLaws returns the models of the density from a pole to end, if it grows that way.
func fitLaws(pole, end float64, seen []survey.Point) (fits []panel) {
	const fewestPoints = 6 // fitLaw picks four distinct ones
	if len(seen) < fewestPoints {
		return nil
	}
	nearest := seen[0]
	if pole > end {
		nearest = seen[len(seen)-1]
	}
	if nearest.Log <= seen[len(seen)/2].Log {
		return nil
	}
	if pole > end {
		seen = slices.Clone(seen)
		slices.Reverse(seen)
	}
	fits = append(fits, fitLaw(powerLaw{pole: pole, end: end}, seen, 0, 0))
	// In a formula such as 1-x/3, rounding shifts the nearest points by as much
	// as their distance, so a law is also fitted to the farthest alone.
	if first := len(seen) - farPoints; first > 0 && pole != 0 {
		fits = append(fits, fitLaw(powerLaw{pole: pole, end: end}, seen, first, maxShift*math.Abs(pole)))
	}
	return fits
}

// fitLaw draws level + exponent·log t + slope·t through three points from the
// first on, and holds that against them all. They lead away from the pole, and
// may be misplaced by shift. A law that is of no use has an infinite error.
func fitLaw(l powerLaw, points []survey.Point, first int, shift float64) panel {
	p := panel{a: min(l.pole, l.end), b: max(l.pole, l.end), law: &l, logError: math.Inf(1)}
	near, far := points[first], points[len(points)-1]
	middle, other := points[(first+len(points))/2], points[(3*first+len(points))/4]
	way := func(q survey.Point) float64 { return (q.X - l.pole) / (l.end - l.pole) }
	solve := func(middle survey.Point) (exponent, slope float64) {
		chord := func(q survey.Point) (rise, run float64) { // for each unit of log t
			length := l.logWay(q.X) - l.logWay(near.X)
			return (q.Log - near.Log) / length, (way(q) - way(near)) / length
		}
		rise, run := chord(middle)
		farRise, farRun := chord(far)
		slope = (farRise - rise) / (farRun - run)
		return rise - slope*run, slope
	}
	exponent, slope := solve(middle)
	level := far.Log - exponent*l.logWay(far.X) - slope*way(far)
	miss := func(q survey.Point, logT float64) float64 {
		return max(math.Abs(level+exponent*logT+slope*way(q)-q.Log)-4*shift/math.Abs(q.X-l.pole), 0)
	}
	if !(-1 < exponent && exponent < 0 && max(math.Abs(slope), miss(other, l.logWay(other.X))) < roughLaw) {
		return p
	}
	l.power = 1 + exponent
	l.tilt = slope * l.power / (l.power + 1)
	p.logMass = level + l.tilt + numeric.Log(p.b-p.a) - math.Log(l.power)

	// Nearer than the first point, the law is as sure as its exponent.
	otherExponent, _ := solve(other)
	uncertainty := math.Abs(otherExponent-exponent) + shift/math.Abs(near.X-l.pole)/(l.logWay(middle.X)-l.logWay(near.X))
	uncertainty *= math.Exp(l.power*l.logWay(near.X)) / l.power
	// The tilt is right to first order.
	uncertainty += l.power * slope * slope / 4
	// The law's own mass weighs how far it misses each point.
	covered := 0.0
	for _, q := range points {
		logT := l.logWay(q.X)
		within := math.Exp(l.power * logT)
		if within > covered {
			uncertainty, covered = uncertainty+(within-covered)*math.Expm1(miss(q, logT)), within
		}
	}
	if covered > leastCovered {
		p.logError = p.logMass + math.Log(uncertainty/covered)
	}
	return p
}

// moments returns the mean distance from the pole and the standard deviation, as
// shares of the way to end. The tilt is too slight to move them.
func (l *powerLaw) moments() (mean, sd float64) {
	mean = l.power / (l.power + 1)
	return mean, math.Sqrt(l.power/(l.power+2) - mean*mean)
}
