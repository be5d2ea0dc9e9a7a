package policy

import (
	"context"
	"slices"

	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
)

// A reach answers the questions about a game that need no arithmetic, by searching
// its graph backwards. Sets of states and of rows are slices of bools. To close a row
// is to take it out of the set that is called open.
type reach struct {
	*Game
	ctx   context.Context
	owner []int32     // the state of each row
	into  sparse.Rows // the rows that lead to each state
}

func newReach(ctx context.Context, g *Game) *reach {
	r := &reach{g, ctx, make([]int32, g.Graph.Len()), g.Edges.Transposed(ctx, g.states(), nil)}
	for s := range g.states() {
		halt.Check(ctx)
		for row, end := g.rows(s); row < end; row++ {
			r.owner[row] = s
		}
	}
	return r
}

// set returns which numbers below n are in.
func (r *reach) set(n int32, in func(int32) bool) []bool {
	set := make([]bool, n)
	for i := range n {
		halt.Check(r.ctx)
		set[i] = in(i)
	}
	return set
}

func (r *reach) statesWhere(in func(s int32) bool) []bool { return r.set(r.states(), in) }

func (r *reach) rowsWhere(in func(s, row int32) bool) []bool {
	return r.set(r.Graph.Len(), func(row int32) bool { return in(r.owner[row], row) })
}

// members lists a set, with room for all that it could hold.
func members(set []bool) []int32 {
	list := make([]int32, 0, len(set))
	for i, in := range set {
		if in {
			list = append(list, int32(i))
		}
	}
	return list
}

// first returns the first row of s that is in rows, or rest.
func (r *reach) first(s int32, rows []bool) int32 {
	from, end := r.rows(s)
	if i := slices.Index(rows[from:end], true); i >= 0 {
		return from + int32(i)
	}
	return rest
}

// spread searches backwards from the states in queue. It calls join with each row that
// leads to one of them, and that row's state, which joins the queue if join returns true.
func (r *reach) spread(queue []int32, join func(s, row int32) bool) {
	for i := 0; i < len(queue); i++ {
		for _, row := range r.into.At(queue[i]) {
			halt.Check(r.ctx)
			joined := join(r.owner[row], row)
			if joined {
				queue = append(queue, r.owner[row])
			}
		}
	}
}

// attract adds to goal the states from which open rows can reach it, its attractor. Unless pick
// is nil, each of them picks a row that has a chance of getting nearer.
func (r *reach) attract(goal, open []bool, pick []int32) {
	r.spread(members(goal), func(s, row int32) bool {
		if goal[s] || !open[row] {
			return false
		}
		if pick != nil {
			pick[s] = row
		}
		goal[s] = true
		return true
	})
}

// confine returns the greatest set of states in which play can stay for ever by open
// rows, and closes the rows that may leave it.
func (r *reach) confine(open []bool) (inside []bool) {
	left := make([]int32, r.states()) // open rows
	for _, row := range members(open) {
		left[r.owner[row]]++
	}
	r.spread(members(r.statesWhere(func(s int32) bool { return left[s] == 0 })), func(s, row int32) bool {
		if !open[row] {
			return false
		}
		open[row] = false
		left[s]--
		return left[s] == 0
	})
	return r.statesWhere(func(s int32) bool { return left[s] > 0 })
}

// exits lists the open rows that may leave their state's strongly connected
// component under the open rows.
func (r *reach) exits(open []bool) []int32 {
	var edges sparse.Rows
	for s := range r.states() {
		halt.Check(r.ctx)
		for row, end := r.rows(s); row < end; row++ {
			if open[row] {
				edges.Add(r.Edges.At(row)...)
			}
		}
		edges.EndRow()
	}
	components := edges.Split(r.ctx)
	return members(r.rowsWhere(func(s, row int32) bool { return open[row] && !components.Of(s).Holds(r.Edges.At(row)) }))
}

// surely returns the states from which open rows reach goal with chance 1, and
// closes every row that risks anything else.
func (r *reach) surely(goal, open []bool) []bool {
	for {
		reached := slices.Clone(goal)
		r.attract(reached, open, nil)
		isLost := func(t int32) bool { return !reached[t] }
		risky := members(r.rowsWhere(func(_, row int32) bool { return open[row] && slices.ContainsFunc(r.Edges.At(row), isLost) }))
		if len(risky) == 0 {
			return reached
		}
		r.seal(open, goal, risky)
	}
}

// smallTrap is the most states that [reach.seal] looks at, for each row that it closes.
const smallTrap = 32

// seal closes some rows. That may leave their states in traps: sets of states, none of them
// in goal, that no open row leaves. It goes on to close the rows that enter a small one.
// Otherwise a line of such traps would cost its caller a search of the game for each.
func (r *reach) seal(open, goal []bool, rows []int32) {
	sealed := slices.Clone(goal) // or in a trap that has been sealed
	var trap []int32
	for len(rows) > 0 {
		halt.Check(r.ctx)
		row := pop(&rows)
		open[row], trap = false, append(trap[:0], r.owner[row])
		for i := 0; i < len(trap) && len(trap) <= smallTrap; i++ {
			for next, end := r.rows(trap[i]); next < end && len(trap) <= smallTrap; next++ {
				for _, t := range r.Edges.At(next) {
					if !open[next] || len(trap) > smallTrap {
						break
					}
					if !slices.Contains(trap, t) {
						trap = append(trap, t)
					}
				}
			}
		}
		if len(trap) > smallTrap || slices.ContainsFunc(trap, func(t int32) bool { return sealed[t] }) {
			continue
		}
		for _, t := range trap {
			sealed[t] = true
			for _, entry := range r.into.At(t) {
				if open[entry] && !slices.Contains(trap, r.owner[entry]) {
					open[entry], rows = false, append(rows, entry)
				}
			}
		}
	}
}
