// Package bayes multiplies a prior by the likelihood of what was seen.
package bayes

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// isSmall reports whether one observation is quicker as a plain mixture, which needs
// no working space. Set by BenchmarkSmallObserve in package bind.
func isSmall(prior *pmf.Body) bool { return prior.Len() <= pmf.Few && len(prior.Total()) == 1 }

// Observe returns prior after independent draws from likelihood came out as seen, that many
// times over. The outcomes in seen have passed [pmf.CheckOutcome], and no likelihood is the zero Dist.
func Observe[A, B comparable](prior pmf.Dist[A], likelihood func(A) pmf.Dist[B], seen []B, times int) pmf.Dist[A] {
	switch {
	case len(seen) == 0 || times == 0:
		return prior
	case len(seen) == 1 && times == 1 && isSmall(pmf.BodyOf(prior)):
		return pmf.Score(prior, func(a A) (ways, outOf weights.Nat) {
			branch := likelihood(a)
			if ways, outOf = pmf.BodyOf(branch).Prob(pmf.Ask(fault.Inner, branch, seen[0])); len(ways) == 0 {
				return nil, nil
			}
			return pmf.BodyOf(branch).Evidence().Of(ways, outOf)
		})
	}
	var tally pmf.Counter[B, int]
	for _, v := range seen {
		tally.Count(v)
	}
	u, positions := newUpdate(pmf.BodyOf(prior), tally.Counts, times), make([]int, len(tally.Outcomes))
	for i, a := range pmf.Outcomes(prior) {
		branch := likelihood(a)
		for k, v := range tally.Outcomes {
			positions[k] = pmf.Ask(fault.Inner, branch, v)
		}
		if !slices.Contains(positions, -1) {
			u.weigh(i, pmf.BodyOf(branch), positions)
		}
	}
	return pmf.New(pmf.Select(pmf.Outcomes(prior), u.alive), u.result())
}

// Score returns prior after something was seen whose chance is in [0, 1].
func Score[A comparable](prior pmf.Dist[A], chance func(A) *big.Rat) pmf.Dist[A] {
	if isSmall(pmf.BodyOf(prior)) {
		return pmf.Score(prior, func(a A) (ways, outOf weights.Nat) {
			p := chance(a)
			terms := slices.Concat(p.Num().Bits(), p.Denom().Bits()) // the user may reuse p
			return terms[:len(p.Num().Bits())], terms[len(p.Num().Bits()):]
		})
	}
	u := newUpdate(pmf.BodyOf(prior), []int{1}, 1)
	for i, a := range pmf.Outcomes(prior) {
		if p := chance(a); p.Sign() > 0 {
			u.push(p.Num().Bits())
			u.endRow(i, p.Denom().Bits())
		}
	}
	return pmf.New(pmf.Select(pmf.Outcomes(prior), u.alive), u.result())
}
