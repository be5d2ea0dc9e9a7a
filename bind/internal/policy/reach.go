package policy

import (
	"context"
	"slices"

	"github.com/odds/odds/bind/internal/halt"
	"github.com/odds/odds/bind/internal/sparse"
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

// spread goes backwards from the states in queue. It offers join each row that
// leads to one of them, and adds the row's state to the queue if join accepts.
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

// confine returns the greatest set of states that open rows can stay in, and
// closes the rows that may leave it. A state in keep, which may be nil, needs no row.
func (r *reach) confine(open, keep []bool) (inside []bool) {
	left := make([]int32, r.states()) // open rows, and one more if kept
	outside := r.statesWhere(func(s int32) bool {
		for row, end := r.rows(s); row < end; row++ {
			if open[row] {
				left[s]++
			}
		}
		if keep != nil && keep[s] {
			left[s]++
		}
		return left[s] == 0
	})
	r.spread(members(outside), func(s, row int32) bool {
		if !open[row] {
			return false
		}
		open[row] = false
		left[s]--
		return left[s] == 0
	})
	return r.statesWhere(func(s int32) bool { return left[s] > 0 })
}

// closeExits closes the rows that may leave their state's strongly connected
// component under the open rows, and reports whether there were any.
func (r *reach) closeExits(open []bool) (closedAny bool) {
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
	for c := range edges.Split(r.ctx).Backward(r.ctx) {
		for _, s := range c.Members {
			for row, end := r.rows(s); row < end; row++ {
				if open[row] && !c.Holds(r.Edges.At(row)) {
					open[row], closedAny = false, true
				}
			}
		}
	}
	return closedAny
}

// surely returns the states from which open rows reach goal with chance 1, and
// closes every row that risks anything else.
func (r *reach) surely(goal, open []bool) []bool {
	for {
		reached := slices.Clone(goal)
		r.attract(reached, open, nil)
		if !slices.Contains(reached, false) {
			return reached
		}
		copy(open, r.rowsWhere(func(s, row int32) bool { return open[row] && reached[s] }))
		wasOpen := slices.Clone(open)
		r.confine(open, goal)
		if slices.Equal(open, wasOpen) {
			return reached
		}
	}
}
