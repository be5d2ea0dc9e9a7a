// Package plan chooses how to sum variables out of a product of tables, and
// knows roughly what that will cost before any arithmetic.
//
// A plan is a forest of tables, known elsewhere as a contraction tree. Its leaves
// are the tables of the problem. Each other table is a product: two tables, its
// factors, multiplied and then summed over the variables that no table outside
// them has. Every plan gives the same sums, so floats may guide the search.
//
// A table's scope is its variables. Package factor packs their values into a key of
// 64 bits, so a product whose factors' scopes need more has an infinite cost.
//
// [Problem.Draft] makes a first plan by bucket elimination. If the work ahead is
// long, [Forest.Finish] spends a share of its time on other orders of elimination,
// and on annealing. Both halt if their context ends.
package plan

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/network/internal/graph"
)

// A Problem is a product of tables over variables that are numbered from 0.
type Problem struct {
	Sizes    []int   // of each variable; one of size 1 is in no scope
	Leaves   []Shape // the first is [Unit]
	Keep     int32   // a variable that is not summed out, or -1
	Goal     Goal
	InFloats bool // the numbers are floats, so their Bits do not count
}

// IsLeaf reports whether table n is one of the leaves.
func (p *Problem) IsLeaf(n int32) bool { return int(n) < len(p.Leaves) }

// A Goal says what will be done with a plan, which decides its cost.
type Goal int

// The goals.
const (
	Total     Goal = iota // sum from the leaves up to the roots
	Marginals             // sum, and then go back down for the derivative by each table
	Draws                 // sum, and keep the chance of each term
	Maximum               // take maxima, in float logarithms
)

// Unit is the number of the table that is just 1. A product with it sums variables out of one table.
const Unit = 0

// A Shape is what the planner knows of a table.
type Shape struct {
	Scope   []int32 // its variables
	Entries float64 // that are not 0: exact for a leaf or if none is 0, and otherwise estimated
	Bits    float64 // the length of its exact numbers
	Answers int32   // for the leaf that is a variable's law, how many chances its wanted marginal has
	X, Y    int32   // the factors of a product
	Terms   float64 // of a product: the pairs of an entry of X and one of Y that agree

	rootBits float64 // the Bits of the root of its tree
}

// A Forest is the products that answer a problem, as trees over its leaves.
type Forest struct {
	*Problem
	Tables []Shape  // the leaves, and then the products; once finished, each comes after its factors
	Roots  []int32  // the tables that are no factor; only the last may have a variable, which is Keep
	Fields []uint64 // once finished, the bits that each variable has in a key; nil if the cost is infinite
	Cost            // estimated

	marked []bool // a set of variables, which is empty between uses
}

func (p *Forest) mark(scope []int32, in bool) {
	for _, v := range scope {
		p.marked[v] = in
	}
}

// searchShare is the share of a plan's time that may go to finding a better one.
const searchShare = 0.12

// searchNanos returns how long to search at random for a better plan than one that takes nanos.
func searchNanos(nanos float64) float64 { return min(searchShare*nanos, 4e8) }

// Draft returns a first plan. If that is slow, it also tries hints: other orders
// of elimination, each with every variable.
func (p *Problem) Draft(ctx context.Context, hints func() [][]int32) *Forest {
	order := p.order(ctx, nil)
	best := p.eliminate(ctx, order)
	const slowNanos = 1e8 // past this, a chain gains far more from byHalves than the hints cost
	if searchShare*best.Nanos >= p.draftNanos() || best.Nanos >= max(slowNanos, p.draftNanos()) {
		for _, hint := range append(hints(), byHalves(order)) {
			best = cheaper(best, p.eliminate(ctx, slices.DeleteFunc(hint, func(v int32) bool { return !p.sumsOut(v) })))
		}
	}
	return best
}

// byHalves returns every other variable of order, then every other of the rest, and so on.
// On a chain that is cyclic reduction: it multiplies numbers of like length, in nearly linear
// time, where going from one end multiplies an ever longer number by each short one.
func byHalves(order []int32) (vars []int32) {
	for stride := 1; stride <= len(order); stride *= 2 {
		for i := stride - 1; i < len(order); i += 2 * stride {
			vars = append(vars, order[i])
		}
	}
	return vars
}

// Finish returns a plan that is ready to carry out. It is no dearer than the
// draft p, which it consumes, and depends only on the problem.
func (p *Forest) Finish(ctx context.Context) *Forest {
	const hopelessTries = 4 // other orders, before a refusal
	best, noise, each := p, rand.New(rand.NewPCG(1, 2)), p.draftNanos()
	for tries := 1; float64(tries+1)*each < searchNanos(best.Nanos)/3 && (tries <= hopelessTries || !best.isHopeless()); tries++ {
		best = cheaper(best, p.eliminate(ctx, p.order(ctx, noise)))
	}
	if searchNanos(best.Nanos) > each/4 && !best.isHopeless() {
		best = best.annealed(ctx, noise)
	}
	if !math.IsInf(best.Nanos, 1) {
		best.sortTables(ctx)
		best.assignFields(ctx)
	}
	return best
}

func cheaper(a, b *Forest) *Forest {
	if b.Nanos < a.Nanos {
		return b
	}
	return a
}

func (p *Problem) sumsOut(v int32) bool { return p.Sizes[v] > 1 && v != p.Keep }

// draftNanos estimates the time to make an order and its plan.
func (p *Problem) draftNanos() float64 {
	const perLeaf = 2500
	return perLeaf * float64(len(p.Leaves))
}

// isHopeless reports whether p takes over a day, which more search is unlikely to mend.
func (p *Forest) isHopeless() bool { return p.Nanos > 1e14 }

// visit calls f for root and each product under it, depth first and each after its
// factors. It leaves out the tables for which skip holds, and all under them.
func (p *Forest) visit(ctx context.Context, root int32, skip func(int32) bool, f func(int32)) {
	var factors [2]int32
	graph.Walk(root, func(n int32) ([]int32, bool) {
		halt.Check(ctx)
		factors = [...]int32{p.Tables[n].X, p.Tables[n].Y}
		return factors[:], !skip(n)
	}, f)
}

// sortTables numbers the products depth first, so that few are held at a time.
func (p *Forest) sortTables(ctx context.Context) {
	sorted, place := append(make([]Shape, 0, len(p.Tables)), p.Leaves...), graph.UpTo(len(p.Tables))
	for i, root := range p.Roots {
		p.visit(ctx, root, p.IsLeaf, func(n int32) {
			t := p.Tables[n]
			t.X, t.Y = place[t.X], place[t.Y]
			place[n], sorted = int32(len(sorted)), append(sorted, t)
		})
		p.Roots[i] = place[root]
	}
	p.Tables = sorted
}
