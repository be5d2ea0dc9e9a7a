package continuous

import (
	"math"
	"math/rand/v2"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/reject"
	"github.com/odds/odds/continuous/internal/survey"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/random"
)

const (
	// leastAcceptance is the rate below which a sampler is refused as too slow.
	leastAcceptance = 1e-6
	// patience is how many times the expected wait Fill allows for one draw.
	patience = 40
	// headroom is added to the log bound that was found, for the error of that search.
	headroom = 100 * reject.Tolerance
)

// A Rejection draws x from an envelope and keeps it with chance
// target(x) / (bound × envelope(x)). What it keeps has exactly the target's
// distribution. It is safe for concurrent use if the two densities are.
type Rejection struct {
	envelope   Envelope
	logBound   float64
	acceptance float64
	cover      *reject.Cover
}

// NewRejection finds the least bound on the ratio of target to e. Neither need
// be normalised. The target is scanned on the whole line, as by [FromDensity],
// so it must be zero (or NaN) where e's support ends, if it is to end there.
//
// The error is [ErrBound] if e's tails are too light, if its draws can't reach
// all but 1e-12 of the target's mass, or if less than one in a million would be
// kept. An envelope whose LogProb doesn't match its Quantile is
// discrete.ErrInvalid. The target may also be [ErrNoMass] or [ErrImproper].
func NewRejection(target Density, e Envelope) (sampler *Rejection, err error) {
	defer halt.Return("continuous.NewRejection", &err)
	cover := inspect(target, e)
	r := newRejection(e, cover, cover.Top.Log+headroom)
	r.checkAcceptance()
	return r, nil
}

// NewRejectionBound is [NewRejection] with a known upper bound on
// target.LogProb(x) - e.LogProb(x), which may be negative. A bound that the
// scan shows to be too low is [ErrBound].
func NewRejectionBound(target Density, e Envelope, logBound float64) (sampler *Rejection, err error) {
	defer halt.Return("continuous.NewRejectionBound", &err)
	halt.On(checkFinite("logBound", logBound))
	r := newRejection(e, inspect(target, e), logBound)
	r.checkBound(r.cover.Top.X, r.cover.Top.Log)
	return r, nil
}

func inspect(target Density, e Envelope) *reject.Cover {
	halt.On(checkDensity("the target", target))
	halt.On(checkDensity("the envelope", e))
	return reject.Inspect(target.LogProb, e)
}

func newRejection(e Envelope, cover *reject.Cover, logBound float64) *Rejection {
	return &Rejection{e, logBound, min(math.Exp(cover.LogAreas-logBound), 1), cover}
}

// Acceptance returns about what share of the envelope's draws is kept.
func (r *Rejection) Acceptance() float64 {
	constructed("continuous.Rejection.Acceptance", r.isZero())
	return r.acceptance
}

// Fill sets dst to independent draws. If a draw breaks the bound, at a mode too
// narrow for the scan, or nothing is accepted, the error is [ErrBound], and no
// draw of this sampler should be trusted.
func (r *Rejection) Fill(src rand.Source, dst []float64) (err error) {
	defer halt.Return("continuous.Rejection.Fill", &err)
	constructed(fault.Inner, r.isZero())
	r.checkAcceptance()

	for kept, tries := 0, 1; kept < len(dst); tries++ {
		x := r.envelope.Quantile(random.Unit(src))
		if x < r.cover.First || x > r.cover.Last {
			x = min(max(x, r.cover.First), r.cover.Last)
		}
		u, logRatio := random.Unit(src), survey.Try(r.cover.Target.Density, x)-r.envelope.LogProb(x)
		if !(logRatio <= r.logBound) {
			logRatio = r.excuse(x, logRatio)
		}
		if random.Below(u, logRatio-r.logBound) {
			dst[kept], kept, tries = x, kept+1, 0
		} else if float64(tries)*r.acceptance > patience {
			halt.With(ErrBound, "%d draws in a row were rejected, where one in %.3g should be kept", tries, 1/r.acceptance)
		}
	}
	return nil
}

// excuse looks into a log ratio that is not within the bound, and returns the
// one to use if no harm is done.
func (r *Rejection) excuse(x, logRatio float64) float64 {
	switch {
	case math.IsNaN(x):
		halt.Invalid("the envelope's Quantile returned NaN")
	case halt.Must(r.cover.Target.At(x)) == numeric.LogZero:
		return numeric.LogZero
	case math.IsNaN(logRatio):
		halt.Invalid("the envelope's LogProb is NaN at x = %v", x)
	}
	r.checkBound(x, logRatio)
	return logRatio
}

// checkBound allows for rounding, so that the exact bound is never too low.
func (r *Rejection) checkBound(x, logRatio float64) {
	const absolute, relative = 1e-9, 1e-12
	if logRatio > r.logBound+absolute+relative*math.Abs(r.logBound) {
		halt.With(ErrBound, "at x = %v the log ratio of target to envelope is %v, above the bound of %v", x, logRatio, r.logBound)
	}
}

func (r *Rejection) checkAcceptance() {
	if r.acceptance < leastAcceptance {
		halt.With(ErrBound, "with a log bound of %.6g, only about %.2g of its draws would be kept; "+
			"it should be closer to the target, whose median is %.6g", r.logBound, r.acceptance, r.cover.Target.Median)
	}
}

func (r *Rejection) isZero() bool { return r == nil || r.cover == nil }
