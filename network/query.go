package network

import (
	"context"
	"math/big"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/infer"
)

// Query returns the distribution of v given the facts, in the order of
// [Var.Values]. Its evidence is the chance of the facts.
//
// The error is [discrete.ErrEmpty] if the facts cannot all hold, and ctx's if
// that ends first. It is [discrete.ErrTooLarge] if the variables are too tangled
// to sum out within about two minutes and the memory budget; the message then
// names those of the widest table.
func Query[T comparable](ctx context.Context, v Var[T], facts ...Fact) (belief discrete.Discrete[T], err error) {
	defer adviseEstimate(&err)
	defer halt.Return("network.Query", &err)
	asked := v.usable(fault.Inner)
	_, known := ask(ctx, []Node{v}, facts)
	marginal, chance := infer.Query(ctx, asked, known)
	return v.distribution(marginal, pmf.EvidenceOf(chance)), nil
}

// Beliefs are the distributions of many variables, given the same facts.
// [Var.Belief] reads them. They are immutable.
type Beliefs struct {
	vars      graph.Set
	marginals []infer.Marginal // for each of vars
	evidence  pmf.Evidence
}

// Infer is [Query] for nodes, the facts' variables, and all their ancestors at
// once, and has the same errors.
//
// Where the answers are short, it takes as long as a few queries. But exact weights
// gain digits from each variable that bears on them, and it finds such weights for
// every variable: on a chain with a fact at each step, time and memory grow with the
// square of the length. [Estimate] has no such cost.
func Infer(ctx context.Context, nodes []Node, facts ...Fact) (beliefs *Beliefs, err error) {
	defer adviseEstimate(&err)
	defer halt.Return("network.Infer", &err)
	vs, known := ask(ctx, nodes, facts)
	marginals, chance := infer.Marginals(ctx, vs, known)
	return &Beliefs{vs, marginals, pmf.EvidenceOf(chance)}, nil
}

// Belief returns what [Query] would for v and the facts of b. It panics with
// [discrete.ErrInvalid] if b does not cover v.
func (v Var[T]) Belief(b *Beliefs) discrete.Discrete[T] {
	const op fault.Op = "network.Var.Belief"
	op.Need("the Beliefs", b != nil)
	return v.distribution(&b.marginals[v.placeIn(op, b.vars)], b.evidence)
}

// Explain returns the likeliest world given the facts, and its chance given
// them. The world covers nodes, the facts' variables, and all their ancestors.
//
// It is the likeliest as a whole, so a variable need not have its own likeliest
// value in it. Among worlds that tie, the same question always gets the same
// one. The errors are those of [Query].
func Explain(ctx context.Context, nodes []Node, facts ...Fact) (world *World, chance *big.Rat, err error) {
	defer halt.Return("network.Explain", &err)
	vs, known := ask(ctx, nodes, facts)
	values, chance := infer.Explain(ctx, vs, known)
	return &World{vars: vs, values: values}, chance, nil
}

func (v Var[T]) distribution(m *infer.Marginal, evidence pmf.Evidence) discrete.Discrete[T] {
	return pmf.New(pmf.Select(v.values(), m.Values), pmf.NewBody(m.Weights()).WithEvidence(evidence))
}
