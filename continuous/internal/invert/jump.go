package invert

import (
	"math"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/survey"
)

const (
	// A jump is a discontinuity. A step between two nodes looks like one if it is
	// jumpRatio times the sum of those beside it.
	jumpRatio = 8
	// It is one if no bisection finds more than strayShare of it in the other half.
	strayShare = 0.25
)

// steepestStep returns the j for which the step from values[j] to the next is greater
// than the two beside it by far, and greatest of all.
func steepestStep(values *samples) (j int, ok bool) {
	var steps [degree + 2]float64
	for i := range degree {
		steps[i+1] = math.Abs(values[i+1] - values[i])
		if steps[i+1] > steps[j+1] {
			j = i
		}
	}
	return j, steps[j+1] > jumpRatio*(steps[j]+steps[j+2])
}

// findJump bisects toward the greater change for as long as most of the change
// stays together. It returns the higher of the floats beside the jump.
func (f *fitter) findJump(low, high survey.Point) (x float64, ok bool) {
	if low.Log > high.Log {
		low, high = high, low
	}
	for x := survey.Middle(low.X, high.X); x != low.X && x != high.X; x = survey.Middle(low.X, high.X) {
		p := survey.Point{X: x, Log: f.at(x)}
		bottom := math.Exp(low.Log - high.Log)
		switch rise := (math.Exp(p.Log-high.Log) - bottom) / (1 - bottom); {
		case math.Abs(rise) < strayShare:
			low = p
		case math.Abs(rise-1) < strayShare:
			high = p
		default:
			return 0, false
		}
	}
	f.noteJump(high, low)
	return high.X, true
}

// noteJump records a jump between two neighbouring floats.
func (f *fitter) noteJump(high, low survey.Point) {
	if f.jumps[high.X] || high.X == low.X || math.Nextafter(high.X, low.X) != low.X {
		return
	}
	f.jumps[high.X] = true
	mass := high.Log + math.Log(-math.Expm1(low.Log-high.Log)) + numeric.Log(math.Abs(high.X-low.X))
	f.blur = numeric.LogSum(2*f.blur, 2*mass) / 2
	if mass > f.worstJump.Log {
		f.worstJump = survey.Point{X: high.X, Log: mass}
	}
}
