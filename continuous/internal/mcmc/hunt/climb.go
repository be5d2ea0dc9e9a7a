package hunt

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/vector"
)

// climb moves the peak's centre uphill by BFGS, with slopes from finite
// differences along its axes. It stops early where known is true, and reports
// whether it came to a top.
func (p *Peak) climb(log func([]float64) float64, known func(Peak) bool) (arrived bool) {
	const level = 1e-4 // a gain that is not worth another step
	params := len(p.Center)
	slope := p.slope(log)
	// inverse estimates the inverse of the curvature. A first step of at most a
	// few deviations stays in the basin where it began.
	const firstStep = 3
	inverse := vector.Matrix(params, params)
	for i := range inverse {
		inverse[i][i] = min(1, firstStep/math.Sqrt(vector.Dot(slope, slope)))
	}
	for range 40 + 4*params {
		step, before := times(inverse, slope), p.Height
		p.advance(log, step, vector.Dot(step, slope))
		if known(*p) {
			return false
		}
		if !(p.Height-before > level) {
			return true
		}
		change := slope
		slope = p.slope(log)
		learn(inverse, step, vector.AddTo(change, -1, slope))
	}
	return false
}

// slope returns the rise for a unit along each axis, or 0 toward an edge.
func (p *Peak) slope(log func([]float64) float64) []float64 {
	const step = 1e-3
	slope, x := make([]float64, len(p.Axes)), make([]float64, len(p.Axes))
	for j, axis := range p.Axes {
		copy(x, p.Center)
		if rise := log(vector.AddTo(x, step, axis)) - p.Height; numeric.Finite(rise) {
			slope[j] = rise / step
		}
	}
	return slope
}

// advance is the line search. It moves the centre by a multiple of step, if any is
// uphill, and scales step to match. promise is the gain in height that the slope
// predicts for the whole step.
func (p *Peak) advance(log func([]float64) float64, step []float64, promise float64) {
	const (
		shortest, longest = 1e-8, 1e12
		stillSteep        = 0.7 // at the top of a parabola, half the promise is kept
	)
	way, x := p.from(make([]float64, len(step)), step, make([]float64, len(step))), slices.Clone(p.Center)
	at := func(length float64) float64 {
		copy(x, p.Center)
		return log(vector.AddTo(x, length, way))
	}
	length, height := 1.0, at(1)
	for !(height > p.Height) {
		length /= 3
		if length < shortest {
			return
		}
		height = at(length)
	}
	for 1 <= length && length < longest && height-p.Height > stillSteep*length*promise {
		farther := at(2 * length)
		if !(farther > height) {
			break
		}
		length, height = 2*length, farther
	}
	p.Center, p.Height = vector.AddTo(slices.Clone(p.Center), length, way), height
	vector.Scale(step, length)
}

// learn is the update of BFGS, for a step over which the slope fell by fall.
func learn(inverse [][]float64, step, fall []float64) {
	curvature := vector.Dot(step, fall)
	if !(curvature > 0) {
		return
	}
	expected := times(inverse, fall)
	along := (1 + vector.Dot(fall, expected)/curvature) / curvature
	for i, row := range inverse {
		vector.AddTo(row, along*step[i]-expected[i]/curvature, step)
		vector.AddTo(row, -step[i]/curvature, expected)
	}
}

func times(matrix [][]float64, v []float64) []float64 {
	return vector.Map(matrix, func(row []float64) float64 { return vector.Dot(row, v) })
}
