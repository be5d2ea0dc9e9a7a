package infer

import (
	"context"
	"slices"

	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// A pass is one trip up and down a plan, which finds the marginals of some variables.
type pass struct {
	*question
	draft  *plan.Forest
	wanted []*graph.Variable
}

// nanos estimates the time of p, and of reading all its answers.
func (p pass) nanos() float64 { return p.draft.Nanos + p.draft.ReduceNanos }

const (
	// The time to set up a pass.
	leafNanos, entryNanos = 4000, 30

	// Trying several passes may waste this share of the time of a single one, up to five seconds.
	setupShare, maxSetupNanos = 0.25, 5e9
)

// divide returns passes that find the marginals of vs, which are oldest first.
//
// A variable with no fact below it does not affect the others, but in a single
// pass it still ties its parents together. With few facts, a pass for each such
// variable and its ancestors can be a hundred times quicker in all. It also decides
// whether some models have an answer, since their single pass is past the limits.
func divide(ctx context.Context, vs []*graph.Variable, facts []Fact, a arithmetic) []pass {
	q := newQuestion(ctx, vs, facts, a)
	whole := pass{q, q.draft(plan.Marginals, nil, vs), vs}
	if whole.nanos()*setupShare <= q.setupNanos() {
		return []pass{whole}
	}
	pending := make([]bool, len(q.vars))
	for _, v := range vs {
		pending[q.number(v)] = true
	}
	var parts []pass
	setup, work, bytes := 0.0, 0.0, q.bytes
	for _, v := range slices.Backward(vs) {
		if !pending[q.number(v)] {
			continue
		}
		part := pass{question: newQuestion(ctx, []*graph.Variable{v}, facts, a)}
		setup, bytes = setup+part.setupNanos(), bytes+part.bytes
		if len(part.vars) == len(q.vars) || setup > min(whole.nanos()*setupShare, maxSetupNanos) || bytes > q.maxBytes {
			return []pass{whole}
		}
		for _, ancestor := range part.vars {
			if n := q.number(ancestor); pending[n] {
				pending[n], part.wanted = false, append(part.wanted, ancestor)
			}
		}
		part.draft = part.question.draft(plan.Marginals, nil, part.wanted)
		work += part.nanos()
		if setup+work > min(whole.nanos(), maxNanos) {
			return []pass{whole}
		}
		parts = append(parts, part)
	}
	return parts
}

func (q *question) setupNanos() (nanos float64) {
	for _, l := range q.leaves[plan.Unit+1:] {
		nanos += leafNanos + entryNanos*float64(l.table.Len())
	}
	return nanos
}
