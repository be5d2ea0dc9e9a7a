package hunt

import (
	"math"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/vector"
)

// IsNoise reports whether the height at x is rounding error, as a difference of
// two log gammas is far out. Its spikes can tower over the true mode. But where a
// true density is a straight line, over the last few digits of x, noise is jagged.
func IsNoise(log func([]float64) float64, x []float64, height float64) bool {
	const (
		steps, step = 16, 0x1p-45 // noise takes few values, so some steps find it level
		jolt        = 4           // a second difference that no true density has over such steps
		ownRounding = 1e-12       // of a height that is honestly huge
	)
	before, rise := height, math.NaN()
	for i := range steps {
		next := log(vector.Map(x, func(x float64) float64 { return x + x*step*float64(i+1) }))
		if bend := next - before - rise; numeric.Finite(bend) && math.Abs(bend) > jolt+ownRounding*math.Abs(height) {
			return true
		}
		before, rise = next, next-before
	}
	return false
}
