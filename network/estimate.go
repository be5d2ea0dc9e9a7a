package network

import (
	"context"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/infer"
)

// Estimates are [Beliefs] in floats. [Var.Chance] reads them. They are immutable.
type Estimates struct {
	vars        graph.Set
	marginals   []infer.Marginal // for each of vars
	logEvidence float64
}

// Estimate is [Infer] in floats, for networks whose exact weights grow too long. It
// takes the same sums, and has the same errors. Its cost on a chain is linear.
//
// Nothing underflows on the way, however rare the facts, so [discrete.ErrEmpty]
// means that they are impossible.
func Estimate(ctx context.Context, nodes []Node, facts ...Fact) (estimates *Estimates, err error) {
	defer halt.Return("network.Estimate", &err)
	vs, known := ask(ctx, nodes, facts)
	marginals, logEvidence := infer.Estimate(ctx, vs, known)
	return &Estimates{vs, marginals, logEvidence}, nil
}

// Chance returns the chance that v is x, given the facts of e. One above 1e-300 is
// within 1e-9 of itself. It is 0 if x is not among [Var.Values].
//
// It panics with [discrete.ErrInvalid] if e does not cover v.
func (v Var[T]) Chance(e *Estimates, x T) float64 {
	const op fault.Op = "network.Var.Chance"
	value := v.number(op, x)
	op.Need("the Estimates", e != nil)
	return e.marginals[v.placeIn(op, e.vars)].Chance(value)
}

// LogEvidence returns the natural logarithm of the chance of the facts, to within
// 1e-9 times its size, or 1e-9 if that is more.
func (e *Estimates) LogEvidence() float64 {
	fault.Op("network.Estimates.LogEvidence").Need("the Estimates", e != nil)
	return e.logEvidence
}
