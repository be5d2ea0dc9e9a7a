package plan

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/network/internal/graph"
)

// buckets make a plan from an order of the variables, by bucket elimination. Each
// table waits in the bucket of whichever of its variables comes first. When a bucket's
// turn comes its tables are multiplied, which sums that variable out, and the result
// goes to a later bucket.
type buckets struct {
	*Forest
	position []int32 // of each variable's bucket
	holders  []int32 // for each variable, how many waiting tables have it
	first    []int32 // the first table of each bucket, or Unit for none
	next     []int32 // for each table, the next in its bucket
	scopes   graph.Arena[int32]
}

// eliminate returns the plan for an order. It stops, with an infinite cost, at a
// product that no key could hold.
func (p *Problem) eliminate(ctx context.Context, order []int32) *Forest {
	n, most := len(p.Sizes), 2*len(p.Leaves)+len(order)
	b := buckets{
		Forest:   &Forest{Problem: p, Tables: append(make([]Shape, 0, most), p.Leaves...), marked: make([]bool, n)},
		position: make([]int32, n), holders: make([]int32, n), first: make([]int32, len(order)+1), next: make([]int32, most),
	}
	if p.Keep >= 0 {
		order = append(order, p.Keep)
		b.holders[p.Keep]++ // as if by the caller, so that it is never summed out
	}
	for i, v := range order {
		b.position[v] = int32(i)
	}
	for leaf := Unit + 1; leaf < len(p.Leaves); leaf++ {
		halt.Check(ctx)
		b.hold(p.Leaves[leaf].Scope, 1)
		b.place(int32(leaf))
	}
	var bucket []int32
	for i, v := range order {
		halt.Check(ctx)
		bucket = bucket[:0]
		for t := b.first[i]; t != Unit; t = b.next[t] {
			bucket = append(bucket, t)
		}
		switch {
		case len(bucket) == 0:
		case v == p.Keep:
			b.Roots = append(b.Roots, b.multiplyAll(ctx, bucket))
		case len(bucket) == 1:
			b.place(b.multiply(bucket[0], Unit))
		default:
			b.place(b.multiplyAll(ctx, bucket))
		}
		if math.IsInf(b.Nanos, 1) {
			return b.Forest
		}
	}
	b.price(ctx)
	return b.Forest
}

func (b *buckets) hold(scope []int32, more int32) {
	for _, v := range scope {
		b.holders[v] += more
	}
}

// place puts table t in its bucket, or among the roots if it has no variable left.
func (b *buckets) place(t int32) {
	scope := b.Tables[t].Scope
	if len(scope) == 0 {
		b.Roots = append(b.Roots, t)
		return
	}
	bucket := b.position[scope[0]]
	for _, v := range scope {
		bucket = min(bucket, b.position[v])
	}
	b.next[t], b.first[bucket] = b.first[bucket], t
}

// partners is how many tables the smallest of a bucket may choose among. In a larger
// bucket each product goes to the back of the queue, which keeps factors of like length.
const partners = 12

// multiplyAll returns the product of ts, which it consumes. It multiplies the smallest
// by the partner that gives the fewest terms, again and again.
func (b *buckets) multiplyAll(ctx context.Context, ts []int32) int32 {
	for step := 0; len(ts) > 1 && !math.IsInf(b.Nanos, 1); step++ {
		halt.Check(ctx)
		if step == 0 || len(ts) <= partners {
			slices.SortStableFunc(ts, func(x, y int32) int {
				return cmp.Or(cmp.Compare(b.Tables[x].Entries, b.Tables[y].Entries), cmp.Compare(b.Tables[x].Bits, b.Tables[y].Bits))
			})
		}
		best, fewest := 1, math.Inf(1)
		for i := 1; i < min(len(ts), partners) && len(ts) > 2; i++ {
			if terms := b.terms(&b.Tables[ts[0]], &b.Tables[ts[i]]); terms < fewest {
				best, fewest = i, terms
			}
		}
		product := b.multiply(ts[best], ts[0])
		ts[best] = ts[1]
		ts = append(ts[2:], product)
	}
	return ts[0]
}

// multiply adds the product of x and y, which keeps the variables that a waiting table has.
func (b *buckets) multiply(x, y int32) int32 {
	xScope, yScope := b.Tables[x].Scope, b.Tables[y].Scope
	b.hold(xScope, -1)
	b.hold(yScope, -1)
	for _, from := range [...][]int32{xScope, yScope} {
		for _, v := range from {
			if b.holders[v] > 0 && !b.marked[v] {
				b.marked[v] = true
				b.scopes.Add(v)
			}
		}
	}
	scope := b.scopes.Cut()
	b.mark(scope, false)
	b.hold(scope, 1)
	t := Shape{Scope: scope, X: x, Y: y}
	b.estimate(&t, &b.Tables[x], &b.Tables[y])
	if math.IsInf(t.Terms, 1) {
		b.Cost = Cost{Nanos: t.Terms, Bytes: t.Terms, Widest: [2][]int32{xScope, yScope}}
	}
	b.Tables = append(b.Tables, t)
	return int32(len(b.Tables) - 1)
}
