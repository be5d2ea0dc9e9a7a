package infer

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// Explain returns the value of each of vs in the likeliest world, and its chance given
// the facts. vs has the facts' variables, and all ancestors.
//
// This is max-product elimination in three steps. It takes maxima in float logarithms,
// and keeps each term that may be the greatest of its entry, within rounding. It drops
// those whose entry no kept term above uses. The few that are left it compares exactly.
func Explain(ctx context.Context, vs graph.Set, facts []Fact) ([]int32, *big.Rat) {
	q := newQuestion(ctx, vs.Visible(), facts, exactly)
	e := q.start(q.draft(plan.Maximum, nil, nil))
	evidence := sumUp(ctx, nil, facts, plan.Total, nil).chance(noFacts)
	e.shortlist()
	best := e.settle(e.contenders())
	return e.trace(vs, func(n int, entry int32) int32 { return int32(best[n][entry]) }), e.chance(evidence)
}

// doubt returns by how much rounding may misorder two logarithms. Each is a sum
// of one for each leaf, and no rounding is more than a few ulps of the greatest sum.
func (e *evaluation) doubt() float64 {
	const ulps = 0x1p-48
	greatest := 1.0
	for _, l := range e.leaves {
		greatest += float64(l.values.Bits)
	}
	return float64(len(e.Tables)) * greatest * ulps
}

// shortlist keeps, for each entry of each table, the terms that may be its greatest.
func (e *evaluation) shortlist() {
	logs, doubt, kept := make([][]float64, len(e.Tables)), e.doubt(), 0.0
	for n, l := range e.leaves {
		logs[n] = make([]float64, l.values.Len())
		for i := range logs[n] {
			logs[n][i] = l.values.At(i).Log2()
		}
	}
	for n := range e.products() {
		e.match(n)
		terms, x, y := e.join(n), e.Tables[n].X, e.Tables[n].Y
		xs, ys, zs := logs[x], logs[y], slices.Repeat([]float64{math.Inf(-1)}, len(e.keys[n].List))
		for t, z := range terms.Z {
			if log := xs[terms.X[t]] + ys[terms.Y[t]]; log > zs[z] {
				zs[z] = log
			}
		}
		e.terms[n] = terms.Filter(func(x, y, z int32) bool { return xs[x]+ys[y] >= zs[z]-doubt }).Clone()
		kept += plan.TermBytes * float64(len(e.terms[n].Z))
		if e.bytes+kept > e.maxBytes { // only ties, which the plan cannot foresee, keep more than a term for each entry
			halt.On(e.tooLarge(plan.Cost{Bytes: kept, Widest: e.Widest}))
		}
		logs[n] = zs
		forget(e, logs, x, y)
		forget(e, e.keys, x, y)
	}
}

// contenders drops the terms from which no chain of kept terms leads up to a root.
// It returns the entries of each product that are left, and numbers them afresh in that order.
func (e *evaluation) contenders() []pmf.Index[int32] {
	left := make([]pmf.Index[int32], len(e.Tables))
	for _, root := range e.Roots {
		left[root].Slot(0)
	}
	renumber := func(n int32, entries []int32) {
		for t := 0; t < len(entries) && !e.IsLeaf(n); t++ {
			entries[t] = int32(left[n].Slot(entries[t]))
		}
	}
	for n := int32(len(e.Tables) - 1); !e.IsLeaf(n); n-- {
		halt.Check(e.ctx)
		e.terms[n] = e.terms[n].Filter(func(_, _, z int32) bool { return left[n].Find(z) >= 0 })
		renumber(n, e.terms[n].Z)
		renumber(e.Tables[n].X, e.terms[n].X)
		renumber(e.Tables[n].Y, e.terms[n].Y)
	}
	return left
}

// settle works out the entries that are left exactly, and returns the first greatest term of each.
func (e *evaluation) settle(left []pmf.Index[int32]) [][]int {
	best := make([][]int, len(e.Tables))
	for n := range e.products() {
		x, y, terms := e.Tables[n].X, e.Tables[n].Y, e.terms[n]
		halt.On(weights.CheckSize(float64(len(terms.Z)), float64(e.values[x].Bits+e.values[y].Bits)))
		products := factor.Sum(e.ctx, len(terms.Z), factor.Terms{X: terms.X, Y: terms.Y, Z: graph.UpTo(len(terms.Z))}, e.values[x], e.values[y])
		best[n] = slices.Repeat([]int{-1}, len(left[n].Outcomes))
		for t, entry := range terms.Z {
			if best[n][entry] < 0 || products.At(t).Cmp(products.At(best[n][entry])) > 0 {
				best[n][entry] = t
			}
		}
		e.values[n] = factor.ValuesOf(products.Select(best[n]))
		forget(e, e.values, x, y)
	}
	return best
}
