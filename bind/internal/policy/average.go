package policy

import (
	"math/big"
	"slices"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// The long-run mean of a step takes Howard's policy iteration for several closed
// classes. With P the chain of the picks and r its mean gains, it solves
//
//	mean = P·mean
//	bias = r - mean + P·bias
//	next =   - bias + P·next
//
// A closed class is a cycle of picks with no way out, and its home is one of its states:
// see [solver.follow]. The bias is what a state earns on the way, over and above its mean.
// Each equation is a [valuation] whose toll is the one before, and decides among the rows
// that tie there.
//
// The first two give the best mean. But they may hold for more than one bias, and then
// which rows are tight would depend on the first plan, and so on the floats. The third,
// which is Veinott's, leads to the greatest bias, and there is only one of those.

// averageLeak is the chance of stopping after each step, in the floats that guess the
// first plan. A smaller one would hide more of the bias in the rounding of mean/averageLeak.
const averageLeak = 1e-9

// solveAverage leaves the best means as the values. Any plan of tight rows earns them.
func (y *solver) solveAverage(all sparse.Component) {
	y.round(averageLeak)
	y.guess(all)
	y.round(0)
	for switched := true; switched; {
		means := y.newValuation(nil, nil)
		y.valuation = means
		switched = y.improveAverage(y.follow(all, true))
		y.valuation, y.open = means, slices.Repeat([]bool{true}, len(y.open))
	}
}

// improveAverage takes the three equations in turn, until one changes a pick of p.
func (y *solver) improveAverage(p *chain) (switched bool) {
	y.resting = y.meansOf(p, +1, func(s int32) (weights.Nat, *fraction.Value) { return weights.One, y.Gains.At(y.pick[s]) })

	// In a unichain, where every run settles in the same class, all states have its mean.
	unichain := len(p.closed) == 1 && !slices.Contains(y.pick, rest)
	if unichain {
		mean := y.resting[p.home(p.closed[0])]
		for s := range y.states() {
			halt.Check(y.ctx)
			y.set(s, mean, 0)
		}
	} else {
		y.evaluate(p)
		if y.improveAmongTies(p) {
			return true
		}
	}

	// The bias is found first with 0 at each home. It ought to average 0 over each
	// class, but one class can do without that until it is to serve as a toll.
	y.valuation = y.newValuation(y.Gains, y.valuation)
	y.evaluate(p)
	if !unichain {
		y.centre(p)
	}
	if y.improveAmongTies(p) {
		return true
	}
	if unichain {
		home := p.home(p.closed[0])
		avoidsHome := y.reach.rowsWhere(func(s, row int32) bool { return y.tight[row] && s != home })
		if !slices.Contains(y.reach.confine(avoidsHome), true) {
			return false // every plan of tight rows comes home, so no other bias would do
		}
		y.centre(p)
	}

	y.valuation = y.newValuation(nil, y.valuation)
	y.evaluate(p)
	switched = y.improveSide(p.Component, player)
	copy(y.tight, y.open)
	return switched
}

// improveAmongTies improves p, and leaves open only the rows that are tight.
func (y *solver) improveAmongTies(p *chain) (switched bool) {
	switched = y.improveSide(p.Component, player)
	copy(y.open, y.tight)
	return switched
}

// centre shifts the values, which are 0 at each home, to a mean of 0 in each class.
func (y *solver) centre(p *chain) {
	y.resting = y.meansOf(p, -1, func(s int32) (weights.Nat, *fraction.Value) {
		_, _, total := y.Step(y.pick[s])
		return total, y.values[s]
	})
	if len(y.resting) > 0 {
		y.evaluate(p)
	}
}

// meansOf returns, by home, sign times the long-run mean of a quantity in each closed class
// where that is not 0. Like a gain, w·v is the quantity in s times the total of its pick.
func (y *solver) meansOf(p *chain, sign int64, quantity func(s int32) (w weights.Nat, v *fraction.Value)) map[int32]*fraction.Value {
	means := map[int32]*fraction.Value{}
	for _, class := range p.closed {
		states, local := p.statesOf(class)
		visits := y.RoundTrip(y.ctx, states, y.picked, local)
		var sum fraction.Value
		for i, s := range states {
			halt.Check(y.ctx)
			if w, v := quantity(s); v.Sign() != 0 {
				y.calc.AddTimes(&sum, weights.Mul(visits.Nums[i].Bits(), w), &v.Num, v.Den)
			}
		}
		sum.Divide(visits.Den.Bits())
		if mean := sum.Rat(y.ctx); mean.Sign() != 0 {
			means[p.home(class)] = &fraction.Value{Num: *new(big.Int).Mul(mean.Num(), big.NewInt(sign)), Den: mean.Denom()}
		}
	}
	return means
}
