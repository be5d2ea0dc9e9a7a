package survey

import (
	"cmp"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
)

const (
	// highestMoment is the order of the variance.
	highestMoment = 2
	// A power that converges by less than margin is taken to diverge.
	margin = 1e-7
	// A tail whose exponent drifts by more than steady is no power, and might
	// converge farther out.
	steady = 0.01
	// unsampled is a share of the mass that no sampler's draws would miss.
	unsampled = 1e-5
)

// A Tail continues a density beyond the last point at which its formula can be
// trusted, as a power of the distance from the bulk.
type Tail struct {
	Point
	exponent    float64
	drift       float64 // how much the exponent changed from one stretch to the next
	logDistance float64 // of the Point from the bulk
	logReach    float64 // of the range's end from the bulk, less logDistance
	overflow    bool    // the formula stops here, short of the limits of float64 itself
}

// LogMoment returns the logarithm of the integral of distance^order over the
// tail, which is +Inf if that diverges, and the logarithm of its likely error.
func (t Tail) LogMoment(order float64) (log, logError float64) {
	decay := -(t.exponent + order + 1)
	if math.Abs(decay) <= margin+min(t.drift, steady) {
		decay = 0
	}
	span := t.logReach
	if decay != 0 {
		span = -math.Expm1(-decay*t.logReach) / decay
	}
	log = t.Log + (order+1)*t.logDistance + math.Log(span)
	if math.IsInf(log, 1) && t.drift < steady {
		return log, numeric.LogZero
	}
	return log, log + math.Log(min(t.drift*min(span, t.logReach), 1))
}

// Matters reports whether t could change the moment of that order.
func (s *Survey) Matters(t Tail, order float64) bool { return s.felt(t.Point, order) }

// share returns how much of the mass t holds.
func (s *Survey) share(t Tail) float64 {
	if !s.Matters(t, 0) {
		return 0
	}
	log, _ := t.LogMoment(0)
	return math.Exp(log - s.LogArea)
}

// roomForTail reports whether the range goes on to twice as far from the bulk as x.
func (s *Survey) roomForTail(x float64, side int) bool {
	return math.IsInf(s.end(side), 0) || s.distance(s.end(side)) >= 2*s.distance(x)
}

// addTail continues the density toward one end of the range, unless it is meant
// to stop. Logarithms near floor have underflowed: see underflowFloor.
func (s *Survey) addTail(side int, floor float64) {
	i := s.outermost(side, Point.Positive)
	edge, overflow := s.Points[i], false
	switch {
	case !s.roomForTail(edge.X, side), !s.has(i+side) && numeric.Finite(s.end(side)):
		return
	case edge.Log < floor+logTrusted:
		i = s.outermost(side, func(p Point) bool { return p.Log >= floor+logTrusted })
		if !s.has(i) || s.Points[i].Log > floor+2*logTrusted {
			return // it falls too fast for a power
		}
	case !s.has(i+side) || slices.Contains(s.trimmed, edge.X):
	case (s.felt(edge, 0) || s.felt(edge, highestMoment)) && s.overflows(i, side):
		overflow = true
	default:
		return
	}
	t := s.fitTail(i, side)
	t.overflow = overflow
	if slices.Contains(s.trimmed, t.X) {
		t.drift += faint.level // the noise that may remain
	}
	switch share := s.share(t); {
	case !s.Matters(t, 0) && !s.Matters(t, highestMoment):
	case share <= negligible || overflow && share <= unsampled:
		s.Tails = append(s.Tails, t)
		s.clearBeyond(t.X, side)
	case t.Log < floor+2*logTrusted && (share < math.Inf(1) || s.distance(t.X) < farOut):
		underflows(t.X)
	default:
		s.cutShort(t)
	}
}

// fitTail continues the density from the point i. It takes the exponent over the
// last eighth of the way from the bulk, on a log scale: long enough for rounding
// to count for little, and short enough to leave the bulk out.
func (s *Survey) fitTail(i, side int) Tail {
	logDistance := func(p Point) float64 { return numeric.Log(s.distance(p.X)) }
	t := Tail{Point: s.Points[i], logDistance: logDistance(s.Points[i]), logReach: math.Inf(1)}
	if end := s.end(side); !math.IsInf(end, 0) {
		t.logReach = math.Log(s.distance(end)) - t.logDistance
	}
	length := max(t.logDistance-s.logSpread, 1) / 8
	var exponents [2]float64
	for k := range exponents {
		outer := s.Points[i]
		for s.has(i) && (!s.Points[i].Positive() || logDistance(s.Points[i]) > logDistance(outer)-length) {
			i -= side
		}
		if !s.has(i) {
			break
		}
		exponents[k] = (outer.Log - s.Points[i].Log) / (logDistance(outer) - logDistance(s.Points[i]))
	}
	t.exponent, t.drift = exponents[0], math.Abs(exponents[1]-exponents[0])
	return t
}

// CheckTails refuses a density with more than a given share of its mass in a Tail.
func (s *Survey) CheckTails(share float64) {
	for _, t := range s.Tails {
		if s.share(t) > share {
			s.cutShort(t)
		}
	}
}

func (s *Survey) cutShort(t Tail) {
	side := cmp.Compare(t.X, s.Median)
	if t.overflow {
		s.overflowed(t.X, side)
	}
	halt.With(fault.ErrImproper, "its tail toward %v still holds mass at x = %v, the last point at which it can be computed; "+
		"it may need a proper prior, or log(x) as its variable; a narrower range is right only if the support ends there", s.end(side), t.X)
}
