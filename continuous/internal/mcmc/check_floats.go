package mcmc

import (
	"cmp"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/hunt"
	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/survey"
	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
)

// Chains can agree on a target that float64 has spoiled. These checks see that.

// checkNoise refuses chains that have ended in rounding noise.
func (s *sampler) checkNoise() error {
	for _, c := range s.chains {
		if hunt.IsNoise(s.probe.log, c.y, c.height) {
			return fault.New(fault.ErrNotConverged, "the log density is rounding noise at x = %s, where a chain ended; "+
				"it needs a steadier formula, or if no mass lies that far out, Lower and Upper to keep the chains from there", s.place(s.space.restored(c.y)))
		}
	}
	return nil
}

// checkRange refuses draws that reach from ordinary sizes to where a square
// overflows, or to where floats run out near 0. Only float64 has ended them.
func (s *sampler) checkRange(r *round) {
	const huge, tiny, orders, mostShare = 1e140, 1e-290, 1e100, 1e-3
	for param, chains := range r.draws {
		least, most, huges, tinies := math.Inf(1), 0.0, 0.0, 0.0
		for _, y := range slices.Concat(chains...) {
			size := cmp.Or(math.Abs(y), 1) // a chain that is stuck at 0 shows nothing
			least, most = min(least, size), max(most, size)
			if size > huge {
				huges++
			} else if size < tiny {
				tinies++
			}
		}
		switch {
		case !(most > orders*least):
		case huges > mostShare*r.size():
			ranOff(s.Name(param), most)
		case tinies > mostShare*r.size():
			s.doubt = cmp.Or(s.doubt, tooFine(s.Name(param), 0))
		}
	}
}

func ranOff(name string, x float64) {
	halt.With(fault.ErrImproper, "%s ran off to %.3g; it may need a proper prior, or the target may not be the log of the density", name, x)
}

func tooFine(name string, x float64) error {
	return fault.New(fault.ErrNotConverged, "too much of the mass of %s rounds to x = %v, or lies too near it for a chain to reach; "+
		"a pole needs to be at Lower or Upper, and a narrow mode needs x shifted", name, x)
}

// checkGrain refuses a parameter whose whole spread is a few floats.
func (s *sampler) checkGrain(r *round) error {
	const fewest = 8
	for param, report := range r.reports {
		if 0 < report.SD && report.SD < fewest*ulp(report.Mean) {
			return tooFine(s.Name(param), report.Mean)
		}
	}
	return nil
}

// checkPole refuses a steep pole at an edge of the support that no bound declares.
// The fit follows one at 0, but is blind to others, whose mass lies orders of
// magnitude closer than any draw. So it looks for an edge beside the draw at which
// target over mixture is greatest, and measures the power at which the density rises there.
func (s *sampler) checkPole(r *round) error {
	const (
		near            = 1e-3            // how far to look, as a share of the parameter's range
		floats, farther = 1 << 8, 1 << 10 // the power is measured so many floats from the edge, and so many times as far
		steepest        = 0.6             // the power; 1/√x has a millionth of its mass within 1e-12
	)
	weights, sweeps := slices.Concat(r.atDraws...), len(r.atDraws[0])
	worst := max(slices.Index(weights, slices.Max(weights)), 0)
	y := vector.Map(r.draws, func(chains [][]float64) float64 { return chains[worst/sweeps][worst%sweeps] })
	for param, chains := range r.draws {
		log := func(value float64) float64 {
			moved := slices.Clone(y)
			moved[param] = value
			return s.probe.logOrZero(moved)
		}
		scale := slices.Max(chains[0]) - slices.Min(chains[0])
		for _, side := range []float64{-1, 1} {
			out := y[param] + side*near*scale
			if log(out) > numeric.LogZero {
				continue
			}
			edge := math.Nextafter(survey.Edge(log, y[param], out), out)
			step := -side * floats * ulp(max(math.Abs(edge), scale))
			if math.Abs(edge) > math.Abs(step) && log(edge+step)-log(edge+farther*step) > steepest*math.Log(farther) {
				return tooFine(s.Name(param), edge)
			}
		}
	}
	return nil
}
