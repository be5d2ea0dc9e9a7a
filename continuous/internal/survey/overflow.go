package survey

import (
	"math"
	"slices"
	"strconv"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
)

// An edge is the last float at which a density is positive. Either the support
// ends there, or a term of the formula overflows and the true density goes on.
// The rule is that an edge is meant unless it is at a number that no one would
// type, and overflow explains it.
//
// A term that overflows has grown by e^709 since it was near 1, and there it bent
// the density: log(1+exp(t)) bends within a few units of t = 0, and overflows at
// 709. So overflow explains an edge that is many widths away from some bend. Where
// the bend is out of sight, it may still show in the edge itself.

const (
	// log(1+exp(t)) overflows 320 widths from its bend, and log(1+exp(t*t)) just over
	// farWidths. A true edge is seldom that far, except in a tail as heavy as Cauchy's.
	farWidths = 30
	// A pure power has no bend, and x^10 overflows on its way out past farOut.
	farOut = 1e30
	// People type bounds of up to boundDigits, and rates or exponents of rateDigits.
	boundDigits, rateDigits = 10, 4
	// A few operations move a number by this many floats.
	roundings = 8
	// Beside a pole, the mass beyond an edge may be 30 times that of a flat density.
	logPoleFactor = 3.4
)

// lastExp is the greatest x whose math.Exp is finite, which depends on the platform.
var lastExp = Edge(math.Exp, 1, lastOctave)

// checkEdges refuses a density that loses mass to an overflow for which no Tail accounts.
func (s *Survey) checkEdges() {
	for i := 1; i < len(s.Points); i++ {
		if s.Points[i-1].Positive() == s.Points[i].Positive() {
			continue
		}
		edge, side := i-1, 1
		if s.Points[i].Positive() {
			edge, side = i, -1
		}
		p := s.Points[edge]
		room := min(math.Abs(s.end(side)-p.X), s.Spread+s.distance(p.X))
		matters := p.Log+numeric.Log(room)+logPoleFactor-s.LogArea > logNegligible
		continued := slices.Contains(s.trimmed, p.X) || slices.ContainsFunc(s.Tails, func(t Tail) bool { return t.X == p.X })
		if matters && !continued && s.overflows(edge, side) {
			s.overflowed(p.X, side)
		}
	}
}

func (s *Survey) overflowed(x float64, side int) {
	halt.With(fault.ErrImproper, "on its way toward %v it drops to zero at x = %v, with mass still to come, as if its formula overflowed or underflowed; "+
		"in a LogPDF, %s, or if the support does end there, make that an end of the range or a hint, or for Metropolis set Edges", s.end(side), x, Cure)
}

// overflows reports whether the point i, beside which the density is zero on one
// side, is where its formula overflows.
func (s *Survey) overflows(i, side int) bool {
	x := s.Points[i].X
	if s.edgesMeant || s.Broken(x, s.Points[i+side].X) || typed(x) {
		return false
	}
	// A histogram may double at a step too, but is not as low as an underflow leaves a density.
	const low = -600
	tiny := s.Points[i].Log+s.Offset < low
	ranged := func(x float64) float64 {
		if !s.inRange(x) {
			return numeric.LogZero
		}
		return s.Density(x)
	}
	return overflowsPlainTerm(x) || tiny && underflowsAt(ranged, x, -float64(side)*s.Spread) || s.turnsUndefined(x, side) || s.remote(i, side)
}

// Cure is the advice for a formula that overflows or underflows.
const Cure = "write log(1+exp(t)) as Softplus(t), a product as a sum of logs, and a sum of densities with LogSumExp"

// IsArtefact reports whether overflow or underflow explains an edge of a log density
// that has not been surveyed. The mass spreads over about inward from there.
func IsArtefact(log func(float64) float64, edge, inward float64) bool {
	const finer = 8 // the other parameters are held, which narrows this one
	return overflowsPlainTerm(edge) || underflowsAt(log, edge, inward) ||
		widthsFromABend(log, edge, farEnd(log, edge, inward), math.Abs(inward)/finer) > farWidths
}

