// Package mcmc samples a log density of real parameters by Metropolis-Hastings,
// with proposals that it fits to the target.
//
// A step is one proposal, accepted or not. It is a jump if it is drawn from the fitted
// mixture, wherever the chain is (an independence sampler), and otherwise a local move.
// A sweep is the steps between one draw and the next, and a round is a stretch of
// sweeps, by all chains, in which nothing is tuned. The height of a place is its log
// density. Places are called x as the user gives them, and y where the chains move,
// with the bounds transformed away. ESS is effective sample size. A model is narrow
// or wide by its number of parameters. Funnels and their depths are defined in package
// proposal.
//
// A run has three stages:
//
//  1. The search. A short walk from each start learns the scales, and package hunt
//     looks for modes. A target of one parameter is scanned by package survey instead.
//  2. Warm-up, in ever longer rounds. After each, package proposal fits a mixture to
//     the draws, and the number of steps in a sweep is set by how well the chains mixed.
//  3. One round whose draws are kept, so the target is exactly its stationary
//     distribution. If it fails the checks (check_*.go) it counts as warm-up, and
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

// Fitting is rationed by credit, counted in draws that may have a shape fitted to them.
// The chains earn one for every stepsPerCredit steps, which take about as long. A narrow
// model's fits are cheap, and save it calls of the target, so the credit starts at
// freeCredit over the parameters squared.
const stepsPerCredit, freeCredit = 15, 24e6

// A Result is the draws that were kept, and what they show.
type Result struct {
	Draws                 [][][]float64 // by parameter, chain and sweep
	Reports               []diagnose.Report
	LogArea, LogAreaError float64
	Doubt                 error // ErrNotConverged, if the draws fail their checks
}

// A sampler is the state of one call of Run.
type sampler struct {
	Target
	Settings
	rng       *rand.Rand
	space     space
	probe     *probe // for the work between rounds
	chains    []*chain
	tuning    *tuning
	fitter    proposal.Fitter
	progress  progress
	witnesses []hunt.Peak // modes that the chains were not told of; see withhold
	doubt     error       // a failed check that no retry could mend
}

// Run samples the target. It halts if it has no draws to show.
func Run(ctx context.Context, src rand.Source, t Target, p Settings) *Result {
	s := &sampler{Target: t, Settings: p, rng: fork(src), space: newSpace(t)}
	s.probe = s.newProbe(ctx)
	s.progress = progress{report: p.Progress, total: p.Chains * (p.Warmup + p.Draws)}
	s.fitter = proposal.Fitter{Rand: s.rng, Credit: freeCredit / float64(len(t.Lower)*len(t.Lower))}
	s.start(ctx)
	s.warmUp(ctx)
	return s.draw(ctx)
}

// fork returns a generator of its own, seeded from src.
func fork(src rand.Source) *rand.Rand { return rand.New(rand.NewPCG(src.Uint64(), src.Uint64())) }

// start searches the target, and spreads the chains over what that found.
func (s *sampler) start(ctx context.Context) {
	search := s.search
	if len(s.Lower) == 1 {
		search = s.scan
	}
	starts := search(ctx)
	for number := range s.Chains {
		c := &chain{probe: s.newProbe(ctx), rng: fork(s.rng), y: slices.Clone(starts[number%len(starts)])}
		c.height = c.log(c.y)
		if !numeric.Finite(c.height) { // a gap that the scan passed over
			c.y = s.space.free(slices.Clone(s.Starts[0]))
			c.height = c.log(c.y)
		}
		c.usual = c.height
		s.chains = append(s.chains, c)
	}
}

// draw plays the round that is kept.
func (s *sampler) draw(ctx context.Context) *Result {
	for retries := s.Retries; ; retries-- {
		r := s.play(ctx, s.Draws, s.Draws)
		s.examine(ctx, r)
		if !s.wantsRetry(r, retries) {
			result := &Result{Draws: r.draws, Reports: r.reports}
			s.await(ctx, func(func(int)) { result.LogArea, result.LogAreaError = r.logArea() })
			result.Doubt = cmp.Or(s.doubt, s.checkWitnesses(r), s.judge(r))
			return result
		}
		steps := s.tuning.steps
		s.tuning.pace(r)
		s.tuning.steps = 2 * steps
		s.progress.total += s.Chains * s.Draws
		s.refit(ctx, r, proposal.MoreParts)
	}
}

// wantsRetry reports whether to play the kept round again, with so many retries left.
func (s *sampler) wantsRetry(r *round, retries int) bool {
	const cheap = 128 // steps; beyond them a retry needs a failed check, and not a narrow pass
	steps := s.tuning.steps
	futile := s.doubt != nil || min(retries, s.affordable(steps)) == 0 || s.checkHope(r, steps, 0, retries) != nil
	return !futile && (s.judge(r) != nil || steps <= cheap && !r.sound())
}
