package markov

import (
	"context"
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// Let y[s] be the mean number of visits to state s, divided by the total of its row.
// Every visit comes from outside its component or from a step inside it, so
//
//	total[t]·y[t] = inflow[t] + Σ weight[s→t]·y[s]
//
// which is a linear system in integers, and y[s]·weight[s→t] flows on to each t
// outside.

// A flow holds the mass that has reached each state and not yet moved on.
type flow struct {
	*Graph
	ctx   context.Context
	calc  *fraction.Calculator
	at    []*fraction.Value // nil is none
	bytes int64             // in all of them
}

// newFlow puts start[i]/total in state i.
func (g *Graph) newFlow(ctx context.Context, start weights.Vec) *flow {
	f := &flow{Graph: g, ctx: ctx, calc: fraction.NewCalculator(ctx), at: make([]*fraction.Value, g.Len())}
	total := start.Sum().Int()
	for i := range start.Len() {
		f.add(int32(i), start.At(i), fraction.One, total)
	}
	return f
}

// add adds w·num/den to the mass in a state.
func (f *flow) add(state int32, w weights.Nat, num, den *big.Int) {
	halt.Check(f.ctx)
	mass := f.at[state]
	f.bytes -= mass.Bytes()
	if mass == nil {
		mass = new(fraction.Value)
	}
	f.calc.AddTimes(mass, w, num, den)
	f.at[state], f.bytes = mass, f.bytes+mass.Bytes()
	f.calc.Room.Check(f.bytes)
}

// take removes the mass in a state.
func (f *flow) take(state int32) *fraction.Value {
	halt.Check(f.ctx)
	mass := f.at[state]
	f.at[state], f.bytes = nil, f.bytes-mass.Bytes()
	f.calc.Trim(mass)
	return mass
}

// drain takes the mass in some states, and adds it to sum.
func (f *flow) drain(states []int32, sum *fraction.Value) {
	for _, s := range states {
		if mass := f.take(s); mass != nil {
			f.calc.Add(sum, &mass.Num, mass.Den)
		}
	}
}

// A visitor is told that y[state] is num/den. It may hold on to den, but not to num.
type visitor func(state int32, num, den *big.Int)

// through moves the mass in c, which is neither closed nor an end, to where it leaves c.
func (f *flow) through(c sparse.Component, visit visitor) {
	if len(c.Members) == 1 {
		s := c.Members[0]
		y := f.take(s)
		if y.Sign() == 0 {
			return // as in a flow of costs, before the first
		}
		y.Divide(f.Leaving(s, s))
		f.leave(c, s, &y.Num, y.Den, visit)
		return
	}
	masses := make([]*fraction.Value, len(c.Members))
	for i, s := range c.Members {
		masses[i] = f.take(s)
	}
	inflow := fraction.Gather(f.ctx, masses)
	y := f.System(f.ctx, c.Members, ownRow, c.Local).Transposed(f.ctx).Solve(f.ctx, inflow)
	for i, s := range c.Members {
		halt.Check(f.ctx)
		f.leave(c, s, &y.Nums[i], y.Den, visit)
	}
}

// ownRow returns the row of a state of a chain.
func ownRow(s int32) int32 { return s }

// leave passes on what flows from s, whose y is num/den, to states outside c.
func (f *flow) leave(c sparse.Component, s int32, num, den *big.Int, visit visitor) {
	if visit != nil {
		visit(s, num, den)
	}
	targets, ws, _ := f.Step(s)
	for k, t := range targets {
		if _, inside := c.Local(t); !inside {
			f.add(t, ws.At(k), num, den)
		}
	}
}

// Chances gives some states, ascending, the chances Nums[i]/Den.
type Chances struct {
	States []int32
	Nums   weights.Vec
	Den    *big.Int
}

// chances takes the mass that is left in the wanted states, and writes it over one denominator.
func (f *flow) chances(wanted func(state int32) bool) Chances {
	var states []int32
	var masses []*fraction.Value
	for s := range f.Len() {
		halt.Check(f.ctx)
		if f.at[s] != nil && wanted(s) {
			states, masses = append(states, s), append(masses, f.at[s])
			f.at[s] = nil
		}
	}
	nums, den := fraction.GatherCells(f.ctx, masses, f.calc.Room.CheckFor)
	return Chances{states, nums, den}
}
