package survey

import (
	"math"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
)

// A formula is undefined where it is NaN or +Inf, or panics. These are the widest
// undefined stretches that are forgiven amid the mass, in units of Spread.
const (
	widestAtBreak = 1e-12 // holds a negligible mass even where the density is highest
	widestAtRoot  = 1e-6  // rounding makes a double root negative for about 1e-8
)

// Try returns log(x), or NaN if that panics. A search visits places that no model
// was written for, where a scale such as exp(x) is 0 or +Inf. The caller must
// refuse a NaN unless the density has died away there.
func Try[X any](log func(X) float64, x X) (value float64) {
	returned := false
	defer func() {
		if !returned {
			_ = recover()
			value = math.NaN()
		}
	}()
	value = log(x)
	returned = true
	return value
}

// Refusal returns the error for a log density that is NaN or +Inf amid its mass.
// If a NaN begins at an odd number, one that no one would type, the formula has most
// likely broken down inside the support. To cut it off there would lose mass.
func Refusal(place any, value float64, odd bool) error {
	switch {
	case value > 0:
		return fault.New(fault.ErrImproper, "the density is infinite at x = %v; "+
			"a pole needs to be at a hint or an end of the range (Lower or Upper), and a PDF that overflows needs to be a LogPDF", place)
	case odd:
		return fault.New(fault.ErrInvalid, "the density is NaN or negative at x = %v; if a probability rounds to 0 or 1 there, use its logarithm: "+
			"for p = 1/(1+exp(-t)), log p is -Softplus(-t) and log(1-p) is -Softplus(t); only outside the support should a log density be -Inf", place)
	}
	return fault.New(fault.ErrInvalid, "the density is NaN or negative at x = %v; "+
		"outside its support a PDF should be 0 and a log density -Inf, or the range (Lower and Upper) should end there; a logarithm is a LogPDF, not a PDF", place)
}

// refuse returns the Refusal at p. If Try held back a panic, that passes through now.
func (s *Survey) refuse(p Point) error {
	s.Density(p.X)
	return Refusal(p.X, p.Log, !typed(p.X) && !s.Broken(p.X-ulp(p.X), p.X+ulp(p.X)))
}

// At returns the log density at x, less Offset. NaN and +Inf become -Inf where
// they can hide no mass, and are errors elsewhere.
func (s *Survey) At(x float64) (float64, error) {
	p := s.probe(x)
	if p.defined() {
		return p.Log - s.Offset, nil
	}
	i := s.search(x)
	if i == 0 || i == len(s.Points) {
		return numeric.LogZero, nil
	}
	before, after := s.Points[i-1], s.Points[i]
	if s.Broken(before.X, after.X) || s.dead(before) && s.dead(after) {
		return numeric.LogZero, nil
	}
	return 0, s.refuse(p)
}

// Limit returns what a log density tends to as it nears x from one side, or NaN
// if it is NaN there too.
func Limit(log func(float64) float64, x float64, side int) float64 {
	// At 0, the first steps are so short that a power of them underflows.
	const growth, longestStep = 0x1p64, 0x1p-100
	shortest := 2 * ulp(x) // the floats above a power of two are twice as far apart
	for step := shortest; step <= max(shortest, longestStep); step *= growth {
		near := x + float64(side)*step
		value, rise := Try(log, near), riseToward(log, near, x)
		switch {
		case math.IsNaN(value):
		case math.Abs(rise) > leastRise:
			return math.Copysign(math.Inf(1), rise)
		default:
			return value
		}
	}
	return math.NaN()
}

// forgive clears each undefined stretch that can hide no mass, and refuses any other.
func (s *Survey) forgive() {
	points, kept := s.Points, s.Points[:0]
	for len(points) > 0 {
		if points[0].defined() {
			kept, points = append(kept, points[0]), points[1:]
			continue
		}
		n := 1
		for n < len(points) && !points[n].defined() {
			n++
		}
		stretch, first, last := points[:n], points[0], points[n-1]
		points = points[n:]
		before, after := Point{s.end(-1), numeric.LogZero}, Point{s.end(1), numeric.LogZero}
		if len(kept) > 0 {
			before = kept[len(kept)-1]
		}
		if len(points) > 0 {
			after = points[0]
		}
		switch width := (after.X - before.X) / s.Spread; {
		case s.Broken(before.X, after.X) && width < widestAtBreak:
			// The points are dropped: what lies so near a break is extrapolated.
		case s.endsBetween(before, first) && s.endsBetween(after, last) && (width < widestAtRoot || s.inTail(first.X)):
			if !s.dead(before) || !s.dead(after) {
				s.Density(first.X) // beside a pole the density has not died away, so a panic passes through
			}
			for _, p := range stretch {
				kept = append(kept, Point{p.X, numeric.LogZero})
			}
		case before.Log > after.Log:
			halt.On(s.refuse(first))
		default:
			halt.On(s.refuse(last))
		}
	}
	s.Points = kept
}

// endsBetween reports whether the formula itself shows that the support ends on
// the way from in to out, by dying away or by rising to a pole.
func (s *Survey) endsBetween(in, out Point) bool {
	return s.dead(in) || s.Broken(in.X, out.X) && s.soars(in.X, s.nextBreak(min(in.X, out.X)))
}
