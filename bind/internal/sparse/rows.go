// Package sparse holds directed graphs in flat slices, and finds the orders in
// which to solve them. It knows nothing of weights.
package sparse

import (
	"context"
	"math/bits"

	"github.com/odds/odds/internal/halt"
)

// Rows is a list of lists of numbers. As a graph, row i lists where node i leads.
// The zero Rows is empty.
type Rows struct {
	Ends  []int32 // where each row stops in Items
	Items []int32
}

// MakeRows returns no rows, with room for that many rows and items.
func MakeRows(rows, items int) Rows { return Rows{make([]int32, 0, rows), make([]int32, 0, items)} }

// Emptied drops every row, keeps their memory, and returns r.
func (r *Rows) Emptied() *Rows {
	r.Ends, r.Items = r.Ends[:0], r.Items[:0]
	return r
}

// Len returns the number of rows.
func (r *Rows) Len() int32 { return int32(len(r.Ends)) }

// Start returns where row i begins in Items. i may be [Rows.Len].
func (r *Rows) Start(i int32) int32 {
	if i == 0 {
		return 0
	}
	return r.Ends[i-1]
}

// At returns row i, which aliases r.
func (r *Rows) At(i int32) []int32 { return r.Items[r.Start(i):r.Ends[i]:r.Ends[i]] }

// Add adds items to the row that [Rows.EndRow] will end.
func (r *Rows) Add(items ...int32) { r.Items = Append(r.Items, items...) }

// EndRow makes a row of the items that were added since the last one.
func (r *Rows) EndRow() { r.Ends = Append(r.Ends, int32(len(r.Items))) }

// Bytes returns the memory that r takes.
func (r *Rows) Bytes() int64 { return 4 * int64(cap(r.Ends)+cap(r.Items)) }

// Transposed returns, for each number below n, the rows that hold it, ascending.
// Unless moved is nil, it is told where in Items each item went.
func (r *Rows) Transposed(ctx context.Context, n int32, moved func(from, to int32)) Rows {
	t := Rows{make([]int32, n), make([]int32, len(r.Items))}
	for i := range r.Len() {
		halt.Check(ctx)
		for _, item := range r.At(i) {
			t.Ends[item]++
		}
	}
	start := int32(0)
	for i, length := range t.Ends {
		t.Ends[i], start = start, start+length
	}
	for i := range r.Len() {
		halt.Check(ctx)
		for at := r.Start(i); at < r.Ends[i]; at++ {
			end := &t.Ends[r.Items[at]]
			if moved != nil {
				moved(at, *end)
			}
			t.Items[*end] = i
			*end++
		}
	}
	return t
}

// Append is append, but it doubles a full slice. The built-in adds a quarter to
// a long one, and so copies it five times over.
func Append[T any](s []T, items ...T) []T {
	if len(s)+len(items) > cap(s) {
		s = append(make([]T, 0, max(8, 1<<bits.Len(uint(len(s)+len(items)-1)))), s...)
	}
	return append(s, items...)
}