// farEnd returns where the support ends on the other side, or else a place far away.
func farEnd(log func(float64) float64, edge, inward float64) float64 {
	const far = 256
	return Edge(log, edge, edge+far*inward)
}

// underflowsAt reports whether the density near an edge is the logarithm of a
// subnormal number, plus smooth terms.
//
// Going inward, that logarithm is level until it rises abruptly by about log 2: from the
// least float to the next, or on amd64, whose math.Log misreads them all as about 2^-1023,
// at a kink where they end. If it never gets that far, only its size can show it.
func underflowsAt(log func(float64) float64, edge, inward float64) bool {
	const (
		lowest, highest     = -790, -695 // -744 or -709, and the terms of a prior
		bump, tilt          = 0.03, 1    // how far those terms may take a level stretch from its chord, and tilt that
		leastRise, mostRise = 0.45, 1.2  // a later product may round the step from 1 to 2 up to 3
	)
	f, end := func(x float64) float64 { return Try(log, x) }, farEnd(log, edge, inward)
	here, across, width := f(edge), f(end)-f(edge), end-edge
	level := math.Abs(across) < tilt && math.Abs(f(edge+width/5)-here-across/5) < bump
	if level && width/inward > 2 && lowest < here && here < highest {
		return true
	}
	for d := inward / 4096; math.Abs(d) < math.Abs(width); d *= 2 {
		b, smooth := sharpestBend(func(x float64) float64 { return -log(x) }, edge+d, edge+width*min(4*d/width, 1))
		// This third difference is the rise above a parabola through the level stretch.
		x, step := b.to, (b.to-edge)/6
		if rise := f(x) - 3*f(x-step) + 3*f(x-2*step) - f(x-3*step); !smooth && b.turn > 0 && leastRise < rise && rise < mostRise {
			return true
		}
	}
	return false
}

// typed reports whether x is a short decimal, or is one in units of π or on a log scale.
func typed(x float64) bool {
	logSize := math.Log(math.Abs(x))
	return slices.ContainsFunc([]float64{x, x / math.Pi, logSize, logSize / math.Ln10}, func(v float64) bool { return short(v, boundDigits) })
}

// overflowsPlainTerm reports whether x is the very place at which exp(k·x), exp(x/k)
// or x^k overflows, for a short k.
func overflowsPlainTerm(x float64) bool {
	const highestPower = 1000 // beyond it, some short k fits any x near 1
	size := math.Abs(x)
	k := round(math.Log(math.MaxFloat64)/math.Log(size), rateDigits)
	infinite := func(side float64) bool { return math.IsInf(math.Pow(size+side*roundings*ulp(x), k), 1) }
	return short(lastExp/x, rateDigits) || short(x/lastExp, rateDigits) || math.Abs(k) <= highestPower && infinite(-1) != infinite(1)
}

// short reports whether v has that many digits, but for rounding.
func short(v float64, digits int) bool { return math.Abs(v-round(v, digits)) <= roundings*ulp(v) }

func round(v float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return rounded
}

// turnsUndefined reports whether the zero beyond an edge soon turns into NaN, as a
// ratio does when its numerator overflows too.
func (s *Survey) turnsUndefined(edge float64, side int) bool {
	const soon = 4 // times as far from 0
	if edge*float64(side) < 0 || !s.inRange(soon*edge) || s.probe(soon*edge).defined() {
		return false
	}
	last, _ := bisect(s.probe, Point{X: edge}, Point{X: soon * edge}, Point.defined)
	return last.Log == numeric.LogZero && !typed(last.X)
}

// remote reports whether the edge at the point i is beyond farOut, or is farther from
// some bend than farWidths times that bend's width.
func (s *Survey) remote(i, side int) bool {
	edge := s.Points[i]
	// A bend may lie where the density is dead, though not beyond the range of a PDF.
	for s.has(i-side) && s.Points[i-side].Log > edge.Log+math.Log(numeric.LeastNormal) {
		i -= side
	}
	return edge.X*float64(side) > farOut || widthsFromABend(s.Density, edge.X, s.Points[i].X, s.distance(edge.X)) > farWidths
}
