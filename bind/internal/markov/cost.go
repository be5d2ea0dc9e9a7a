package markov

import (
	"context"
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A Bill is what the runs of a chain cost.
type Bill struct {
	Mean    *big.Rat // among the runs that are not rejected; nil if all are, or if Endless
	Trap    int32    // the first state on a cycle with no way out, or None
	Endless bool     // the step from some such state has a mean cost, and Trap is the first of those
}

// MeanCost runs g, in which every state can be reached, and adds up the cost of each
// step, where nil is 0. The run starts in state i with weight start[i].
func (g *Graph) MeanCost(ctx context.Context, start weights.Vec, cost func(from, to int32) *big.Rat) Bill {
	components, calc := g.Edges.Split(ctx), fraction.NewCalculator(ctx)
	var due fraction.Value // weights times costs
	trapped := g.trapped(ctx, components)
	for _, s := range trapped {
		targets, ws, _ := g.Step(s)
		for k, t := range targets {
			halt.Check(ctx)
			calc.AddRat(&due, ws.At(k), cost(s, t))
		}
		if due.Sign() != 0 {
			return Bill{Trap: s, Endless: true}
		}
	}

	costs := g.newAccrual(ctx, start, !g.laws.anyLeaks)
	pay := func(s int32, num, den *big.Int) {
		targets, ws, _ := g.Step(s)
		for k, t := range targets {
			halt.Check(ctx)
			calc.AddRat(&due, ws.At(k), cost(s, t))

			// Unless runs are lost, it does not matter in which target a cost is paid.
			if due.Sign() != 0 && (g.laws.anyLeaks || k == len(targets)-1) {
				weights.MulInts(&due.Num, &due.Num, num)
				costDen := due.Den
				due.Den = den
				due.Divide(costDen.Bits())
				costs.collect(t, weights.One, &due.Num, due.Den)
				due.Clear()
			}
		}
	}
	var kept fraction.Value
	for c := range components.Forward(ctx) {
		switch {
		case !g.IsEnd(c.Members[0]) && !g.isClosed(ctx, c):
			costs.through(c, pay)
		case g.laws.anyLeaks:
			costs.arrive(c)
			costs.runs.drain(c.Members, &kept)
		default:
			costs.runs.takeAll(c.Members)
		}
	}
	return Bill{Mean: costs.mean(&kept), Trap: firstOf(trapped)}
}
