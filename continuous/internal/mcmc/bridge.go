package mcmc

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/diagnose"
	"github.com/odds/odds/continuous/internal/vector"
)

// logArea estimates the logarithm of the target's area by bridge sampling (Meng
// and Wong). With w for target over mixture, the area Z is the one for which
//
//	the mean of w/(w+Z) over the proposed jumps = the mean of Z/(w+Z) over the draws.
//
// Both terms are below 1, so no tail of either density can upset the means.
func (r *round) logArea() (estimate, stdErr float64) {
	const glimpse, iterations, settled = 101, 100, 1e-7
	guess := diagnose.Quantile(slices.Sorted(slices.Values(r.atDraws[0][:min(len(r.atDraws[0]), glimpse)])), 0.5)
	weights := func(logs [][]float64) []float64 {
		return vector.Map(slices.Concat(logs...), func(log float64) float64 { return math.Exp(log - guess) })
	}
	atJumps, atDraws := weights(r.atJumps), weights(r.atDraws)
	area, ofJumps, ofDraws := 1.0, 0.0, 0.0
	terms := func(i int) (jump, draw float64) { return 1 / (1 + area/atJumps[i]), 1 / (1 + atDraws[i]/area) }
	for range iterations {
		ofJumps, ofDraws = 0, 0
		for i := range atDraws {
			jump, draw := terms(i)
			ofJumps, ofDraws = ofJumps+jump/r.size(), ofDraws+draw/r.size()
		}
		if ofJumps == 0 { // no jump came near the mass
			return guess, math.Inf(1)
		}
		area *= ofJumps / ofDraws
		if math.Abs(ofJumps/ofDraws-1) < settled {
			break
		}
	}
	// To first order, the error is the mean of these, which form chains too.
	errors := make([]float64, len(atDraws))
	for i := range errors {
		jump, draw := terms(i)
		errors[i] = jump/ofJumps - draw/ofDraws
	}
	return guess + math.Log(area), diagnose.MeanError(slices.Collect(slices.Chunk(errors, len(r.atDraws[0]))))
}
