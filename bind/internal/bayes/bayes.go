// Package bayes multiplies a prior by the likelihood of what was seen.
package bayes

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// isSmall reports whether one observation is quicker as a plain mixture, which needs
// no working space. Set by BenchmarkSmallObserve in package bind.
func isSmall(prior *pmf.Body) bool { return prior.Len() <= pmf.Few && len(prior.Total()) == 1 }

// Observe returns prior after independent draws from likelihood came out as seen, that
// many times over. The outcomes in seen have passed [pmf.CheckOutcome].
func Observe[A, B comparable, D ~pmf.Dist[B]](prior pmf.Dist[A], likelihood func(A) D, seen []B, times int) (pmf.Dist[A], error) {
	switch {
	case len(seen) == 0 || times == 0:
		return prior, nil
	case len(seen) == 1 && times == 1 && isSmall(pmf.BodyOf(prior)):
		return pmf.Score(prior, func(a A) (ways, outOf weights.Nat, err error) {
			branch := pmf.Dist[B](likelihood(a))
			b := pmf.BodyOf(branch)
			if b == nil {
				return nil, nil, b.CheckBranch(a)
			}
			if ways, outOf = b.Prob(pmf.Position(branch, seen[0])); len(ways) > 0 {
				ways, outOf = b.Evidence().Of(ways, outOf)
			}
			return ways, outOf, nil
		})
	}
	var tally pmf.Counter[B, int]
	for _, v := range seen {
		tally.Count(v)
	}
	u, positions := newUpdate(pmf.BodyOf(prior), tally.Counts, times), make([]int, len(tally.Outcomes))
	for _, a := range pmf.Outcomes(prior) {
		branch := pmf.Dist[B](likelihood(a))
		if pmf.BodyOf(branch) == nil {
			return pmf.Dist[A]{}, pmf.BodyOf(branch).CheckBranch(a)
		}
		for k, v := range tally.Outcomes {
			positions[k] = pmf.Position(branch, v)
		}
		u.weigh(pmf.BodyOf(branch), positions)
		if err := u.checkRows(); err != nil {
			return pmf.Dist[A]{}, err
		}
	}
	return posterior(prior, u)
}

// Score returns prior after something was seen whose chance is in [0, 1].
func Score[A comparable](prior pmf.Dist[A], chance func(A) *big.Rat) (pmf.Dist[A], error) {
	if isSmall(pmf.BodyOf(prior)) {
		return pmf.Score(prior, func(a A) (ways, outOf weights.Nat, _ error) {
			p := chance(a)
			terms := slices.Concat(p.Num().Bits(), p.Denom().Bits()) // the user may reuse p
			return terms[:len(p.Num().Bits())], terms[len(p.Num().Bits()):], nil
		})
	}
	u := newUpdate(pmf.BodyOf(prior), []int{1}, 1)
	for _, a := range pmf.Outcomes(prior) {
		u.score(chance(a))
	}
	return posterior(prior, u)
}

func posterior[A comparable](prior pmf.Dist[A], u *update) (pmf.Dist[A], error) {
	b, err := u.result()
	outcomes := pmf.Outcomes(prior)
	if len(u.alive) < len(outcomes) {
		outcomes = pmf.Select(outcomes, u.alive)
	}
	return pmf.New(outcomes, b), err
}
