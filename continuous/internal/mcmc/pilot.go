package mcmc

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/hunt"
	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/random"
)

// A random walk on a normal target does best with steps of bestStep standard
// deviations, of which it accepts bestRate.
const bestStep, bestRate = 2.4, 0.44

// pilot walks from a start toward the mass, by adaptive Metropolis in one parameter at
// a time, and learns the scale of each. It needs no smoothness, and no guess at the scales.
func pilot(p *probe, rng *rand.Rand, start []float64, sweeps int) hunt.Peak {
	strides := make([]stride, len(start))
	for i, x := range start {
		strides[i].length = cmp.Or(math.Abs(x)/8, 1)
	}
	for _, b := range p.space {
		strides[b.param].length = min(strides[b.param].length/math.Exp(b.logSlope(start[b.param])), 1)
	}
	y := p.space.free(slices.Clone(start))
	height, trial := p.log(y), slices.Clone(y)
	for sweep := range sweeps {
		for i := range y {
			trial[i] += strides[i].length * rng.NormFloat64()
			log := p.logFrom(y, height, trial)
			moved := random.Accept(rng, log-height) && !p.isTrap(trial, log, log-height)
			strides[i].tune(log-height, moved, 4*sweep < 3*sweeps)
			if moved {
				y[i], height = trial[i], log
			}
			trial[i] = y[i]
		}
		halt.Check(p.ctx)
		p.checkRunaway(y)
	}
	axes := vector.Matrix(len(y), len(y))
	for i, s := range strides {
		axes[i][i] = s.length / bestStep
	}
	return hunt.Peak{Center: y, Axes: axes, Height: height}
}

// A stride is the step of a pilot in one parameter.
type stride struct {
	length float64
	streak float64 // acceptances in a row, or minus the rejections
}

// tune lengthens the stride after an acceptance and shortens it after a rejection, in
// the proportion that balances at bestRate. gain is the change in height that was
// proposed, and boldly holds early in the walk. It goes by outcomes and
// not by their chances, which would feed rounding errors back into the chain.
func (s *stride) tune(gain float64, moved, boldly bool) {
	const (
		gentle, bold = 0.2, 0.7
		steep        = 4     // a gain that only a slope gives
		extreme      = 1e305 // of a length
	)
	surprise := -bestRate
	if moved {
		surprise++
		s.streak = max(s.streak, 0) + 1
	} else {
		s.streak = min(s.streak, 0) - 1
	}
	change := surprise * gentle
	if boldly {
		// A long streak means a length that is wrong by orders of magnitude.
		change = surprise * max(bold, math.Abs(s.streak)/4)
	}
	if gain > steep && boldly {
		// On a slope half of all steps are accepted, however short they are.
		change++
	}
	s.length = min(max(s.length*math.Exp(change), 1/extreme), extreme)
}
