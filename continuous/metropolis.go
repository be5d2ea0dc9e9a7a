package continuous

import (
	"context"
	"math/rand/v2"

	"github.com/odds/odds/continuous/internal/mcmc"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/random"
)

// Metropolis samples a density of one variable. It is [MetropolisN] for one
// parameter, in which case the target is first scanned as by [FromDensity], with
// the starts as hints. The chains begin spread over the mass that the scan found,
// and jump anywhere in it, so they cross between modes.
func Metropolis(ctx context.Context, src rand.Source, target Density, start float64, c Config) (run *Run, err error) {
	defer halt.Return("continuous.Metropolis", &err)
	halt.On(checkDensity("the target", target))
	run = metropolis(ctx, src, func(x []float64) float64 { return target.LogProb(x[0]) }, []float64{start}, c)
	halt.On(run.result.Doubt)
	return run, nil
}

// MetropolisN samples a log density of several parameters, and needs no
// gradients. It looks for other modes than the start's. During warm-up, and only
// then, it fits its proposals to the target: to its modes and correlations, its
// curves and funnels, and its tails. The slice that logTarget gets is reused, and
// must not be kept.
//
// If the draws fail their checks, the error is [ErrNotConverged], and the Run is
// returned with it. Those are [Summary.Converged] for each parameter, and that
// the chains do not stick beyond its 1% quantiles, nor end at a drop to -Inf that
// overflow or underflow has made (see Config.Edges). With any other error the Run
// is nil: the context's error if it ends, [ErrImproper] if the target has no
// finite area, and discrete.ErrInvalid for a start at zero density, a NaN amid
// the mass, or a log density so large that it has lost its digits. A run past the
// memory budget, which by default holds 2^26 numbers, is discrete.ErrTooLarge.
//
// No check can reveal a mode that the search missed, as it may one that is far
// narrower than the rest. If you know of one, put a start in it with
// Config.Starts.
func MetropolisN(ctx context.Context, src rand.Source, logTarget func([]float64) float64, start []float64, c Config) (run *Run, err error) {
	defer halt.Return("continuous.MetropolisN", &err)
	halt.Need("logTarget", logTarget != nil)
	run = metropolis(ctx, src, logTarget, start, c)
	halt.On(run.result.Doubt)
	return run, nil
}

// metropolis halts if it has no draws to show. Those that only fail their checks have a Doubt.
func metropolis(ctx context.Context, src rand.Source, logTarget func([]float64) float64, start []float64, c Config) (run *Run) {
	halt.Need("the context", ctx != nil)
	settings := c.settings(len(start))
	err := halt.Catch(func() {
		target := c.target(ctx, logTarget, start)
		run = newRun(mcmc.Run(ctx, random.OrGlobal(src), target, settings), target.Names)
	})
	halt.Check(ctx) // a check that it cut short may have blamed the target
	halt.On(err)
	return run
}
