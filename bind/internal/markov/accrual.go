package markov

import (
	"context"
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/weights"
)

// An accrual finds the mean total of what runs collect on their way, such as steps or costs.
//
// If every run counts, that is a sum over the visits to each state. If only some do,
// what is collected is fed into a second flow, which is lost wherever the runs are.
// What arrives of that is the total over the runs that count.
type accrual struct {
	runs    *flow
	carried *flow // nil if every run counts
	sum     fraction.Value
}

func (g *Graph) newAccrual(ctx context.Context, start weights.Vec, allCount bool) *accrual {
	a := &accrual{runs: g.newFlow(ctx, start)}
	if !allCount {
		a.carried = g.newFlow(ctx, weights.Vec{})
	}
	return a
}

// collect gives w·num/den to the runs in state s.
func (a *accrual) collect(s int32, w weights.Nat, num, den *big.Int) {
	if a.carried == nil {
		a.runs.calc.AddTimes(&a.sum, w, num, den)
	} else {
		a.carried.add(s, w, num, den)
	}
}

// through is [flow.through] for the runs and what they carry.
func (a *accrual) through(c sparse.Component, visit visitor) {
	a.runs.through(c, visit)
	if a.carried != nil {
		a.carried.through(c, nil)
	}
}

// arrive counts the runs that have come to c, which they never leave.
func (a *accrual) arrive(c sparse.Component) {
	if a.carried != nil {
		a.carried.drain(c.Members, &a.sum)
	}
}

// mean returns the mean over the runs that count, given their chance, or nil if
// there are none. It does not read the chance if every run counts.
func (a *accrual) mean(chance *fraction.Value) *big.Rat {
	if a.carried != nil {
		if chance.Sign() == 0 {
			return nil
		}
		weights.MulInts(&a.sum.Num, &a.sum.Num, chance.Den)
		a.sum.Divide(chance.Num.Bits())
	}
	return a.sum.Rat(a.runs.ctx)
}
