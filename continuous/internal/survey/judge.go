package survey

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
)

const (
	// negligible is the share of the mass that may be left in doubt.
	negligible, logNegligible = 1e-10, -10 * math.Ln10
	// Logarithms that move in steps above coarsestLog have lost the density's shape.
	coarsestLog = 1e-3
	// logTrusted is how far above the floor of underflow a value has 13 digits.
	logTrusted = 30
)

// judge refuses a density unless its mass is finite and all within sight.
func (s *Survey) judge() {
	if s.LogArea == numeric.LogZero {
		halt.On(s.nothingFound())
	}
	lowest, highest := math.Inf(1), numeric.LogZero
	for _, p := range s.Points {
		if p.Positive() && p.Log < lowest {
			lowest = p.Log
		}
		if p.Positive() && p.Log > highest {
			highest = p.Log
		}
	}
	s.Offset, s.LogArea = highest, s.LogArea-highest
	for i := range s.Points {
		s.Points[i].Log -= s.Offset
	}
	s.forgive()
	floor := underflowFloor(lowest) - s.Offset
	s.addTail(-1, floor)
	s.addTail(1, floor)
	s.checkUnderflow(floor)
	s.checkPoles()
	CheckDigits(s.Offset, coarsestLog, "at its highest")
	s.addHiddenMass()
	s.checkEdges()
}

// CheckDigits refuses a log density so large, at the place described, that it moves in steps above coarsest.
func CheckDigits(log, coarsest float64, where string) {
	if ulp(log) > coarsest {
		halt.Invalid("the log density is %.3g %s, too large for float64 to keep its shape; it needs its constant terms left out", log, where)
	}
}

func (s *Survey) nothingFound() error {
	if len(s.Points) > 0 && !slices.ContainsFunc(s.Points, Point.defined) {
		const plain = 0.5 // reads better in a message than the first point, 1e-308
		return s.refuse(s.Points[min(s.search(plain), len(s.Points)-1)])
	}
	return fault.New(fault.ErrNoMass, "the density is positive at none of the points tried on [%v, %v]; "+
		"a narrow mode needs a hint, and a PDF that underflows needs to be a LogPDF", s.end(-1), s.end(1))
}

// underflowFloor returns the logarithm below which a density can't be trusted,
// given its lowest finite logarithm. That is -Inf unless the lowest is, to the
// last bit, the logarithm of a subnormal number: the mark of a plain PDF.
func underflowFloor(lowest float64) float64 {
	const (
		least = math.SmallestNonzeroFloat64
		// Below logSparse, subnormal numbers are too few for a match to be chance.
		logSparse = -725
	)
	switch {
	case lowest < logSparse && numeric.Log(math.Exp(lowest)) == lowest:
		return numeric.Log(least)
	case math.Abs(lowest-math.Log(least)) < rounding(lowest): // as a LogPDF would misread it
		return lowest
	}
	return numeric.LogZero
}

// checkUnderflow refuses a density of which too much is lost below the floor.
func (s *Survey) checkUnderflow(floor float64) {
	for _, p := range s.Points {
		if p.Log < floor+logTrusted && p.Positive() && !s.dead(Point{p.X, floor}) {
			underflows(p.X)
		}
	}
}

func underflows(x float64) {
	halt.With(fault.ErrNoMass, "the density underflows at x = %v, amid its mass; it needs to be a LogPDF", x)
}

// rounding returns how far a sound formula of many terms may miss a logarithm.
func rounding(log float64) float64 { return 1e-12 * math.Abs(log) }
