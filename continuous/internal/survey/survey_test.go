package survey

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/odds/odds/internal/testkit/proptest"
)

func TestPointsAscendBetweenTheBreaksAndAreDense(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		hints := rapid.SliceOfN(rapid.Float64Range(-1e9, 1e9), 0, 3).Draw(t, "hints")
		s := Run(func(x float64) float64 { return -math.Abs(x) }, -1e10, math.Inf(1), hints, false)
		for i, p := range s.Points[1:] {
			before, distance := s.Points[i].X, math.Inf(1)
			for _, b := range s.Breaks {
				distance = min(distance, math.Abs(p.X-b), math.Abs(before-b))
			}
			if before >= p.X || distance == 0 || 1e-12 < distance && distance < 1e12 && p.X-before > 0.011*distance+2*ulp(p.X) {
				t.Fatalf("%v follows %v, at %v from the nearest break", p.X, before, distance)
			}
		}
	})
}

func TestSketchOfANormalAnywhere(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		sigma := math.Pow(10, rapid.Float64Range(-100, 100).Draw(t, "log sigma"))
		mu := sigma * rapid.Float64Range(-1e9, 1e9).Draw(t, "mu over sigma")
		s := Run(func(x float64) float64 { z := (x - mu) / sigma; return -z * z / 2 }, math.Inf(-1), math.Inf(1), nil, false)
		got := []float64{s.Offset + s.LogArea - math.Log(sigma), (s.Median - mu) / sigma, s.Spread / sigma, s.LogProb(s.Quantile(0.3)) + math.Log(sigma)}
		proptest.Equal(t, got, []float64{0.9189, 0, 0.6745, -1.0564}, cmpopts.EquateApprox(0, 0.05))
	})
}

func TestHighestClimbsALowFoothill(t *testing.T) {
	top := Highest(func(x float64) float64 { return max(-x*x, 1-1e3*(x-5.1)*(x-5.1)) }, []float64{-1, 0, 1, 4, 5, 6}, 1e-6)
	proptest.Equal(t, top, Point{5.1, 1}, cmpopts.EquateApprox(0, 1e-4))
}

func TestAFiniteRangeHasAPointInEveryCell(t *testing.T) {
	for _, c := range []struct {
		lo, width float64
		hints     int
	}{{0, 1, 0}, {-300, 1999, 0}, {1e3, 1e-3, 1}, {7, 1.45, 1}, {0, 1e6, 400}} {
		var hints []float64
		for range c.hints {
			hints = append(hints, c.lo+c.width/float64(len(hints)+10))
		}
		s := Run(func(float64) float64 { return 0 }, c.lo, c.lo+c.width, hints, false)
		for i, p := range s.Points[1:] {
			if p.X-s.Points[i].X > c.width/2000 {
				t.Fatalf("%v follows %v", p.X, s.Points[i].X)
			}
		}
	}
}

func TestGrainIsAShareOfAllTheMass(t *testing.T) {
	for _, power := range []float64{0.1, 0.01} {
		s := Run(func(x float64) float64 {
			if x < 0 || x > 1 {
				return math.Inf(-1)
			}
			return (power - 1) * (math.Log(x) + math.Log1p(-x))
		}, math.Inf(-1), math.Inf(1), []float64{0.5}, false)
		share, x := s.Grain()
		proptest.Equal(t, []float64{share, x}, []float64{math.Pow(0x1p-53, power) / 2, 1}, cmpopts.EquateApprox(0.15, 0))
	}
}

func TestABendIsFoundOnlyWhereItIsSmooth(t *testing.T) {
	// The curvature of log(1+exp(x)) is above 3/4 of its highest within log 3 of 0.
	b, ok := sharpestBend(func(x float64) float64 { return -math.Log1p(math.Exp(x - 123)) }, 700, -300)
	proptest.Equal(t, ok, true)
	proptest.Equal(t, []float64{b.from, b.to}, []float64{123 + math.Log(3), 123 - math.Log(3)}, cmpopts.EquateApprox(0, 0.3))
	for name, f := range map[string]func(float64) float64{
		"kink":     func(x float64) float64 { return -math.Abs(x - 123) },
		"jump":     func(x float64) float64 { return math.Floor(x / 400) },
		"root":     func(x float64) float64 { return math.Log(math.Abs(x - 123)) },
		"parabola": func(x float64) float64 { return -x * x },
		"valley":   func(x float64) float64 { return math.Hypot(x, 1) },
	} {
		if b, ok := sharpestBend(f, 700, -300); ok {
			t.Errorf("the %s has the bend %+v", name, b)
		}
	}
}
