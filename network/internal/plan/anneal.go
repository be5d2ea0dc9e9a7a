package plan

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/internal/halt"
)

// An annealing improves a plan by simulated annealing. Its move is a rotation, which
// turns (a×b)×c into (a×c)×b. It makes one wherever that is cheaper, and at first also
// where it is somewhat dearer.
//
// Unlike an order of elimination, it sees how sparse each table is, and how long its
// numbers. That decides whether some models have an answer: their best order alone
// is past the limits.
type annealing struct {
	*Forest
	noise    *rand.Rand
	heat     float64   // the temperature: the mean share by which a rotation may raise the cost of its two products
	trifling float64   // a subtree that takes no longer than this is left alone
	below    []float64 // for each table, the time of it and all under it
	tries    float64   // the search's clock, so that the plan does not depend on the machine
	spare    []int32   // memory for the next new scope
}

const (
	tryNanos  = 250  // to try one rotation
	firstHeat = 0.2  // on the standard networks 0.1 to 0.3 do alike, and 1 does harm
	trifle    = 0.25 // trifling, as a share of the mean time of a table
)

// annealed returns p, or a cheaper plan that annealing has found.
func (p *Forest) annealed(ctx context.Context, noise *rand.Rand) *Forest {
	changed := *p
	changed.Tables = slices.Clone(p.Tables)
	for n := len(p.Leaves); n < len(p.Tables); n++ {
		halt.Check(ctx)
		changed.Tables[n].Scope = slices.Clone(p.Tables[n].Scope)
	}
	a := annealing{Forest: &changed, noise: noise, heat: firstHeat, below: slices.Repeat([]float64{p.Nanos}, len(p.Tables))}
	clear(a.below[:len(p.Leaves)])
	for total, least := p.Nanos, p.Nanos; a.heat > 0; a.tries++ {
		least = min(least, total)
		a.heat, a.trifling = max(0, firstHeat*(1-a.tries*tryNanos/searchNanos(least))), trifle*total/float64(len(p.Tables))
		total = 0
		for _, root := range a.Roots {
			a.visit(ctx, root, func(n int32) bool { return a.below[n] <= a.trifling }, a.try)
			total += a.below[root]
		}
	}
	changed.price(ctx)
	return cheaper(p, &changed)
}

// try may make a rotation at product n.
func (a *annealing) try(n int32) {
	t := &a.Tables[n]
	a.estimate(t, &a.Tables[t.X], &a.Tables[t.Y])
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
	t := &a.Tables[n]
	a.below[n] = a.time(t) + a.below[t.X] + a.below[t.Y]
}

func (a *annealing) time(t *Shape) float64 {
	return a.nanos(t, &a.Tables[t.X], &a.Tables[t.Y])
}

// rotate may exchange outer.Y with a factor of outer.X.
func (a *annealing) rotate(outer *Shape) {
	inner := &a.Tables[outer.X]
	if a.noise.IntN(2) == 0 {
		inner.X, inner.Y = inner.Y, inner.X
	}
	stays, leaves, enters := &a.Tables[inner.X], &a.Tables[inner.Y], &a.Tables[outer.Y]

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
