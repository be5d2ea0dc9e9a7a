package hunt

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/testkit/proptest"
)

// peaks hunts from start, with axes of length 1.
func peaks(t *testing.T, log func([]float64) float64, start ...float64) []Peak {
	axes := vector.Matrix(len(start), len(start))
	for i := range axes {
		axes[i][i] = 1
	}
	return Peaks(t.Context(), rand.New(rand.NewPCG(1, 2)), log, []Peak{{Center: start, Axes: axes, Height: log(start)}}, 10000)
}

func TestANarrowRidgeIsMeasured(t *testing.T) {
	found := peaks(t, func(x []float64) float64 {
		along, across := (x[0]-5000)/1000, (x[1]-3*x[0])/0.01
		return -(along*along + across*across) / 2
	}, 0, 0)
	want := []Peak{{Center: []float64{5000, 15000}, Axes: [][]float64{{1000, 3000}, {0, 0.01}}, Skews: []float64{0, 0}}}
	proptest.Equal(t, found, want, cmpopts.EquateApprox(0.02, 0.002), cmpopts.IgnoreFields(Peak{}, "Height"))
}

func TestAnEdgeIsOneMode(t *testing.T) {
	proptest.Equal(t, len(peaks(t, func(x []float64) float64 {
		if min(x[0], x[1], x[2], x[3]) < 0 {
			return math.Inf(-1)
		}
		return -x[0] - x[1] - x[2] - x[3]
	}, 1, 1, 1, 1)), 1)
}

func TestAMirrorImageIsFoundAtAnyDistance(t *testing.T) {
	proptest.Equal(t, len(peaks(t, func(x []float64) float64 {
		low, high := min(x[0], x[1])-1e6, max(x[0], x[1])-3e6
		if math.Hypot(low, high) > 10 {
			return math.Inf(-1)
		}
		return -low*low - high*high
	}, 1e6, 3e6)), 2)
}

func TestASkewIsMeasured(t *testing.T) {
	// The logarithm of an exponential variable has a long tail below its mode, at 0.
	found := peaks(t, func(x []float64) float64 { return x[0] - math.Exp(x[0]) - x[1]*x[1] }, 0, 0)
	proptest.Equal(t, found[0].Skews, []float64{-0.33, 0}, cmpopts.EquateApprox(0, 0.03))
}

func TestASteepSlopeIsNotNoise(t *testing.T) {
	steep := func(x []float64) float64 { return -math.Pow(x[0]/1e-9, 2) }
	proptest.Equal(t, IsNoise(steep, []float64{1}, steep([]float64{1})), false)
}
