package plan

import (
	"context"
	"math/rand/v2"
	"slices"
)

// An annealing turns (a×b)×c into (a×c)×b wherever that is cheaper, and at
// first also where it is somewhat dearer. Unlike an order of elimination, it
// sees how sparse each table is, and how long its numbers. That decides whether
// some models have an answer: their best order alone is past the limits.
type annealing struct {
	*Draft
	noise    *rand.Rand
	heat     float64   // the mean share by which a rotation may raise the cost of its two products
	trifling float64   // a time too short to try to lower
	below    []float64 // for each table, the time of it and all under it
	tries    float64
	spare    []int32
}

const (
	tryNanos  = 250  // to try one rotation
	firstHeat = 0.2  // on the standard networks 0.1 to 0.3 do alike, and 1 does harm
	trifle    = 0.25 // of the mean time of a table
)

// annealed returns d, or a cheaper forest that annealing has found.
func (d *Draft) annealed(ctx context.Context, noise *rand.Rand) *Draft {
	changed := *d
	changed.tables = slices.Clone(d.tables)
	for n := len(d.Leaves); n < len(d.tables); n++ {
		changed.tables[n].Scope = slices.Clone(d.tables[n].Scope)
	}
	a := annealing{Draft: &changed, noise: noise, heat: firstHeat, below: slices.Repeat([]float64{d.Nanos}, len(d.tables))}
	clear(a.below[:len(d.Leaves)])
	for total, least := d.Nanos, d.Nanos; a.heat > 0 && ctx.Err() == nil; a.tries++ {
		least = min(least, total)
		a.heat, a.trifling = max(0, firstHeat*(1-a.tries*tryNanos/budget(least))), trifle*total/float64(len(d.tables))
		total = 0
		for _, root := range a.roots {
			a.sweep(root)
			total += a.below[root]
		}
	}
	changed.price()
	return cheaper(d, &changed)
}

// sweep tries a rotation at n, and at each table under it that matters.
func (a *annealing) sweep(n int32) {
	if a.below[n] <= a.trifling {
		return
	}
	t := &a.tables[n]
	a.sweep(t.X)
	a.sweep(t.Y)
	a.estimate(t, &a.tables[t.X], &a.tables[t.Y])
	a.tries++
	if a.IsLeaf(t.X) || !a.IsLeaf(t.Y) && a.noise.IntN(2) == 0 {
		t.X, t.Y = t.Y, t.X
	}
	if !a.IsLeaf(t.X) {
		a.rotate(t)
	}
	a.recount(n)
}

func (a *annealing) recount(n int32) {
	t := &a.tables[n]
	a.below[n] = a.time(t) + a.below[t.X] + a.below[t.Y]
}

func (a *annealing) time(t *Table) float64 {
	return a.nanos(t, &a.tables[t.X], &a.tables[t.Y])
}

// rotate may exchange outer.Y with a factor of outer.X.
func (a *annealing) rotate(outer *Table) {
	inner := &a.tables[outer.X]
	if a.noise.IntN(2) == 0 {
		inner.X, inner.Y = inner.Y, inner.X
	}
	stays, leaves, enters := &a.tables[inner.X], &a.tables[inner.Y], &a.tables[outer.Y]

	// The new inner table keeps the variables that are still needed above it.
	a.mark(outer.Scope, true)
	a.mark(leaves.Scope, true)
	a.spare = a.spare[:0]
	for _, scope := range [...][]int32{stays.Scope, enters.Scope} {
		for _, v := range scope {
			if a.marked[v] {
				a.marked[v], a.spare = false, append(a.spare, v)
			}
		}
	}
	a.mark(outer.Scope, false)
	a.mark(leaves.Scope, false)

	newInner, newOuter := *inner, *outer
	newInner.Scope, newInner.Y, newOuter.Y = a.spare, outer.Y, inner.Y
	a.estimate(&newInner, stays, enters)
	a.estimate(&newOuter, &newInner, leaves)
	before, after := a.time(inner)+a.time(outer), a.time(&newInner)+a.nanos(&newOuter, &newInner, leaves)
	if after <= before*(1+a.heat*a.noise.ExpFloat64()) {
		a.spare, *inner, *outer = inner.Scope, newInner, newOuter
		a.recount(outer.X)
	}
}
