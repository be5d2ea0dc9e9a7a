package infer

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// Explain returns the value of each of vs in the likeliest world, and its chance given
// the facts. vs has the facts' variables, and all ancestors.
//
// This is max-product elimination in three steps. It takes maxima in float logarithms,
// and keeps each term that rounding leaves in doubt. It drops those that lead to no
// root. The few that are left it compares exactly.
func Explain(ctx context.Context, vs graph.Set, facts []Fact) ([]int32, *big.Rat, error) {
	e, err := begin(ctx, vs.Visible(), facts, plan.Maximum, nil)
	if err != nil {
		return nil, nil, err
	}
	evidence, err := chanceOf(ctx, facts)
	if err == nil {
		err = e.shortlist(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	best, err := e.settle(ctx, e.contenders(ctx))
	if err != nil {
		return nil, nil, err
	}
	num, den := big.NewInt(1), weights.MulInts(new(big.Int), weights.Product(e.divisor), evidence.Num())
	chance, err := weights.FractionContext(ctx, weights.MulInts(num, e.rootProduct(), evidence.Denom()), den)
	return e.trace(vs, func(n int, entry int32) int32 { return best[n][entry] }), chance, err
}

// chanceOf returns the chance of the facts.
func chanceOf(ctx context.Context, facts []Fact) (*big.Rat, error) {
	e, err := begin(ctx, nil, facts, plan.Total, nil)
	if err == nil {
		err = e.sumUp(ctx)
	}
	if err != nil {
		return nil, err
	}
	return e.chance(ctx)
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
func (e *evaluation) shortlist(ctx context.Context) error {
	logs, doubt, kept := make([][]float64, len(e.Tables)), e.doubt(), 0.0
	for n, l := range e.leaves {
		logs[n] = make([]float64, l.values.Len())
		for i := range logs[n] {
			logs[n][i] = l.values.At(i).Log2()
		}
	}
	for n := range e.products() {
		e.match(n)
		terms, err := e.join(ctx, n)
		if err != nil {
			return err
		}
		x, y := e.Tables[n].X, e.Tables[n].Y
		xs, ys, zs := logs[x], logs[y], slices.Repeat([]float64{math.Inf(-1)}, len(e.keys[n].List))
		for t, z := range terms.Z {
			if log := xs[terms.X[t]] + ys[terms.Y[t]]; log > zs[z] {
				zs[z] = log
			}
		}
		e.terms[n] = terms.Filter(func(x, y, z int32) bool { return xs[x]+ys[y] >= zs[z]-doubt }).Clone()
		kept += plan.TermBytes * float64(len(e.terms[n].Z))
		if e.bytes+kept > e.maxBytes { // only ties, which the plan cannot foresee, keep more than a term for each entry
			return e.tooLarge(plan.Cost{Bytes: kept, Widest: e.Widest})
		}
		logs[n] = zs
		forget(e, logs, x, y)
		forget(e, e.keys, x, y)
	}
	return nil
}

// contenders drops the terms that lead to no root. It returns how many entries
// of each table are left, and numbers them afresh in all but the leaves.
func (e *evaluation) contenders(ctx context.Context) []int {
	left := make([]map[int32]int32, len(e.Tables)) // the new number of each entry that is left
	counts := make([]int, len(e.Tables))
	for _, root := range e.Roots {
		left[root] = map[int32]int32{0: 0}
	}
	renumber := func(n int32, entries []int32) {
		if e.IsLeaf(n) {
			return
		}
		left[n] = map[int32]int32{}
		for t, entry := range entries {
			if _, ok := left[n][entry]; !ok {
				left[n][entry] = int32(len(left[n]))
			}
			entries[t] = left[n][entry]
		}
	}
	for n := len(e.Tables) - 1; n >= len(e.leaves) && ctx.Err() == nil; n-- {
		terms := e.terms[n].Filter(func(_, _, z int32) bool { _, ok := left[n][z]; return ok })
		for t, z := range terms.Z {
			terms.Z[t] = left[n][z]
		}
		renumber(e.Tables[n].X, terms.X)
		renumber(e.Tables[n].Y, terms.Y)
		e.terms[n], counts[n], left[n] = terms, len(left[n]), nil
	}
	return counts
}

// settle works out the entries that are left exactly, and returns the first greatest term of each.
func (e *evaluation) settle(ctx context.Context, counts []int) ([][]int32, error) {
	best := make([][]int32, len(e.Tables))
	for n := range e.products() {
		x, y := e.Tables[n].X, e.Tables[n].Y
		err := cmp.Or(ctx.Err(), weights.CheckSize(float64(counts[n]), float64(e.values[x].Bits+e.values[y].Bits)))
		if err == nil {
			e.values[n], best[n], err = factor.Max(ctx, counts[n], e.terms[n], e.values[x], e.values[y])
		}
		if err != nil {
			return nil, err
		}
		e.dropValues(x, y)
	}
	return best, nil
}
