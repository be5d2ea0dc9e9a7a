package mcmc

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/diagnose"
	"github.com/odds/odds/continuous/internal/mcmc/hunt"
	"github.com/odds/odds/continuous/internal/survey"
	"github.com/odds/odds/internal/fault"
)

// Users go by the bulk and tail ESS, so the ESS farther out must not be much worse.
// These are shares of the lesser of the two. Below farWanted at the 1% quantiles, or
// farthestWanted at the 0.25%, the draws are made again. Below farNeeded at the 1% they
// are refused. A chain that sticks beyond 1% is beyond 5% too, and so lowers the tail
// ESS as well: it can bring the share down only to a fifth.
const farWanted, farthestWanted, farNeeded = 0.5, 0.2, 0.25

// examine turns a round into draws for the user, with their reports. It halts
// if they are of no use at all, and puts a lesser fault in s.doubt.
func (s *sampler) examine(ctx context.Context, r *round) {
	const coarsest = 0.01 // the error of the density, as a share
	for _, c := range s.chains {
		survey.CheckDigits(c.height, coarsest, "where the chains settle")
	}
	s.checkRange(r)
	if len(s.Lower) > 1 { // with one parameter, the scan has seen the poles
		s.doubt = cmp.Or(s.doubt, s.checkPole(r))
	}
	r.restore(s.space)
	s.diagnose(ctx, r)
	s.doubt = cmp.Or(s.doubt, s.checkGrain(r), s.checkNoise())
	if len(s.Lower) > 1 && !s.Edges { // a scan has judged the edges too
		s.doubt = cmp.Or(s.checkEdges(r), s.doubt)
	}
}

// judge returns ErrNotConverged if some parameter fails its checks.
func (s *sampler) judge(r *round) error {
	const advice = "try more Warmup and Draws, or other coordinates"
	for param, report := range r.reports {
		if !report.Converged() {
			return fault.New(fault.ErrNotConverged, "%s has R-hat %.3f, bulk ESS %.0f and tail ESS %.0f, want at most %v and at least %d; %s",
				s.Name(param), report.RHat, report.BulkESS, report.TailESS, diagnose.MaxRHat, diagnose.MinESS, advice)
		}
	}
	for param, report := range r.reports {
		if usual := report.UsualESS(); report.FarESS < farNeeded*usual {
			return fault.New(fault.ErrNotConverged, "the chains stick in a far tail of %s, whose 1%% quantiles have an ESS of %.0f where the rest has %.0f; %s",
				s.Name(param), report.FarESS, usual, advice)
		}
	}
	return nil
}

// sound reports whether the draws pass their checks with room to spare. Chains that
// linger in the farthest tail they reach have missed what lies beyond it.
func (r *round) sound() bool {
	return !slices.ContainsFunc(r.reports, func(report diagnose.Report) bool {
		return !report.Converged() || report.FarESS < farWanted*report.UsualESS() || report.FarthestESS < farthestWanted*report.UsualESS()
	})
}

// checkHope refuses chains that plainly cannot reach the ESS that is needed. It takes
// the best case: that the ESS of r grows in proportion to the draws and to the steps,
// up to the most allowed, doubles with each fit still to come, and quadruples with
// each retry, which has both a fit and twice the steps.
func (s *sampler) checkHope(r *round, steps, fits, retries int) error {
	most := max(steps, mostSteps(len(s.Lower)))
	retries = min(retries, s.affordable(most))
	scale := float64(s.Chains*s.Draws) / r.size() * float64(most) / float64(steps) * math.Exp2(float64(fits+2*retries))
	for param, report := range r.reports {
		// A chain is worth one draw even if it never moves.
		if max(report.BulkESS, float64(s.Chains))*scale < diagnose.MinESS {
			return fault.New(fault.ErrNotConverged, "%s has a bulk ESS of %.0f from %.2g proposals, so the run was cut short, with no hope of %d; "+
				"try other coordinates, or set Draws to go on regardless", s.Name(param), report.BulkESS, r.size()*float64(steps), diagnose.MinESS)
		}
	}
	return nil
}

// affordable returns how often a sweep of so many steps may be doubled. A model of few
// parameters can afford every retry, and one of many, at its most steps, only one.
func (s *sampler) affordable(steps int) int {
	const ceiling = 1024
	return bits.Len(uint(max(ceiling, 2*mostSteps(len(s.Lower)))/steps)) - 1
}

// checkWitnesses refuses draws that miss the peaks which withhold kept from the chains.
func (s *sampler) checkWitnesses(r *round) error {
	const mostMissed = 0.25 // the trails are short, and miss some peaks by chance
	typical := math.Sqrt(float64(len(s.Lower))) + 1
	draws := slices.Concat(r.trails...)
	var missed, total float64
	for _, peak := range s.witnesses {
		mass := math.Exp(peak.LogMassOver(s.witnesses[0]))
		total += mass
		if !slices.ContainsFunc(draws, func(y []float64) bool { return peak.Distance(y) < typical }) {
			missed += mass
		}
	}
	if missed > mostMissed*total {
		return fault.New(fault.ErrNotConverged, "the target has %d modes or more, and the chains do not reach them all; "+
			"if they differ only in their labels, put the parameters in order, and add the log of the number of orders to LogArea", hunt.MostPeaks)
	}
	return nil
}
