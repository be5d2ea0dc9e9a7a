package bind

import (
	"math/big"

	"github.com/odds/odds/bind/internal/bayes"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
)

// Observe applies Bayes' rule: it returns prior after independent draws from
// likelihood came out as seen. The chance of that goes into the evidence, and
// if it is 0 the result is [discrete.Impossible].
//
// Each observation multiplies the weight of a by likelihood(a)'s evidence ×
// Prob(seen). Observe calls likelihood once for each outcome, and takes one
// power for each distinct observation however often it was seen.
func Observe[A, B comparable](prior discrete.Discrete[A], likelihood func(A) discrete.Discrete[B], seen ...B) discrete.Discrete[A] {
	defer halt.Panic("bind.Observe")
	halt.On(pmf.CheckOutcomes(seen))
	return update(prior, likelihood, seen, 1)
}

// ObserveN is [Observe] for one observation made a number of times.
func ObserveN[A, B comparable](prior discrete.Discrete[A], likelihood func(A) discrete.Discrete[B], seen B, times int) discrete.Discrete[A] {
	defer halt.Panic("bind.ObserveN")
	halt.On(fault.Count("times", times))
	halt.On(pmf.CheckOutcome(seen))
	return update(prior, likelihood, []B{seen}, times)
}

// Posterior is [Observe] for data: it returns a fresh distribution with
// evidence 1, and an error in place of a panic. If no outcome of prior could
// have given what was seen, the error is [discrete.ErrEmpty]. A panic in
// likelihood passes through.
func Posterior[A, B comparable](prior discrete.Discrete[A], likelihood func(A) discrete.Discrete[B], seen ...B) (d discrete.Discrete[A], err error) {
	defer halt.Return("bind.Posterior", &err)
	halt.On(pmf.BodyOf(prior).CheckPossible("prior"))
	halt.On(pmf.CheckOutcomes(seen))
	posterior := update(prior, likelihood, seen, 1)
	if posterior.Len() == 0 {
		var distinct pmf.Index[B]
		distinct.AppendSlots(nil, seen)
		halt.With(discrete.ErrEmpty, "no outcome of the prior can give what was seen: %s", text.Brief(distinct.Outcomes))
	}
	return posterior.Normalize(), nil
}

// Score multiplies the weight of each outcome a by chance(a), as if something
// had been seen that happens with that chance. It panics with
// [discrete.ErrInvalid] unless every chance is in [0, 1].
func Score[A comparable](prior discrete.Discrete[A], chance func(A) *big.Rat) discrete.Discrete[A] {
	defer halt.Panic("bind.Score")
	halt.Need("chance", chance != nil)
	halt.On(pmf.BodyOf(prior).Check("prior"))
	return bayes.Score(prior, func(a A) *big.Rat {
		p := chance(a)
		if !pmf.IsChance(p) {
			halt.On(pmf.CheckScore("chance("+text.Brief(a)+")", p))
		}
		return p
	})
}

func update[A, B comparable](prior discrete.Discrete[A], likelihood func(A) discrete.Discrete[B], seen []B, times int) discrete.Discrete[A] {
	halt.On(pmf.BodyOf(prior).Check("prior"))
	halt.Need("likelihood", likelihood != nil)
	return bayes.Observe(prior, func(a A) pmf.Dist[B] {
		branch := likelihood(a)
		if branch.IsZero() {
			pmf.BodyOf(branch).CheckBranch(fault.Inner, a)
		}
		return branch
	}, seen, times)
}
