package policy

import (
	"slices"

	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
)

// breakTies picks the first tight row of each state, unless that would stall where
// another ends. Play begins in the states below starts. If it ought to end and may
// not, the witness is a state that it may reach and then return to for ever.
func (y *solver) breakTies(starts int32) (witness int32) {
	r := y.reach
	moving := r.rowsWhere(func(s, row int32) bool { return y.tight[row] && !y.staysPut(s, row) })
	finished := r.statesWhere(func(s int32) bool { return y.isEnd(s) || !y.canStop[s] })
	ends := slices.Clone(finished)
	y.pickFirst(ends, moving)
	if !slices.Contains(ends, false) {
		return markov.None
	}

	// A state that can be sure to end takes no row that risks otherwise.
	safe := slices.Clone(moving)
	sure := r.surely(finished, safe)
	moving = r.rowsWhere(func(s, row int32) bool { return safe[row] || moving[row] && !sure[s] })
	y.pickFirst(finished, moving)
	y.steer(finished, moving)

	// The others never end by best play.
	if y.needNotEnd() {
		y.pickFirst(finished, y.tight)
		return markov.None
	}
	y.pickIdling(finished)
	if !slices.Contains(sure[:starts], false) {
		return markov.None
	}

	// With the states in their own order, the closed classes that a start can reach come first.
	inOrder := (&sparse.Rows{Ends: make([]int32, y.states())}).Split(y.ctx).All()
	p := y.follow(inOrder, true)
	return p.home(p.closed[0])
}

// pickFirst gives each state outside goal its first row that is in rows, and then adds
// to goal those whose picks can reach it.
func (y *solver) pickFirst(goal, rows []bool) {
	for s := range y.states() {
		halt.Check(y.ctx)
		if !goal[s] {
			y.pick[s] = y.reach.first(s, rows)
		}
	}
	y.reach.attract(goal, y.pickedRows(), nil)
}

func (y *solver) pickedRows() []bool {
	return y.reach.rowsWhere(func(s, row int32) bool { return y.pick[s] == row })
}

// pickIdling gives the states outside settled, which never end, picks that earn
// their values. Those must lead to states that are worth 0 and idle.
func (y *solver) pickIdling(settled []bool) {
	r := y.reach
	tight := r.rowsWhere(func(s, row int32) bool {
		return !settled[s] && (y.tight[row] || y.staysPut(s, row) && y.Gains.At(row) == nil)
	})
	idle := r.rowsWhere(func(s, row int32) bool { return tight[row] && y.Gains.At(row) == nil && y.values[s].Sign() == 0 })
	y.pickFirst(settled, tight)
	idleAlready := r.confine(r.rowsWhere(func(s, row int32) bool { return idle[row] && y.pick[s] == row }))
	r.attract(idleAlready, y.pickedRows(), nil)
	canIdle := r.confine(idle)
	for s := range y.states() {
		halt.Check(y.ctx)
		if canIdle[s] && !idleAlready[s] {
			y.pick[s] = r.first(s, idle)
		}
		settled[s] = settled[s] || canIdle[s] || idleAlready[s]
	}
	y.steer(settled, tight)
}
