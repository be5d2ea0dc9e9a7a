package infer

import (
	"context"
	"slices"

	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// A pass is one trip up and down a plan.
type pass struct {
	*product
	*plan.Draft
	wanted []*graph.Variable
}

const (
	// What it takes to set up a pass.
	leafNanos, entryNanos = 4000, 30

	// Trying passes may waste this share of the time of a single one, up to a second.
	setupShare, maxSetupNanos = 0.25, 1e9
)

// divide returns passes that find the marginals of vs, which are oldest first.
//
// A variable with no fact below it does not affect the others, but in a single
// pass it still ties its parents together. With few facts, a pass for each such
// variable and its ancestors can be a hundred times quicker in all. It also decides
// whether some models have an answer, since their single pass is past the limits.
func divide(ctx context.Context, vs []*graph.Variable, facts []Fact) ([]pass, error) {
	p, err := newProduct(ctx, vs, facts)
	if err != nil {
		return nil, err
	}
	whole := []pass{{p, p.draft(plan.Marginals, -1), vs}}
	if whole[0].Nanos*setupShare <= p.setupNanos() {
		return whole, nil
	}
	var parts []pass
	covered, setup, work := make([]bool, len(p.vars)), 0.0, 0.0
	for _, v := range slices.Backward(vs) {
		if covered[p.number[v]] {
			continue
		}
		part, err := newProduct(ctx, []*graph.Variable{v}, facts)
		if err != nil {
			return nil, err
		}
		setup += part.setupNanos()
		if len(part.vars) == len(p.vars) || setup > min(whole[0].Nanos*setupShare, maxSetupNanos) {
			return whole, nil
		}
		next := pass{product: part, Draft: part.draft(plan.Marginals, -1)}
		work += next.Nanos
		if setup+work > min(whole[0].Nanos, maxNanos) {
			return whole, nil
		}
		for _, ancestor := range part.vars {
			if n := p.number[ancestor]; !covered[n] && !ancestor.IsHidden() {
				covered[n], next.wanted = true, append(next.wanted, ancestor)
			}
		}
		parts = append(parts, next)
	}
	return parts, nil
}

func (p *product) setupNanos() (nanos float64) {
	for _, l := range p.leaves[plan.Unit+1:] {
		nanos += leafNanos + entryNanos*float64(l.table.Len())
	}
	return nanos
}
