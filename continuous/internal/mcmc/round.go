package mcmc

import (
	"context"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/diagnose"
	"github.com/odds/odds/continuous/internal/mcmc/proposal"
	"github.com/odds/odds/continuous/internal/vector"
	"github.com/odds/odds/internal/halt"
)

// A round is the record of a stretch of sweeps under one tuning.
type round struct {
	draws [][][]float64 // by parameter, chain and sweep
	// The logarithm of target over mixture, by chain and sweep: at each draw, and
	// at each sweep's first proposal.
	atDraws, atJumps [][]float64
	trails           [][][]float64 // the evenly spaced places of each chain's trail
	extremes         [][]float64   // the farthest places of all the trails
	exits            []exit
	jumps, redraws   acceptance
	reports          []diagnose.Report // by parameter
}

// size returns the number of joint draws.
func (r *round) size() float64 { return float64(len(r.atDraws) * len(r.atDraws[0])) }

// play runs a round: every chain makes that many sweeps, of which the last few, as
// many as recorded, are kept.
func (s *sampler) play(ctx context.Context, sweeps, recorded int) *round {
	r := &round{atDraws: vector.Matrix(s.Chains, recorded), atJumps: vector.Matrix(s.Chains, recorded)}
	r.draws = vector.Map(s.Lower, func(float64) [][]float64 { return vector.Matrix(s.Chains, recorded) })
	each(ctx, s.Chains, s.Workers, func(ctx context.Context, number int) {
		c := s.chains[number]
		c.ctx = ctx
		c.begin(s.tuning, s.spacing(sweeps))
		for i := recorded - sweeps; i < recorded; i++ {
			logWeight := c.sweep()
			halt.Check(ctx)
			c.count(s.progress.total / s.Chains)
			if i < 0 {
				continue
			}
			r.atDraws[number][i], r.atJumps[number][i] = c.height-c.here.LogProb, logWeight
			for param, y := range c.y {
				r.draws[param][number][i] = y
			}
		}
		c.checkRunaway(c.y)
	})
	for _, c := range s.chains {
		r.jumps, r.redraws = r.jumps.plus(c.jumps), r.redraws.plus(c.redraws)
		r.trails, r.exits = append(r.trails, c.trail.places), append(r.exits, c.exits...)
		for _, end := range c.trail.ends {
			r.extremes = append(r.extremes, end.places...)
		}
	}
	s.fitter.Credit += float64(sweeps) * float64(s.Chains) * float64(s.tuning.steps) / stepsPerCredit
	return r
}

// restore changes the draws from the coordinates of a space to the user's.
func (r *round) restore(s space) {
	for _, b := range s {
		for c, chain := range r.draws[b.param] {
			r.draws[b.param][c] = vector.Map(chain, b.value)
		}
	}
}

// diagnose fills in a round's reports.
func (s *sampler) diagnose(ctx context.Context, r *round) {
	s.await(ctx, func(pause func(param int)) {
		for param, chains := range r.draws {
			pause(param)
			r.reports = append(r.reports, diagnose.Chains(chains))
		}
	})
}

// spacing returns how many steps apart the trails note the chains' places in a round.
// A fit takes time in proportion to the places, which only a costly round repays.
func (s *sampler) spacing(sweeps int) int {
	const (
		perStep, most = 300, 1400 // places for each step of a sweep
		perParam, few = 30, 10    // further places; a wide model gets only these
		mostNumbers   = 1 << 19
	)
	params := len(s.Lower)
	places := min(perStep*s.tuning.steps, most) + perParam*min(params, few)
	places = min(max(places, perParam*params), mostNumbers/params)
	steps := float64(sweeps) * float64(s.tuning.steps) // of one chain
	return int(min(max(steps*float64(s.Chains)/float64(places), usualSteps), steps, math.MaxInt32))
}

// sample returns the places on the trails, with how many independent draws each is
// worth. Where that is little it thins them, or they would outvote later, better rounds.
func (r *round) sample() proposal.Sample {
	const wanted = 0.15 // the worth to thin toward
	// Chains that are each in a mode of their own have next to no ESS, and yet show the
	// shape of each. But a chain needs a step in every parameter to get anywhere.
	leastWorth := min(0.1, 1/float64(len(r.draws)))
	worth := 0.0
	for param := range r.draws {
		columns := vector.Map(r.trails, func(trail [][]float64) []float64 { return vector.Column(trail, param) })
		worth += diagnose.Worth(columns) / float64(len(r.draws))
	}
	worth = min(max(worth, leastWorth), 1)
	stride := max(int(wanted/worth), 1)
	return proposal.Sample{Draws: append(vector.EveryNth(slices.Concat(r.trails...), stride), r.extremes...), Worth: worth * float64(stride)}
}
