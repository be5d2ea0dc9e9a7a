package policy

import (
	"slices"

	"github.com/odds/odds/bind/internal/markov"
)

// begin finds which states of a one-player game may rest and which rows are open, and
// picks a plan that stops. It fails if a state gains for ever by staying put.
func (y *solver) begin() (Verdict, int32) {
	r := y.reach
	y.mayRest = r.confine(r.rowsWhere(func(_, row int32) bool { return y.Gains.At(row) == nil }))

	// Staying put gains for ever, loses for ever, or is no better than resting.
	y.open = r.rowsWhere(func(s, row int32) bool { return !y.staysPut(s, row) })
	for row, open := range y.open {
		if !open && y.Gains.At(int32(row)).Sign() > 0 {
			return GainsForEver, r.owner[row]
		}
	}

	// Heading for an end, rather than resting, gives the states values to compare from the first round.
	stops := r.statesWhere(y.isEnd)
	r.attract(stops, y.open, y.pick)
	if !slices.Contains(stops, false) {
		return Solved, markov.None
	}
	y.canStop = r.surely(r.statesWhere(func(s int32) bool { return y.isEnd(s) || y.mayRest[s] }), y.open)
	copy(y.pick, slices.Repeat([]int32{rest}, len(y.pick)))
	stops = r.statesWhere(y.isEnd)
	r.attract(stops, y.open, y.pick)
	r.attract(r.statesWhere(func(s int32) bool { return stops[s] || y.mayRest[s] }), y.open, y.pick)
	y.openLosses()
	return Solved, markov.None
}

// openLosses lets the states that cannot stop play among themselves, and rest.
// Each of them loses without bound, unless it can gain so, and policy iteration
// then finds the cycle that does. No open row joins them to the other states.
func (y *solver) openLosses() {
	canStop := func(s int32) bool { return y.canStop[s] }
	y.open = y.reach.rowsWhere(func(s, row int32) bool {
		if canStop(s) {
			return y.open[row]
		}
		return !y.staysPut(s, row) && !slices.ContainsFunc(y.Edges.At(row), canStop)
	})
	y.mayRest = y.reach.statesWhere(func(s int32) bool { return y.mayRest[s] || !canStop(s) })
}
