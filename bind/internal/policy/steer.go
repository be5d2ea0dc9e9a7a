package policy

import (
	"slices"

	"github.com/odds/odds/internal/halt"
)

// Picks that lead to a goal make an arborescence, a tree whose edges point to its root.
// steer is the algorithm of Chu, Liu and Edmonds for the cheapest one, with the order
// of a state's rows in place of their costs.
//
// Each state first tries its first row. A depth-first search follows the rows that have
// been tried, and merges the states on each cycle into a group. Only a group that
// none of those rows leaves makes one of its states try its next row.
//
// A group needs just one way out. So the tries are then read from the last to the
// first, and one is kept unless a state of its group has kept a later one. A state
// that goes back to any earlier row would close the group for which it kept this one.

// A try is a row that a group tried. The search numbers states as it finds them, and
// the group is those numbered from one number to the other.
type try struct{ row, from, to int32 }

// steer adds to goal every state from which rows can reach it, and gives it a pick that
// does. No state could take an earlier one of rows and, with the others' picks, still do so.
func (y *solver) steer(goal, rows []bool) {
	able := slices.Clone(goal)
	y.reach.attract(able, rows, nil)
	number := make([]int32, y.states()) // from 1; 0 for a state that has not been found
	var kept []int32                    // the numbers of the states that have kept a try, ascending
	for _, t := range slices.Backward(y.search(goal, able, rows, number)) {
		halt.Check(y.ctx)
		for len(kept) > 0 && kept[len(kept)-1] > t.to {
			pop(&kept)
		}
		if s := y.reach.owner[t.row]; len(kept) == 0 || kept[len(kept)-1] < t.from {
			y.pick[s], kept = t.row, append(kept, number[s])
		}
	}
	copy(goal, able)
}

// search tries rows until every able state, which is one that can reach goal by any
// of rows, can do so by those that were tried. It fills in number.
// It finds the groups as Gabow's path-based algorithm finds strong components.
func (y *solver) search(goal, able, rows []bool, number []int32) (tries []try) {
	type edge struct{ from, to int32 } // the number of a state, and another state
	found := int32(0)
	for _, root := range members(able) {
		done := found // the states with numbers up to this reach goal
		edges := []edge{{0, root}}
		groups := []int32{0} // where each group on the path begins
		var untried []int32  // the next row of each state on the path that has one
		for {
			halt.Check(y.ctx)
			from := groups[len(groups)-1]
			if len(edges) == 0 || edges[len(edges)-1].from < from {
				row := pop(&untried)
				s := y.reach.owner[row]
				if _, end := y.rows(s); row+1 < end {
					untried = append(untried, row+1)
				}
				if rows[row] {
					tries = append(tries, try{row, from, found})
					for _, t := range y.Edges.At(row) {
						edges = append(edges, edge{number[s], t})
					}
				}
				continue
			}
			t := pop(&edges).to
			if goal[t] || 0 < number[t] && number[t] <= done {
				break
			}
			if able[t] && number[t] == 0 {
				found++
				first, _ := y.rows(t)
				number[t], groups, untried = found, append(groups, found), append(untried, first)
			}
			for able[t] && groups[len(groups)-1] > number[t] {
				pop(&groups)
			}
		}
	}
	return tries
}

func pop[T any](stack *[]T) T {
	last := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return last
}
