// Package mcmc samples a log density of real parameters by Metropolis-Hastings,
// with proposals that it fits to the target. A run has three stages:
//
//  1. The search. A pilot walks from each start and learns the scales, and a hunt
//     looks for modes. A target of one parameter is scanned instead.
//  2. Warm-up, in ever longer rounds. After each, a mixture is fitted to the draws,
//     and the number of steps in a sweep is set by how well the chains mixed.
//  3. One round whose draws are kept. Nothing is tuned within it, so the target is
//     exactly its stationary law. If it fails its checks it counts as warm-up, and
//     another follows with twice the steps.
//
// The chains meet only between rounds, so the number of workers changes no draw.
package mcmc

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/diagnose"
	"github.com/odds/odds/continuous/internal/mcmc/hunt"
	"github.com/odds/odds/continuous/internal/mcmc/proposal"
	"github.com/odds/odds/continuous/internal/numeric"
)

// Settings say how much to run. Warmup and Draws count sweeps of each chain.
type Settings struct {
	Chains, Warmup, Draws, Workers int
	Retries                        int                   // how often the draws may be made again
	Progress                       func(done, total int) // may be nil
}

// MostRecorded is how many sweeps of a chain a round of warm-up holds, at most.
const MostRecorded = 2000

// A Result is the draws that were kept, and what they show.
type Result struct {
	Draws                 [][][]float64 // by parameter, chain and sweep
	Reports               []diagnose.Report
	LogArea, LogAreaError float64
}

type sampler struct {
	Target
	Settings
	rng       *rand.Rand
	space     space
	probe     *probe // for the work between rounds
	chains    []*chain
	tuning    *tuning
	progress  progress
	witnesses []hunt.Peak // see withhold
	doubt     error       // a fault that no further draws could mend
}

// Run samples the target. If the draws fail their checks, it returns them with
// ErrNotConverged.
func Run(ctx context.Context, src rand.Source, t Target, p Settings) (*Result, error) {
	s := &sampler{Target: t, Settings: p, rng: fork(src), space: newSpace(t)}
	s.probe = newProbe(ctx, &s.Target, s.space)
	s.progress = progress{report: p.Progress, goal: p.Warmup + p.Draws, sweeps: make([]int, p.Chains), told: make([]int, p.Chains)}
	err := s.start(ctx)
	if err == nil {
		err = s.warmUp(ctx)
	}
	if err != nil {
		return nil, err
	}
	return s.draw(ctx)
}

// fork returns a generator of its own, seeded from src.
func fork(src rand.Source) *rand.Rand { return rand.New(rand.NewPCG(src.Uint64(), src.Uint64())) }

// start searches the target, and spreads the chains over what that found.
func (s *sampler) start(ctx context.Context) error {
	search := s.search
	if len(s.Lower) == 1 {
		search = s.scan
	}
	starts, err := search(ctx)
	if err != nil {
		return err
	}
	for number := range s.Chains {
		c := &chain{probe: newProbe(ctx, &s.Target, s.space), rng: fork(s.rng), y: slices.Clone(starts[number%len(starts)])}
		c.height = c.log(c.y)
		if !numeric.Finite(c.height) { // a gap that the scan passed over
			c.y = s.space.free(slices.Clone(s.Starts[0]))
			c.height = c.log(c.y)
		}
		c.usual = c.height
		s.chains = append(s.chains, c)
	}
	return nil
}

// draw plays the round that is kept.
func (s *sampler) draw(ctx context.Context) (*Result, error) {
	for retries := s.Retries; ; retries-- {
		r, err := s.play(ctx, s.Draws, s.Draws)
		if err != nil {
			return nil, err
		}
		err = s.examine(ctx, r)
		if err != nil {
			return nil, err
		}
		futile := s.doubt != nil || r.hopeless() && retries < s.Retries
		// The last retry costs the most, so a mere suspicion does not spend it.
		if retries == 0 || futile || r.sound() && (retries == 1 || !r.outrunsFit(s.tuning.fitted.Depths())) {
			result := &Result{Draws: r.draws, Reports: r.reports}
			err = await(ctx, func() { result.LogArea, result.LogAreaError = r.logArea() })
			if err != nil {
				return nil, err
			}
			return result, cmp.Or(s.doubt, s.checkWitnesses(r), s.judge(r))
		}
		steps := s.tuning.steps
		s.tuning.pace(r)
		s.tuning.steps = 2 * steps
		s.refit(ctx, r.sample(), proposal.MoreParts)
		s.progress.goal += s.Draws
	}
}
