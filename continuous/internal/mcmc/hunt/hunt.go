// Package hunt looks for the modes of a log density of several parameters, by
// multistart optimisation. It climbs by BFGS from the places that it is given, then
// from many of its own choosing (scout.go), and at each new top it fits a normal to the
// curvature, which is Laplace's approximation (peak.go). A height is a log density,
// and a deviation is a standard deviation of such a normal.
package hunt

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/vector"
)

// A peak with less than this log share of the heaviest is dropped. The margin is
// wide, as the mass of a normal approximation is only a guess.
const logNegligible = -12

// MostPeaks is the number of peaks at which a hunt stops.
const MostPeaks = 160

type hunter struct {
	ctx    context.Context
	rng    *rand.Rand
	target func([]float64) float64
	offset float64 // the fractional part of the first height; see round
	calls  int

	starts, peaks []Peak
	heaviest      Peak // the one with most mass, among starts and peaks
}

// Peaks returns the peaks that may hold mass, the heaviest first. Each of starts
// is a place with a guess at its axes. The log target is finite there, and is
// never NaN or +Inf. The hunt calls the target about calls times, and each new
// peak extends that.
func Peaks(ctx context.Context, rng *rand.Rand, log func([]float64) float64, starts []Peak, calls int) []Peak {
	h := &hunter{ctx: ctx, rng: rng, target: log, offset: math.Mod(starts[0].Height, 1)}
	for _, start := range starts {
		start.Height = h.round(start.Height)
		h.starts = append(h.starts, start)
	}
	h.heaviest = slices.MaxFunc(h.starts, byMass)
	for _, start := range h.starts {
		h.ascend(start, true)
	}
	for end := h.calls + calls; h.calls < end && len(h.peaks) < MostPeaks && ctx.Err() == nil; {
		start, ok := h.scout()
		if ok && h.ascend(start, false) {
			// Where there are a few modes, one more is likely, and the narrow ones take most finding.
			const few = 8
			end = max(end, h.calls+calls/2*max(few/len(h.peaks), 1))
		}
	}
	for i := range h.peaks {
		h.peaks[i].measureSkews(h.log)
	}
	slices.SortStableFunc(h.peaks, func(p, q Peak) int { return byMass(q, p) })
	return h.peaks
}

func byMass(p, q Peak) int { return cmp.Compare(p.LogMassOver(q), 0) }

func (h *hunter) log(x []float64) float64 {
	h.calls++
	return h.round(h.target(x))
}

// round drops the last digits of a height. They differ with any constant that is
// added to the target, and finite differences would carry that into the draws.
func (h *hunter) round(height float64) float64 {
	const grid = 1 << 24
	if rounded := math.Floor((height-h.offset)*grid+0.5) / grid; numeric.Finite(rounded) {
		return rounded
	}
	return height
}

// ascend climbs from p, and reports whether that found a new peak with mass.
// Better axes let a climb go on where it had stalled, so it alternates the two.
// Measuring the axes takes many calls, so it gives up early on a poor p, unless that
// is given: one of the caller's starts.
func (h *hunter) ascend(p Peak, given bool) bool {
	const (
		rounds  = 6
		settled = 0.1 // a gain that leaves the axes as they are
	)
	for round := range rounds {
		before := p.Height
		arrived := p.climb(h.log, h.known)
		switch {
		case h.known(p) || IsNoise(h.log, p.Center, p.Height):
			return false
		case round > 0 && p.Height-before < settled:
			return h.keep(p)
		case !given && h.tooLow(p, arrived):
			return false
		}
		if i := h.sameHill(p); i >= 0 && p.Height < h.peaks[i].Height+stalled {
			return false
		}
		ok := p.measure(h.log)
		if !ok || !given && p.LogMassOver(h.heaviest) < 2*logNegligible {
			return false
		}
	}
	return false
}

// tooLow reports whether p would have no mass even if it were much wider than the
// heaviest in every direction, or is lower than it and still not at a top.
func (h *hunter) tooLow(p Peak, arrived bool) bool {
	const logWider = 5
	below := h.heaviest.Height - p.Height
	return !arrived && below > 0 || below > logWider*float64(len(p.Center))-logNegligible
}

// stalled is how far below its top a climb may stop, in height.
const stalled = 0.5

// known reports whether p is on one of the peaks, and no higher than it.
func (h *hunter) known(p Peak) bool {
	return slices.ContainsFunc(h.peaks, func(q Peak) bool { return p.Height < q.Height+stalled && q.Covers(p.Center) })
}

// sameHill returns the index of the peak nearest to p if no valley parts them, and
// otherwise -1. Climbs stall all along the edge of a support, at no mode at all.
func (h *hunter) sameHill(p Peak) int {
	const valley = 0.2
	nearest, least := -1, math.Inf(1)
	for i, q := range h.peaks {
		if distance := q.Distance(p.Center); distance < least {
			nearest, least = i, distance
		}
	}
	if nearest < 0 {
		return -1
	}
	q := h.peaks[nearest]
	for _, way := range []float64{0.5, 0.25, 0.75, 0.06, 0.94, 0.01, 0.99} { // a narrow peak has its valley close by
		between := vector.AddTo(vector.Scale(slices.Clone(p.Center), 1-way), way, q.Center)
		if h.log(between) < min(p.Height, q.Height)-valley {
			return -1
		}
	}
	return nearest
}

// keep adds p to the peaks, and reports whether it is a new one with mass.
func (h *hunter) keep(p Peak) bool {
	h.heaviest = slices.MaxFunc([]Peak{h.heaviest, p}, byMass)
	light := func(p Peak) bool { return !(p.LogMassOver(h.heaviest) > logNegligible) }
	same := h.sameHill(p)
	if same >= 0 {
		h.peaks[same] = slices.MaxFunc([]Peak{h.peaks[same], p}, byMass)
	} else {
		h.peaks = append(h.peaks, p)
	}
	h.peaks = slices.DeleteFunc(h.peaks, light)
	return same < 0 && !light(p)
}
