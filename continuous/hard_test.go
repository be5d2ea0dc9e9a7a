//go:build full

package continuous_test

import (
	"math"
	"testing"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/internal/testkit/proptest"
)

// The formulas are as hard_densities.json gives them, overflow and NaN included.
func TestHardDensities(t *testing.T) {
	var file struct {
		Cases []struct {
			Name           string
			X, CDF         []float64
			Mean, Variance *float64
			Overflows      bool
		}
	}
	proptest.Load(t, "hard_densities.json", &file)
	formula := func(lo, hi float64, log logPDF) known { return known{density: log, lo: lo, hi: hi} }
	densities := map[string]known{
		"burr(50,.01)":                       formula(0, inf, func(x float64) float64 { return -51*math.Log(x) - 1.01*math.Log1p(math.Pow(x, -50)) }),
		"genlogistic(.01)":                   formula(-inf, inf, func(x float64) float64 { return -x - 1.01*math.Log1p(math.Exp(-x)) }),
		"Cauchy prior, one logistic success": formula(-inf, inf, func(x float64) float64 { return student(1)(x/2.5) + logistic(x) }),
		"Pareto posterior":                   formula(-inf, inf, cut(pareto(5, 0, 0).density, math.Pi, inf)),
		"normal cut at a typed decimal":      formula(-inf, inf, cut(bell(0, 1), -1.959964, 1.959964)),
		"lognorm(30)":                        logNormal(0, 30),
		"uniform(5,.01) on the whole line":   formula(-inf, inf, cut(flat, 5, 5.01)),
		"gamma(.5,loc=1) on the whole line":  formula(-inf, inf, func(x float64) float64 { return -0.5*math.Log(x-1) - x }),
		"lone bin":                           formula(0, 1000, mixture{{1, unit}, {1, continuous.NewUniform(102, 103)}}.LogProb),
		"beta(1000,.01)":                     formula(0, 1, beta(1000, 0.01)),
	}
	proptest.Equal(t, len(file.Cases), len(densities))
	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			k := densities[c.Name]
			v, err := continuous.FromDensity(k.density, k.lo, k.hi)
			if c.Overflows {
				proptest.Fails(t, err, continuous.ErrImproper, "overflowed")
				return
			}
			proptest.Equal(t, err, nil)
			for i, x := range c.X {
				near(t, v.CDF(x), c.CDF[i], 1e-9)
			}
			if c.Mean != nil {
				alike(t, v.Mean(), *c.Mean, 1e-8)
			}
			if c.Variance != nil {
				alike(t, v.Variance(), *c.Variance, 1e-8)
			}
		})
	}
}
