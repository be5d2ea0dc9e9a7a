// Package diagnose measures how far chains of draws can be trusted, by the
// rank-normalised R-hat and effective sample sizes (ESS) of Vehtari, Gelman,
// Simpson, Carpenter and Bürkner. It takes chains of finite draws, all of one length
// of at least MinDraws.
package diagnose

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/vector"
)

// What a run must reach, and the least that can be measured.
const (
	MaxRHat  = 1.01
	MinESS   = 400
	MinDraws = 4 // each half of a chain needs a variance
)

// A Summary is documented in package continuous.
type Summary struct{ Mean, SD, MCSE, RHat, BulkESS, TailESS float64 }

// Converged reports whether s passes every check.
func (s Summary) Converged() bool {
	return s.RHat <= MaxRHat && s.BulkESS >= MinESS && s.TailESS >= MinESS
}

// A Report is a Summary, and what a sampler needs besides.
type Report struct {
	Summary
	// FarESS is TailESS for the outer 1% on each side, and FarthestESS for the outer
	// 0.25%. They are the first to fall when chains seldom reach a tail, and then
	// stay there.
	FarESS, FarthestESS float64
}

// UsualESS returns the lesser of BulkESS and TailESS, the two that users see.
func (r Report) UsualESS() float64 { return min(r.BulkESS, r.TailESS) }

// LeastESS returns the lesser of UsualESS and FarESS.
func (r Report) LeastESS() float64 { return min(r.UsualESS(), r.FarESS) }

// Chains reports on the draws of one parameter.
func Chains(chains [][]float64) Report {
	h := split(chains)
	ranked := h.rank()
	all := vector.Map(ranked, func(d draw) float64 { return d.x })
	center := Quantile(all, 0.5)
	if len(chains[0])%2 == 1 { // the halves leave out the middle draws
		all = slices.Concat(chains...)
		slices.Sort(all)
	}
	median := Quantile(all, 0.5)
	scale := max(all[len(all)-1]/2-median/2, median/2-all[0]/2)
	s := Summary{Mean: median, MCSE: math.Inf(1), RHat: math.Inf(1)}
	if scale == 0 {
		return Report{Summary: s}
	}
	// In these units no square overflows or underflows.
	standard := func(x float64) float64 { return (x/2 - median/2) / scale }
	mean, variance := moments(vector.Map(all, standard))
	s.Mean, s.SD = median+2*mean*scale, 2*math.Sqrt(variance)*scale
	if h.frozen() {
		return Report{Summary: s}
	}

	bulk := halves{ranked.normalScores(), h.length}
	s.RHat = bulk.rHat()
	// Folding about the median compares the chains' spreads. It is NaN if all
	// draws are equally far from it.
	distances := h.apply(func(x float64) float64 { return math.Abs(x/2 - center/2) })
	if folded := (halves{distances.rank().normalScores(), h.length}).rHat(); folded > s.RHat {
		s.RHat = folded
	}
	most := h.mostESS()
	tails := func(p float64) float64 {
		return min(h.atMost(Quantile(all, p)).ess(), h.atMost(Quantile(all, 1-p)).ess(), most)
	}
	s.BulkESS, s.TailESS = min(bulk.ess(), most), tails(0.05)
	s.MCSE = s.SD / math.Sqrt(min(h.apply(standard).ess(), most))
	return Report{s, tails(0.01), tails(0.0025)}
}

// Worth returns the bulk ESS over the number of draws: roughly how many independent
// draws each is worth.
func Worth(chains [][]float64) float64 {
	h := split(chains)
	if h.length < MinDraws/2 {
		return 0
	}
	return halves{h.rank().normalScores(), h.length}.ess() / float64(len(h.draws))
}

// MeanError returns the standard error of the mean of the chains' draws.
func MeanError(chains [][]float64) float64 {
	h := split(chains)
	_, variance := moments(h.draws)
	return math.Sqrt(variance / h.ess())
}

// Quantile interpolates between the two nearest of the sorted values.
func Quantile(sorted []float64, p float64) float64 {
	i, part := math.Modf(p * float64(len(sorted)-1))
	below, above := sorted[int(i)], sorted[min(int(i)+1, len(sorted)-1)]
	half := part * (above/2 - below/2) // the whole gap may overflow
	return below + half + half
}

// moments returns the mean and the unbiased variance.
func moments(xs []float64) (mean, variance float64) {
	for _, x := range xs {
		mean += x
	}
	mean /= float64(len(xs))
	for _, x := range xs {
		variance += (x - mean) * (x - mean)
	}
	return mean, variance / float64(len(xs)-1)
}
