package policy

import (
	"slices"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A valuation holds what each state s is worth when it takes its pick:
//
//	total·values[s] = gain - total·toll.values[s] + Σ weight·values[target]
//
// The toll is another valuation, whose value in a state is paid for each step from it.
// A state that rests is worth resting[s]. Only a long-run average has a toll, or
// rests for anything but 0.
type valuation struct {
	gains   *markov.Gains // nil for none
	toll    *valuation    // nil for none
	resting map[int32]*fraction.Value

	values  []*fraction.Value // states may share one, so nothing writes to them
	rounded []float64         // the values as floats
	charged []int32           // the bytes that each state's value added
	bytes   int64             // in all, with those of the toll
}

var zero = new(fraction.Value)

func (g *Game) newValuation(gains *markov.Gains, toll *valuation) *valuation {
	n := g.states()
	v := &valuation{gains: gains, toll: toll, values: make([]*fraction.Value, n), rounded: make([]float64, n), charged: make([]int32, n)}
	if toll != nil {
		v.bytes = toll.bytes
	}
	return v
}

// set gives s the value v, in which nil is 0. bytes is the memory that v shares
// with no other state, and counts against the budget.
func (y *solver) set(s int32, v *fraction.Value, bytes int64) {
	if v.Sign() == 0 {
		v = zero
	}
	y.bytes += bytes - int64(y.charged[s])
	y.calc.Room.Check(y.bytes)
	y.values[s], y.rounded[s], y.charged[s] = v, v.Over(weights.One), int32(bytes)
}

// evaluate finds the values of the states of p, given those of the states that p leads to.
func (y *solver) evaluate(p *chain) {
	for part := range p.parts.Backward(y.ctx) {
		if i := part.Members[0]; len(part.Members) == 1 {
			y.evaluateAlone(p.Members[i], p.rows[i])
		} else {
			y.evaluateTogether(p.statesOf(part))
		}
	}
}

// evaluateAlone finds the value of a state that is on no cycle with others.
func (y *solver) evaluateAlone(s, row int32) {
	if row == rest {
		y.set(s, y.resting[s], 0)
		return
	}
	sum, over := y.worth(&y.sums[0], s, row)
	if sum != &y.sums[0] || sum.Sign() == 0 {
		y.set(s, sum, 0)
		return
	}
	sum.Divide(over)
	y.calc.Trim(sum)
	v := &fraction.Value{Den: sum.Den}
	v.Num.Set(&sum.Num)
	y.set(s, v, v.Bytes())
}

// evaluateTogether finds the values of states whose picks all lead to each other, as
// one linear system. local returns the index of a state among them, if it is one.
func (y *solver) evaluateTogether(states []int32, local func(int32) (int32, bool)) {
	for _, s := range states {
		y.set(s, zero, 0) // so that the right-hand sides hold only what is known
	}
	sums, known := make([]fraction.Value, len(states)), make([]*fraction.Value, len(states))
	for k, s := range states {
		known[k] = &sums[k]
		y.addUp(known[k], s, y.pick[s], s)
	}
	x := y.System(y.ctx, states, y.picked, local).Solve(y.ctx, fraction.Gather(y.ctx, known))
	y.calc.TrimAll(&x)
	for k, s := range states {
		halt.Check(y.ctx)
		sums[k] = fraction.Value{Num: x.Nums[k], Den: x.Den}
		y.set(s, &sums[k], sums[k].Bytes()/2) // the denominator is shared
	}
}

func (y *solver) picked(s int32) int32 { return y.pick[s] }

// repeats returns the target after which a row of s is simply taken again, so that
// its weight can come off the total. That is s. But in an Average, a row that leads only
// to s would be left with a total of 0, so it counts as one step, and has no such target.
func (g *Game) repeats(s, row int32) int32 {
	if g.Average && g.staysPut(s, row) {
		return markov.None
	}
	return s
}

// worth returns sum/over, the value of taking a row of s until the state changes.
// The sum is buf, unless the row earns nothing and all its targets share one value.
// Then it is that value, which saves both the arithmetic and a copy.
func (y *solver) worth(buf *fraction.Value, s, row int32) (sum *fraction.Value, over weights.Nat) {
	targets := y.Edges.At(row)
	first := y.values[targets[0]]
	differs := func(t int32) bool { return y.values[t] != first }
	if y.Discount == nil && y.toll == nil && y.gains.At(row) == nil && !slices.ContainsFunc(targets[1:], differs) {
		return first, weights.One
	}
	again := y.repeats(s, row)
	y.addUp(buf, s, row, again)
	return buf, y.Leaving(row, again)
}

// addUp sets sum to the right-hand side of the equation of [valuation], for a row
// of s, without the term of one target.
func (y *solver) addUp(sum *fraction.Value, s, row, without int32) {
	sum.Clear()
	targets, ws, total := y.Step(row)
	if y.toll != nil {
		toll := y.toll.values[s]
		y.calc.AddTimes(sum, total, &toll.Num, toll.Den)
		sum.Num.Neg(&sum.Num)
	}
	for k, t := range targets {
		halt.Check(y.ctx)
		if v := y.values[t]; t != without && v.Sign() != 0 {
			y.calc.AddTimes(sum, ws.At(k), &v.Num, v.Den)
		}
	}
	if gain := y.gains.At(row); gain != nil {
		y.calc.Add(sum, &gain.Num, gain.Den)
	}
}
