package markov

import (
	"context"
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// Stationary returns the long-run share of time in each state of g, which has
// no ends and no leaks. The run starts in state i with weight start[i].
func (g *Graph) Stationary(ctx context.Context, start weights.Vec) Chances {
	runs := g.newFlow(ctx, start)
	for c := range g.Edges.Split(ctx).Forward(ctx) {
		switch {
		case !g.isClosed(ctx, c):
			runs.through(c, nil)
		case len(c.Members) > 1:
			runs.settle(c)
		}
	}
	return runs.chances(func(int32) bool { return true })
}

// settle spreads the mass in a closed component over its members, by their shares of time.
func (f *flow) settle(c sparse.Component) {
	var arrived fraction.Value
	f.drain(c.Members, &arrived)
	caught := arrived.Rat(f.ctx)
	y := f.RoundTrip(f.ctx, c.Members, ownRow, c.Local)
	den := weights.MulInts(new(big.Int), y.Den, caught.Denom())
	f.bytes += int64(len(c.Members)) * int64(den.BitLen()) / 8 // they share den, and no numerator is longer
	f.calc.Room.Check(f.bytes)
	for i, s := range c.Members {
		halt.Check(f.ctx)
		_, _, total := f.Step(s)
		f.at[s] = &fraction.Value{Den: den}
		weights.MulInts(&f.at[s].Num, &y.Nums[i], new(big.Int).SetBits(weights.Mul(total, caught.Num().Bits())))
		y.Nums[i] = big.Int{}
	}
}

// RoundTrip solves a closed class: states that all lead to each other, and nowhere
// else. Its other arguments are those of [Graph.System]. In the long run, state i has
// the share Nums[i]·total/Den of the time, where total is that of its row.
//
// That is its share of the visits on a round trip from any one state, which cutting
// the edges into that state turns into a run that stops.
func (g *Graph) RoundTrip(ctx context.Context, states []int32, rowOf func(int32) int32, local func(int32) (int32, bool)) fraction.Vector {
	home := len(states) - 1
	y := make([]big.Int, len(states))
	y[home].SetInt64(1)
	if len(states) > 1 {
		y = g.System(ctx, states, rowOf, func(s int32) (int32, bool) {
			i, _ := local(s)
			return i, int(i) != home
		}).Transposed(ctx).Solve(ctx, fraction.Vector{Nums: y, Den: fraction.One}).Nums
	}
	den := new(big.Int)
	var time, view big.Int
	for i, s := range states {
		halt.Check(ctx)
		_, _, total := g.Step(rowOf(s))
		den.Add(den, weights.MulInts(&time, &y[i], total.View(&view)))
	}
	return fraction.Vector{Nums: y, Den: den}
}
