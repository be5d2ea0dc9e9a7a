package infer

import (
	"cmp"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// hints returns orders of elimination that follow the way in which the model was
// written. Planning from the graph alone can lose its way in a long, regular one,
// such as a grid or several folds over the same parts.
func (q *question) hints() [][]int32 {
	hasParents := func(v *graph.Variable) bool { return len(v.Law.Given) > 0 }
	return [][]int32{q.asWritten((*graph.Variable).IsHidden), q.asWritten(hasParents)}
}

// asWritten returns the order of someone who multiplies the laws in turn, and sums each
// variable out after the last law that uses it. Laws take their turns in the order in which
// they were made, but one for which eager holds goes as soon as all that it is given have.
func (q *question) asWritten(eager func(*graph.Variable) bool) []int32 {
	order, turn, lastUse := graph.UpTo(len(q.vars)), make([]int32, len(q.vars)), make([]int32, len(q.vars))
	for v, variable := range q.vars {
		if !eager(variable) {
			turn[v] = int32(v)
		}
	}
	for _, l := range q.leaves[plan.Unit+1:] {
		halt.Check(q.ctx)
		own := l.own()
		for _, v := range l.scope {
			turn[own] = max(turn[own], turn[v])
		}
		for _, v := range l.scope {
			lastUse[v] = max(lastUse[v], turn[own])
		}
	}
	slices.SortStableFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(lastUse[a], lastUse[b]), cmp.Compare(turn[a], turn[b]))
	})
	return order
}
