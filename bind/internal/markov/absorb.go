package markov

import (
	"context"
	"math/big"
	"slices"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/weights"
)

// None stands for no state, or no row.
const None = -1

// An Absorption says how the runs of a chain turn out.
type Absorption struct {
	Ends      Chances  // the chance of stopping in each end
	MeanSteps *big.Rat // among the runs that stop; nil if none does
	Trap      int32    // the first state on a cycle with no way out, or None
}

// Absorb runs g, in which every state can be reached, until it stops. The run
// starts in state i with weight start[i].
func (g *Graph) Absorb(ctx context.Context, start weights.Vec) Absorption {
	components := g.Edges.Split(ctx)
	a := Absorption{Trap: firstOf(g.trapped(ctx, components))}
	steps := g.newAccrual(ctx, start, a.Trap == None && !g.laws.anyLeaks)
	count := func(s int32, num, den *big.Int) {
		_, _, total := g.Step(s)
		steps.collect(s, total, num, den)
	}
	for c := range components.Forward(ctx) {
		switch {
		case g.IsEnd(c.Members[0]):
			steps.arrive(c)
		case a.Trap == None || !g.isClosed(ctx, c):
			steps.through(c, count)
		}
	}
	a.Ends = steps.runs.chances(g.IsEnd)
	a.MeanSteps = steps.mean(&fraction.Value{Num: *a.Ends.Nums.Sum().Int(), Den: a.Ends.Den})
	return a
}

// trapped lists, in ascending order, the states on cycles with no way out.
func (g *Graph) trapped(ctx context.Context, components *sparse.Components) (states []int32) {
	for c := range components.Forward(ctx) {
		if g.isClosed(ctx, c) {
			states = append(states, c.Members...)
		}
	}
	slices.Sort(states)
	return states
}

func firstOf(states []int32) int32 {
	if len(states) == 0 {
		return None
	}
	return states[0]
}
