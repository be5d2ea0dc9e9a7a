package mcmc

import (
	"context"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/hunt"
	"github.com/odds/odds/continuous/internal/mcmc/proposal"
)

// search finds the target's scales and modes, makes the first tuning of them,
// and returns places for the chains to begin. Its length follows the warm-up's.
func (s *sampler) search(ctx context.Context) (starts [][]float64) {
	const (
		pilotShare, longestPilot  = 8, 1000      // of the warm-up; sweeps
		shortestHunt, longestHunt = 100, 1 << 24 // sweeps of warm-up that a hunt is worth
		pilotWeight               = 0.2          // of all the pilots, beside the heaviest peak
		anchorWeight              = 0.04         // of each of the first few peaks
		fewPeaks                  = 3
	)
	params := len(s.Lower)
	var pilots []hunt.Peak
	var parts, anchors []proposal.Part
	for _, start := range s.Starts {
		end := pilot(s.probe, s.rng, start, min(s.Warmup/pilotShare, longestPilot))
		pilots, starts = append(pilots, end), append(starts, end.Center)
		// Each part slows every step, so one will do for pilots that end close together.
		if !slices.ContainsFunc(pilots[:len(pilots)-1], func(p hunt.Peak) bool { return p.Covers(end.Center) }) {
			shape := proposal.Normal(end.Center, end.Axes, make([]float64, params))
			parts = append(parts, proposal.Part{Shape: shape, Weight: pilotWeight / float64(len(s.Starts))})
		}
	}

	callsPerSweep := 10 + 3*min(params, 10)
	peaks := hunt.Peaks(ctx, fork(s.rng), s.probe.logOrZero, pilots, min(max(s.Warmup, shortestHunt), longestHunt)*callsPerSweep)
	peaks, s.witnesses = withhold(peaks)
	for _, peak := range peaks {
		shape := proposal.Normal(peak.Center, peak.Axes, peak.Skews)
		parts = append(parts, proposal.Part{Shape: shape, Weight: math.Exp(peak.LogMassOver(peaks[0]))})
		anchors = append(anchors, proposal.Part{Shape: shape, Weight: anchorWeight * min(1, fewPeaks/float64(len(peaks)))})
		starts = append(starts, peak.Center)
	}
	scales := make([]float64, params)
	for i := range scales {
		scales[i] = pilots[0].Axes[i][i]
	}
	s.tuning = newTuning(proposal.Mix(parts...), anchors, scales)
	return starts
}

// withhold tests for modes beyond those found, if the hunt stopped at its limit. It
// leaves some peaks, the witnesses, out of the mixture. If the chains reach those
// unaided, they are trusted to reach the unknown ones too: see checkWitnesses.
func withhold(peaks []hunt.Peak) (used, witnesses []hunt.Peak) {
	const every = 8
	if len(peaks) < hunt.MostPeaks {
		return peaks, nil
	}
	for i, peak := range peaks {
		if i%every == 1 {
			witnesses = append(witnesses, peak)
		} else {
			used = append(used, peak)
		}
	}
	return used, witnesses
}
