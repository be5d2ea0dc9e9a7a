package mcmc

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/odds/odds/continuous/internal/mcmc/proposal"
)

// A tuning is all that warm-up learns. The chains share it.
type tuning struct {
	fitted  *proposal.Mixture // to the draws
	anchors []proposal.Part   // a normal at each mode that the search found, so that no fit can forget one
	mixture *proposal.Mixture // both together
	samples []proposal.Sample // of the latest rounds

	steps     int       // in a sweep
	jumpShare float64   // of the steps after the first, how many are jumps
	redrawn   float64   // how many residuals a Redraw changes
	scales    []float64 // of each parameter, when the others are held
	slowness  []float64 // the running sum of the parameters' autocorrelation times
}

// usualSteps is the sweep of an easy target: a jump, and one more step, which may be a
// move that does not rely on the fit.
const usualSteps = 2

// leastSteps returns the fewest steps that a sweep may have. A curved fit is less
// sure in the tails, where a chain may stick too seldom for warm-up to show it,
// and least sure in the neck of a funnel.
func (t *tuning) leastSteps(jumpRate float64) int {
	const curvedSteps, neckSteps = 8, 16
	const nearlyExact = 0.95 // a rate that only a scan's histogram reaches
	switch {
	case len(t.fitted.Depths()) > 0:
		return neckSteps
	case t.fitted.Curved():
		return curvedSteps
	case jumpRate > nearlyExact:
		return 1
	}
	return usualSteps
}

// mostSteps bounds the cost of a run that does not mix.
func mostSteps(params int) int { return 24 + 4*params }

func newTuning(fitted *proposal.Mixture, anchors []proposal.Part, scales []float64) *tuning {
	t := &tuning{
		fitted: fitted, anchors: anchors, mixture: fitted.With(anchors...),
		steps: max(usualSteps, len(scales)/2), jumpShare: 0.25, redrawn: 1, scales: scales,
	}
	for i := range scales {
		t.slowness = append(t.slowness, float64(i+1))
	}
	return t
}

// slowParam draws a parameter, by how slowly each has been mixing.
func (t *tuning) slowParam(rng *rand.Rand) int {
	return sort.SearchFloat64s(t.slowness, rng.Float64()*t.slowness[len(t.slowness)-1])
}

// pace sets the number of steps in a sweep, and the mix of moves, by how a round went.
// It aims at an autocorrelation time of wantTime in the worst parameter.
func (t *tuning) pace(r *round) {
	const (
		wantTime       = 2.5 // sweeps for each independent draw, in the worst tail
		ampleJumps     = 16  // a sweep needs no more steps than this over the rate of accepted jumps
		bestRedrawRate = 0.4
		fewest, most   = 0.05, 0.5 // of jumpShare
	)
	total, worst := 0.0, 0.0
	for i, report := range r.reports {
		time := r.size() / max(report.LeastESS(), 1)
		total, worst = total+time, max(worst, time)
		t.slowness[i] = total
	}
	// A short round measures the time roughly, so the steps follow it by stages.
	steps := math.Round(float64(t.steps) * min(max(worst/wantTime, 0.5), 2))
	if worst < wantTime { // too short to measure, as after a much better fit
		steps = min(steps, ampleJumps/r.jumps.rate())
	}
	t.steps = min(max(int(steps), t.leastSteps(r.jumps.rate())), mostSteps(len(t.scales)))
	t.jumpShare = min(max(r.jumps.rate(), fewest), most)
	t.redrawn = min(max(t.redrawn*math.Exp(3*(r.redraws.rate()-bestRedrawRate)), 1), float64(len(t.scales)))
}

// refit fits the mixture to the draws of the latest rounds. Those are most of
// the draws so far, as the rounds grow.
func (t *tuning) refit(f *proposal.Fitter, sample proposal.Sample, effort proposal.Effort) {
	const remembered = 3
	t.samples = append(t.samples[max(len(t.samples)+1-remembered, 0):], sample)
	var all proposal.Sample
	for _, s := range t.samples {
		all.Draws = slices.Concat(all.Draws, s.Draws)
		all.Worth += s.Worth * float64(len(s.Draws))
	}
	all.Worth /= float64(len(all.Draws))
	t.fitted = f.Refit(t.fitted, all, effort)
	t.mixture = t.fitted.With(t.anchors...)
}
