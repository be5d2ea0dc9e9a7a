package survey

import (
	"cmp"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
)

// A formula that subtracts two nearly equal terms loses its digits far out in a
// tail. What it returns there is cut off, and a Tail stands in for it.

// A noise is a test for rounding error near a place x: the log density curves up and
// down by turns, by more than level, between x·(1-span) and x.
type noise struct{ level, span float64 }

var (
	// No true density zigzags over a few thousand floats, so loud noise is no mass,
	// however high it reaches.
	loud = noise{level: 0.1, span: 4e-12}
	// Faint noise could be true detail, and counts only where there is no mass.
	faint = noise{level: 1e-3, span: 0.05}
)

// shows reports whether the density has the noise n just inside x.
func (s *Survey) shows(n noise, x float64) bool {
	// Noise turns at about ten of 16 steps, a mode at two and a jump at one.
	const steps, leastTurns = 16, 4
	if !s.inRange(x) || s.Broken(x, x*(1-n.span)) {
		return false
	}
	var logs [steps + 1]float64
	for k := range logs {
		logs[k] = Try(s.Density, x*(1-n.span*float64(k)/steps))
	}
	turns, before := 0, 0.0
	for k := 1; k < steps; k++ {
		if curve := logs[k-1] - 2*logs[k] + logs[k+1]; math.Abs(curve) > n.level+rounding(numeric.Max(logs[k-1:k+2])) {
			if curve*before < 0 {
				turns++
			}
			before = curve
		}
	}
	return turns >= leastTurns
}

// usualBreakdowns are where x+1 begins to round to x, and a difference of two log
// gammas turns to noise. The ladders are sparse there, and may miss every spike.
var usualBreakdowns = [...]float64{1.1e14, 1.1e15, 4.1e15}

// trimBreakdown cuts off a tail that has loud noise at suspect, if the density has died
// away before the noise starts. The noise's spikes may outweigh the true mass.
func (s *Survey) trimBreakdown(suspect float64) (trimmed bool) {
	const onsetOctaves = 20 // from the first loud noise to the last spike
	if !s.shows(loud, suspect) && !s.isSpike(suspect) {
		return false
	}
	x := suspect / (1 << onsetOctaves)
	for !s.shows(loud, 2*x) {
		if x == suspect {
			return false
		}
		x *= 2
	}
	inner := sketch(s.Within(-math.Abs(x), math.Abs(x)))
	if inner.LogArea == numeric.LogZero || !inner.dead(s.probe(x)) {
		return false
	}
	s.insert([]Point{s.probe(x)})
	s.trim(x, cmp.Compare(x, 0))
	s.Sketch = sketch(s.Points)
	return true
}

// isSpike reports whether the density at x is well above that just inside it. The
// last spikes of loud noise are too few to show as turns.
func (s *Survey) isSpike(x float64) bool {
	inside := x * (1 - loud.span)
	if !s.inRange(x) || !s.inRange(inside) {
		return false
	}
	log := s.probe(x).Log
	return log > s.probe(inside).Log+loud.level+rounding(log)
}

// trimNoise cuts off the noise at and beyond the last of the mass on one side. Faint
// noise holds no mass, but is so far out that it would spoil the mean and variance.
func (s *Survey) trimNoise(side int) {
	i := s.outermost(side, s.live)
	if !s.has(i) {
		return
	}
	trimmed := s.trimBreakdown(s.Points[i].X)
	if trimmed {
		i = s.outermost(side, s.live)
	}
	if s.has(i) && s.roomForTail(s.Points[i].X, side) && s.swaysVariance(s.Points[i], side) {
		s.trimFaint(i+side, side)
	}
}

// swaysVariance reports whether some point well beyond last, the last of the mass,
// adds more to the variance than that does. In a tail that falls fast, none does.
func (s *Survey) swaysVariance(last Point, side int) bool {
	const wellBeyond, power = 4, highestMoment + 1
	reach := s.distance(last.X)
	logWeight := last.Log + power*numeric.Log(reach)
	return slices.ContainsFunc(s.Within(min(last.X, s.end(side)), max(last.X, s.end(side))), func(p Point) bool {
		return p.Positive() && s.distance(p.X) > wellBeyond*reach && exceeds(s.distance(p.X), (logWeight-p.Log)/power)
	})
}

// trimFaint cuts a tail, from the point i on, where it was last free of faint noise.
func (s *Survey) trimFaint(i, side int) {
	// The tail is tested each time that the distance has doubled or the density has
	// fallen by logStep. A difference has lost all its digits within maxTests.
	const logStep, maxTests = 2, 32
	quiet, tested, unbroken := s.Points[i], Point{s.Median, math.Inf(1)}, true
	for tests := 0; s.has(i) && tests < maxTests; i += side {
		p := s.Points[i]
		unbroken = unbroken && p.Positive()
		if !p.Positive() || s.distance(p.X) < 2*s.distance(tested.X) && p.Log > tested.Log-logStep {
			continue
		}
		if s.shows(faint, p.X) {
			s.trim(quiet.X, side)
			return
		}
		if unbroken {
			quiet = p
		}
		tested, tests = p, tests+1
	}
}

// trim makes the density zero on one side of x.
func (s *Survey) trim(x float64, side int) {
	log := s.Density
	s.Density = func(at float64) float64 {
		if cmp.Compare(at, x) == side {
			return numeric.LogZero
		}
		return log(at)
	}
	s.clearBeyond(x, side)
	s.trimmed = append(s.trimmed, x)
}
