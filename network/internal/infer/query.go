package infer

import (
	"context"
	"math/big"

	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// Query returns the marginal of v, and the chance of the facts.
func Query(ctx context.Context, v *graph.Variable, facts []Fact) (*Marginal, *big.Rat, error) {
	e, err := begin(ctx, []*graph.Variable{v}, facts, plan.Total, v)
	if err == nil {
		err = e.sumUp(ctx)
	}
	if err != nil {
		return nil, nil, adviseEstimate(err)
	}
	m := e.certain(e.Keep)
	if e.sizes[e.Keep] > 1 {
		root := e.Roots[len(e.Roots)-1]
		m, err = e.marginal(ctx, e.Keep, root, e.values[root], units[exactly])
		if err == nil {
			m.sums.Vec, err = m.sums.ReduceContext(ctx)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	chance, err := e.chance(ctx)
	return &m, chance, err
}

// Marginals returns the marginal of each of vs that is not hidden, at its place, and
// the chance of the facts. vs has the facts' variables, and all ancestors.
func Marginals(ctx context.Context, vs graph.Set, facts []Fact) ([]Marginal, *big.Rat, error) {
	found, e, err := findAll(ctx, vs, facts, exactly)
	if err != nil {
		return nil, nil, adviseEstimate(err)
	}
	chance, err := e.chance(ctx)
	return found, chance, err
}

// Estimate is [Marginals] in floats. It returns the natural logarithm of the chance of the facts.
func Estimate(ctx context.Context, vs graph.Set, facts []Fact) ([]Marginal, float64, error) {
	found, e, err := findAll(ctx, vs, facts, inFloats)
	if err != nil {
		return nil, 0, err
	}
	chance := units[inFloats].Floats[0]
	for _, root := range e.Roots {
		chance = chance.Times(e.values[root].Floats[0])
	}
	return found, min(chance.Log(), 0), nil
}

// findAll returns the marginals of vs, and an evaluation whose roots give the chance of the facts.
func findAll(ctx context.Context, vs graph.Set, facts []Fact, a arithmetic) (found []Marginal, e *evaluation, err error) {
	trees, rest := findBarrenTrees(vs, facts)
	passes, err := divide(ctx, rest, facts, a)
	if err != nil {
		return nil, nil, err
	}
	found = make([]Marginal, len(vs))
	for _, pass := range passes {
		e, err = pass.start(ctx, pass.draft)
		if err == nil {
			err = e.sumUp(ctx)
		}
		if err == nil {
			err = e.descend(ctx, pass.wanted, func(v *graph.Variable) *Marginal { return &found[vs.Index(v)] })
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return found, e, trees.fill(ctx, found, a)
}
