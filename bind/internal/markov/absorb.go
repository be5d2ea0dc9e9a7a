package markov

import (
	"context"
	"math/big"
	"slices"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// An accrual finds the mean total of what runs collect on their way: steps, or costs.
//
// If every run counts, that is a sum over the visits to each state. If some are lost,
// by being rejected or never ending, what is collected in a state is put into a second
// flow there. That takes the same steps as the runs, and so loses what the lost runs
// collected. What arrives of it is the total over the runs that count.
type accrual struct {
	*flow      // of the runs
	components *sparse.Components
	trapped    []bool // the states on cycles with no way out
	carried    *flow  // nil if every run counts
	sum        fraction.Value
}

// newAccrual begins a run of g, in which every state can be reached, in state i with weight start[i].
func (g *Graph) newAccrual(ctx context.Context, start weights.Vec) *accrual {
	a := &accrual{flow: g.newFlow(ctx, start), components: g.Edges.Split(ctx), trapped: make([]bool, g.Len())}
	for c := range a.components.Forward(ctx) {
		closed := g.isClosed(ctx, c)
		for _, s := range c.Members {
			a.trapped[s] = closed
		}
	}
	return a
}

// trap returns the first trapped state, or None.
func (a *accrual) trap() int32 {
	return int32(slices.Index(a.trapped, true))
}

// Absorb returns the chance that a run of g stops in each end, and the mean number of
// steps among the runs that stop, or nil if none does. trap is the first state on a cycle
// with no way out, or None. The run starts in state i with weight start[i].
func (g *Graph) Absorb(ctx context.Context, start weights.Vec) (ends Chances, meanSteps *big.Rat, trap int32) {
	a := g.newAccrual(ctx, start)
	count := func(s int32, num, den *big.Int) {
		_, _, total := g.Step(s)
		a.collect(s, total, num, den)
	}
	a.walk(a.trap() != None || g.laws.anyLeaks, count, func(c sparse.Component) bool { return g.IsEnd(c.Members[0]) })
	ends = a.chances(g.IsEnd)
	return ends, a.mean(&fraction.Value{Num: *ends.Nums.Sum().Int(), Den: ends.Den}), a.trap()
}

// MeanCost is [Graph.Absorb] for the total cost of the runs that are not rejected. A nil
// cost is 0. If the step from some state on a cycle with no way out has a mean cost,
// trap is the first such state, and mean is nil.
func (g *Graph) MeanCost(ctx context.Context, start weights.Vec, cost func(from, to int32) *big.Rat) (mean *big.Rat, trap int32) {
	a := g.newAccrual(ctx, start)
	var due, kept fraction.Value // weights times costs; the chance of not being rejected
	pay := func(s int32, num, den *big.Int) {
		targets, ws, _ := g.Step(s)
		for k, t := range targets {
			halt.Check(ctx)
			a.calc.AddRat(&due, ws.At(k), cost(s, t))

			// If every run counts, it does not matter in which target a cost is paid.
			if due.Sign() != 0 && (a.carried != nil || k == len(targets)-1) {
				a.collect(t, num.Bits(), &due.Num, fraction.Product(den, due.Den))
				due.Clear()
			}
		}
	}
	for s := range g.Len() {
		if a.trapped[s] {
			pay(s, fraction.One, fraction.One)
		}
		if a.sum.Sign() != 0 {
			return nil, s
		}
	}
	a.walk(g.laws.anyLeaks, pay, func(c sparse.Component) bool {
		if a.carried == nil {
			kept.Clear() // it will not be read, and many ends would make it long
		}
		a.drain(c.Members, &kept)
		return true
	})
	return a.mean(&kept), a.trap()
}

// collect records that the runs in state s have collected w·num/den in all.
func (a *accrual) collect(s int32, w weights.Nat, num, den *big.Int) {
	if a.carried == nil {
		a.calc.AddTimes(&a.sum, w, num, den)
	} else {
		a.carried.add(s, w, num, den)
	}
}

// walk moves the runs on until they stay in an end or a closed component. It tells
// arrive of each of those, which reports whether the runs there count.
func (a *accrual) walk(someAreLost bool, visit visitor, arrive func(sparse.Component) bool) {
	if someAreLost {
		a.carried = a.newFlow(a.ctx, weights.Vec{})
	}
	for c := range a.components.Forward(a.ctx) {
		if !a.IsEnd(c.Members[0]) && !a.trapped[c.Members[0]] {
			a.through(c, visit)
			if someAreLost {
				a.carried.through(c, nil)
			}
		} else if counts := arrive(c); counts && someAreLost {
			a.carried.drain(c.Members, &a.sum)
		}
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
	return a.sum.Rat(a.ctx)
}
