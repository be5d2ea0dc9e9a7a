package bind

import (
	"fmt"
	"math/big"

	"github.com/odds/odds/bind/internal/bayes"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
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
	const op fault.Op = "bind.Observe"
	op.Check(pmf.CheckOutcomes(seen))
	posterior, err := update(prior, likelihood, seen, 1)
	op.Check(err)
	return posterior
}

// ObserveN is [Observe] for one observation made a number of times.
func ObserveN[A, B comparable](prior discrete.Discrete[A], likelihood func(A) discrete.Discrete[B], seen B, times int) discrete.Discrete[A] {
	const op fault.Op = "bind.ObserveN"
	op.Check(fault.Count("times", times))
	op.Check(pmf.CheckOutcome(seen))
	posterior, err := update(prior, likelihood, []B{seen}, times)
	op.Check(err)
	return posterior
}

// Posterior is [Observe] for data: it returns a fresh distribution with
// evidence 1, and an error in place of a panic. If no outcome of prior could
// have given what was seen, the error is [discrete.ErrEmpty].
func Posterior[A, B comparable](prior discrete.Discrete[A], likelihood func(A) discrete.Discrete[B], seen ...B) (discrete.Discrete[A], error) {
	const op fault.Op = "bind.Posterior"
	var none discrete.Discrete[A]
	if err := pmf.BodyOf(prior).CheckPossible("prior"); err != nil {
		return none, op.Wrap(err)
	}
	if err := pmf.CheckOutcomes(seen); err != nil {
		return none, op.Wrap(err)
	}
	posterior, err := update(prior, likelihood, seen, 1)
	if err != nil {
		return none, op.Wrap(err)
	}
	if posterior.Len() > 0 {
		return posterior.Normalize(), nil
	}
	var distinct pmf.Index[B]
	distinct.AppendSlots(nil, seen)
	return none, op.New(discrete.ErrEmpty, "no outcome of the prior can give what was seen: %s", text.Brief(distinct.Outcomes))
}

// Score multiplies the weight of each outcome a by chance(a), as if something
// had been seen that happens with that chance. It panics with
// [discrete.ErrInvalid] unless every chance is in [0, 1].
func Score[A comparable](prior discrete.Discrete[A], chance func(A) *big.Rat) discrete.Discrete[A] {
	const op fault.Op = "bind.Score"
	op.Need("chance", chance != nil)
	op.Check(pmf.BodyOf(prior).Check("prior"))
	posterior, err := bayes.Score(prior, func(a A) *big.Rat {
		p := chance(a)
		if !pmf.IsChance(p) {
			op.Check(checkScore("chance("+text.Brief(a)+")", p))
		}
		return p
	})
	op.Check(err)
	return posterior
}

// checkScore is ErrInvalid unless p, which the message calls what, is in [0, 1].
func checkScore(what string, p *big.Rat) error {
	err := pmf.CheckChance(what, p)
	if err != nil && p != nil && p.Sign() > 0 {
		return fmt.Errorf("%w; if it is a density, rescale it: divide every score by one constant that none exceeds, "+
			"which changes the evidence and no probability", err)
	}
	return err
}

func update[A, B comparable](prior discrete.Discrete[A], likelihood func(A) discrete.Discrete[B], seen []B, times int) (none discrete.Discrete[A], err error) {
	if err := pmf.BodyOf(prior).Check("prior"); err != nil {
		return none, err
	}
	if likelihood == nil {
		return none, fault.Nil("likelihood")
	}
	return bayes.Observe(prior, likelihood, seen, times)
}
