package bind

import (
	"context"
	"fmt"
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/bind/internal/policy"
	"github.com/odds/odds/bind/internal/states"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
)

// A Plan is a best way to play a [Game], from every state that can be reached.
// It is safe to share between goroutines.
type Plan[S, A comparable] struct {
	// Value is the mean total reward from start, or with Average that of a step.
	Value *big.Rat

	states   states.Index[S]
	actions  states.List[A] // of each row
	solution *policy.Solution
	negated  bool // the solution is for the opposite rewards
	average  bool
}

// At returns the action that whoever moves in s should take, and the value of the
// game from there.
//
// ok is false at an end, where value is 0, and wherever value is nil: in a state
// that no play can reach, or one that cannot avoid an endless loss.
func (p *Plan[S, A]) At(s S) (action A, value *big.Rat, ok bool) {
	if p == nil || p.solution == nil {
		fault.Op("bind.Plan.At").Check(fault.New(discrete.ErrInvalid, "the plan is nil or zero; use one from Maximize or Minimize"))
	}
	if pmf.CheckOutcome(s) != nil {
		return action, nil, false
	}
	i, found := p.states.Find(s)
	if !found || p.solution.Values[i] == nil {
		return action, nil, false
	}
	value = p.signed(p.solution.Values[i].Rat(context.Background()))
	row := p.solution.Rows[i]
	if row == markov.None {
		return action, value, false
	}
	return p.actions.At(row), value, true
}

// String returns the plan's value and how many states it covers.
func (p *Plan[S, A]) String() string {
	if p == nil || p.Value == nil {
		return "no plan"
	}
	worth := fraction.Decimal(p.Value)
	if p.average {
		worth += " a step"
	}
	return fmt.Sprintf("a plan worth %s, over %d states", worth, p.states.Len())
}

func (p *Plan[S, A]) signed(value *big.Rat) *big.Rat {
	if p.negated {
		value.Neg(value)
	}
	return value
}
