package scan

import (
	"math"
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/logspace"
)

const (
	// logTrusted is how far above the floor of underflow a value has 13 digits.
	logTrusted = 30
	// A density that stops this far out has overflowed, as 1/sqrt(1+x*x) does.
	farOut = 1e30
	// A power that converges by less than margin is taken to diverge.
	margin = 1e-7
)

// A Tail continues a density beyond the last point at which float64 shows it,
// as a power of the distance from the bulk.
type Tail struct {
	Point
	exponent, logDistance float64
}

// LogMoment returns the logarithm of the integral of distance^k over the tail.
// It is +Inf if that diverges.
func (t Tail) LogMoment(k float64) float64 {
	if decay := -(t.exponent + k + 1); decay > margin {
		return t.Log + (k+1)*t.logDistance - math.Log(decay)
	}
	return math.Inf(1)
}

// Matters reports whether t could change the k-th moment.
func (s *Survey) Matters(t Tail, k float64) bool {
	return t.Log+(k+1)*t.logDistance > s.LogArea+k*logspace.Log(s.Spread)-40
}

// findTails looks at each infinite end of the range.
func (s *Survey) findTails(floor float64) error {
	for _, end := range []float64{s.Breaks[0], s.Breaks[len(s.Breaks)-1]} {
		if !math.IsInf(end, 0) {
			continue
		}
		inward := slices.Clone(s.Points)
		if end > 0 {
			slices.Reverse(inward)
		}
		t, ok := s.tail(inward, floor)
		if !ok || !s.Matters(t, 0) && !s.Matters(t, 2) {
			continue
		}
		if s.Matters(t, 0) && t.LogMoment(0)-s.LogArea > logNegligible {
			if t.Log < floor+2*logTrusted && (t.LogMoment(0) < math.Inf(1) || s.distance(t.X) < farOut) {
				return underflows(t.X)
			}
			return fault.New(ErrImproper, "its tail toward %v still holds mass at x = %v, the last point at which it is positive; "+
				"if the support does end there, make that the end of the range", end, t.X)
		}
		s.Tails = append(s.Tails, t)
		s.clearBeyond(t.X, end) // that is the Tail's to account for
	}
	return nil
}

// tail fits a Tail to points that lead in from infinity, unless the density
// simply ends.
func (s *Survey) tail(inward []Point, floor float64) (t Tail, ok bool) {
	last := slices.IndexFunc(inward, func(p Point) bool { return p.Log > logspace.Zero })
	edge := inward[last]
	switch {
	case edge.Log < floor+logTrusted:
		last = slices.IndexFunc(inward, func(p Point) bool { return p.Log >= floor+logTrusted })
		if last < 0 || inward[last].Log > floor+2*logTrusted {
			return t, false
		}
	case last == 0 || slices.Contains(s.trimmed, edge.X):
	case s.broken(min(edge.X, inward[last-1].X), max(edge.X, inward[last-1].X)):
		return t, false
	case s.distance(edge.X) < farOut*min(1, s.Spread):
		return t, false
	}
	t = Tail{Point: inward[last], logDistance: logspace.Log(s.distance(inward[last].X))}
	// A long chord is deaf to rounding.
	for _, p := range inward[last+1:] {
		if p.Log > t.Log+40 || s.distance(p.X) < s.Spread {
			t.exponent = (p.Log - t.Log) / (logspace.Log(s.distance(p.X)) - t.logDistance)
			break
		}
	}
	if slices.Contains(s.trimmed, edge.X) {
		t.exponent += 0.1 // so that noise can't make a moment seem finite
	}
	return t, true
}
