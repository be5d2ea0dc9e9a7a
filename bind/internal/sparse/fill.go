package sparse

import (
	"context"
	"math"
	"slices"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/halt"
)

// A Fill is an order of pivots for Gaussian elimination, with the entries that the LU
// factors will have. A node is a row and the column of the same number. The place of a node
// is its index in the order. Lower and Upper have a row for each place, and hold places.
type Fill struct {
	Order []int32 // the node in each place
	Place []int32 // the place of each node
	Lower Rows    // the earlier pivots that change each row, ascending
	Upper Rows    // the later ones that it is left with
}

// An Elimination tracks which entries a matrix has as its pivots are taken. The zero
// Elimination is ready, and one that is used again keeps its memory.
type Elimination struct {
	ctx           context.Context
	rows, users   [][]int32 // the users of a node have it in their rows; settled ones may still be listed
	used          []int32   // how many users each node has left
	settled       []bool    // it has been a pivot or is a hub, so its row is no longer tracked
	hubs          []int32
	seen          []int // for each node, the count of merges when it was last met in a row
	merges        int
	entries, most int64 // of the factors: so far, and the limit
	order         []int32
	right, below  Rows // the nodes in the row, and in the column, of each pivot
}

// Fill finds an order that keeps the factors of a matrix sparse, given the
// entries off its diagonal. It halts with ErrTooLarge if they fill in too far.
// The result is good until the next call.
//
// It takes the pivots that change the fewest entries first, as Markowitz did,
// until what is left is nearly dense. A hub is a node with a very long row, such as
// the square to which every failure returns. It would be scanned at each pivot, so
// it counts as dense from the start.
func (e *Elimination) Fill(ctx context.Context, r *Rows) Fill {
	e.begin(ctx, r)
	n := int(r.Len())
	hubLength := 16 + int(4*math.Sqrt(float64(n))) + 8*len(r.Items)/n
	waiting := make([]int32, 0, n)
	for node := range r.Len() {
		if len(r.At(node)) > hubLength {
			e.hubs, e.settled[node] = append(e.hubs, node), true
		} else {
			waiting = append(waiting, node)
		}
	}
	for changes := int64(1); len(waiting) > 0 && changes < int64(len(waiting))*int64(len(waiting))/4; changes += 1 + changes/4 {
		waiting = slices.DeleteFunc(waiting, func(node int32) bool {
			halt.Check(ctx)
			cheap := int64(len(e.rows[node]))*int64(e.used[node]) <= changes
			if cheap {
				e.pivot(node)
			}
			return cheap
		})
	}
	dense := append(waiting, e.hubs...)
	e.count(int64(len(dense)) * int64(len(dense)))
	for i, node := range dense {
		e.record(node, dense[i+1:], dense[i+1:])
	}
	return e.byPlace()
}

func (e *Elimination) begin(ctx context.Context, r *Rows) {
	n := r.Len()
	*e = Elimination{
		ctx: ctx, most: int64(budget.CycleTerms.Count()), rows: zeros(e.rows, n), users: zeros(e.users, n),
		used: zeros(e.used, n), settled: zeros(e.settled, n), seen: zeros(e.seen, n),
		order: e.order[:0], right: *e.right.Emptied(), below: *e.below.Emptied(),
	}
	e.count(int64(len(r.Items)))
	rows, users := Rows{r.Ends, slices.Clone(r.Items)}, r.Transposed(ctx, n, nil)
	for node := range n {
		halt.Check(ctx)
		e.rows[node], e.users[node] = rows.At(node), users.At(node)
		e.used[node] = int32(len(e.users[node]))
	}
}

// zeros returns n zeros, in the memory of s if they fit.
func zeros[T any](s []T, n int32) []T { return append(s[:0], make([]T, n)...) }

func (e *Elimination) count(entries int64) {
	e.entries += entries
	if e.entries > e.most {
		budget.Refuse("solving a cycle through %d states would take more than %d terms", len(e.rows), e.most)
	}
}

// pivot substitutes the row of node into those that use it.
func (e *Elimination) pivot(node int32) {
	e.settled[node] = true
	users := slices.DeleteFunc(e.users[node], func(user int32) bool { return e.settled[user] })
	for _, user := range users {
		e.merge(node, user)
	}
	for _, next := range e.rows[node] {
		e.used[next]--
	}
	e.count(int64(len(e.hubs)))
	e.record(node, e.rows[node], append(users, e.hubs...))
	e.rows[node], e.users[node] = nil, nil
}

// merge replaces node, in the row of user, by the entries of its own row.
func (e *Elimination) merge(node, user int32) {
	e.merges++
	row, seen, merge, at := e.rows[user], e.seen, e.merges, 0
	for i, next := range row {
		seen[next] = merge
		if next == node {
			at = i
		}
	}
	seen[user], row[at] = merge, row[len(row)-1]
	kept := len(row) - 1
	row = row[:kept]
	for _, next := range e.rows[node] {
		if seen[next] != merge {
			row, e.users[next] = append(row, next), append(e.users[next], user)
			e.used[next]++
		}
	}
	e.rows[user] = row
	e.count(int64(len(row) - kept))
}

// record makes node the next pivot, with those nodes in its row and in its column.
func (e *Elimination) record(node int32, right, below []int32) {
	halt.Check(e.ctx)
	e.order = Append(e.order, node)
	e.right.Add(right...)
	e.right.EndRow()
	e.below.Add(below...)
	e.below.EndRow()
}

// byPlace turns the nodes that were recorded into places.
func (e *Elimination) byPlace() Fill {
	n := int32(len(e.order))
	place := make([]int32, n)
	for i, node := range e.order {
		place[node] = int32(i)
	}
	for i := range n {
		halt.Check(e.ctx)
		for _, nodes := range [][]int32{e.right.At(i), e.below.At(i)} {
			for k, node := range nodes {
				nodes[k] = place[node]
			}
		}
	}
	return Fill{e.order, place, e.below.Transposed(e.ctx, n, nil), e.right}
}
