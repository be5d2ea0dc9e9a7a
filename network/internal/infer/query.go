package infer

import (
	"context"
	"math/big"

	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// Query returns the marginal of v, and the chance of the facts.
func Query(ctx context.Context, v *graph.Variable, facts []Fact) (*Marginal, *big.Rat) {
	e := sumUp(ctx, []*graph.Variable{v}, facts, plan.Total, v)
	m := e.certain(e.Keep)
	if e.sizes[e.Keep] > 1 {
		root := e.Roots[len(e.Roots)-1]
		m = e.marginal(e.Keep, root, e.values[root], units[exactly])
		m.sums.Vec, _ = m.sums.Factor(ctx)
	}
	return &m, e.chance(noFacts)
}

// Marginals returns the marginal of each of vs that is not hidden, at its place, and
// the chance of the facts. vs has the facts' variables, and all ancestors.
func Marginals(ctx context.Context, vs graph.Set, facts []Fact) ([]Marginal, *big.Rat) {
	found, e := findAll(ctx, vs, facts, exactly)
	return found, e.chance(noFacts)
}

// Estimate is [Marginals] in floats. It returns the natural logarithm of the chance of the facts.
func Estimate(ctx context.Context, vs graph.Set, facts []Fact) ([]Marginal, float64) {
	found, e := findAll(ctx, vs, facts, inFloats)
	chance := units[inFloats].Floats[0]
	for _, root := range e.Roots {
		chance = chance.Times(e.values[root].Floats[0])
	}
	return found, min(chance.Log(), 0)
}

// findAll returns the marginals of vs, and an evaluation whose roots give the chance of the facts.
func findAll(ctx context.Context, vs graph.Set, facts []Fact, a arithmetic) (found []Marginal, e *evaluation) {
	trees, rest := findBarrenTrees(ctx, vs, facts)
	passes := divide(ctx, rest, facts, a)
	found = make([]Marginal, len(vs))
	for _, pass := range passes {
		e = pass.start(pass.draft)
		e.ascend()
		e.descend(pass.wanted, func(v *graph.Variable) *Marginal { return &found[vs.Index(v)] })
	}
	trees.fill(ctx, found, a)
	return found, e
}
