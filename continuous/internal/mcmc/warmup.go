package mcmc

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/proposal"
)

// warmUp plays the rounds whose draws only tune the chains.
func (s *sampler) warmUp(ctx context.Context) {
	lengths, rateBefore := roundLengths(s.Warmup), 0.0
	for i, sweeps := range lengths {
		r := s.play(ctx, sweeps, min(sweeps, MostRecorded))
		if sweeps < shortestRound {
			return
		}
		s.diagnose(ctx, r)
		left := len(lengths) - 1 - i
		if err := s.checkHope(r, s.tuning.steps, left, s.Retries); err != nil && s.Retries > 0 {
			// The user still gets a Run, but a cheap one.
			s.doubt, s.tuning.steps = cmp.Or(s.doubt, err), usualSteps
			for _, c := range s.chains {
				c.sweeps, c.untold = s.Warmup, c.untold+s.Warmup-c.sweeps
			}
			return
		}
		s.tuning.pace(r)
		if left == 1 { // the last fit is the one that counts, so it is made in any case
			s.fitter.Credit = max(s.fitter.Credit, 1)
		}
		if left > 0 { // the last round only tries that fit out
			s.refit(ctx, r, s.effort(r.jumps.rate(), rateBefore, left))
		}
		rateBefore = r.jumps.rate()
	}
}

// shortestRound is the fewest sweeps that anything can be learned from.
const shortestRound = 24

// roundLengths cuts a warm-up into rounds that grow by about a third.
func roundLengths(sweeps int) []int {
	const mostRounds, lastShare = 12, 0.25
	var lengths []int
	for len(lengths) < mostRounds-1 && sweeps >= 2*shortestRound {
		last := max(int(math.Ceil(lastShare*float64(sweeps))), shortestRound)
		lengths, sweeps = append(lengths, last), sweeps-last
	}
	lengths = append(lengths, sweeps)
	slices.Sort(lengths)
	return lengths
}

// effort returns how much to fit after a round, with so many still to come, from
// the rates at which it and the one before accepted jumps. Fits are costly, so the
// doubtful ones are tried every other round, and more parts only when the rate has
// stopped rising.
func (s *sampler) effort(rate, rateBefore float64, left int) proposal.Effort {
	const good, poor, progress = 0.6, 0.5, 1.4 // rates of jumps, and a ratio of two
	const lateRounds = 8                       // those with enough draws for several parts
	switch {
	case rate < poor && rate < progress*rateBefore && left%2 == 1 && left < lateRounds:
		return proposal.MoreParts
	case rate < good || left == 1 || len(s.tuning.fitted.Depths()) > 0:
		return proposal.Shapes
	case left%2 == 1 && s.tuning.steps > 2*usualSteps && s.fitter.Spare(): // even a good rate can hide thin tails
		return proposal.Shapes
	}
	return proposal.Weights
}

func (s *sampler) refit(ctx context.Context, r *round, effort proposal.Effort) {
	if len(s.Lower) > 1 { // the histogram of a scan needs no fit
		s.await(ctx, func(pause func(param int)) {
			s.fitter.Pause = pause
			s.tuning.refit(&s.fitter, r.sample(), effort)
		})
	}
}
