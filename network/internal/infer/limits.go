package infer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// maxNanos bounds the estimated time of a question on one core. It leaves room for the
// estimate's error above the 30 s that are promised.
const maxNanos = 120e9

// maxBytes returns the memory that a question may take.
func maxBytes() float64 {
	const mostTerms = 1 << 30 // so that an int32 counts those of a table
	return min(float64(budget.ResultBytes()), mostTerms*plan.JoinBytes)
}

// The memory of the bookkeeping, garbage included, which is most of a long chain. Set by BenchmarkChain.
const (
	variableBytes = 1600 // with the leaf for its law, and a product
	factBytes     = 200
	marginalBytes = 200
	entryBytes    = 12 // of a leaf, beside its number
)

// reserve charges q for the bookkeeping of that many variables and facts, before it is allocated.
func (q *question) reserve(ctx context.Context, variables, facts int) error {
	q.bytes = float64(variables)*variableBytes + float64(facts)*factBytes
	if q.bytes > q.maxBytes && ctx.Err() == nil {
		return budget.Refusal("the tables of %d variables and %d facts need about %s, and there is room for %s",
			variables, facts, budget.Size(q.bytes), budget.Size(q.maxBytes))
	}
	return ctx.Err()
}

// overrun returns cost as a multiple of the limits.
func (q *question) overrun(cost plan.Cost) float64 {
	return max((q.bytes+cost.Bytes)/q.maxBytes, cost.Nanos/maxNanos)
}

// tooLarge returns the refusal of a cost that is past the limits.
func (q *question) tooLarge(cost plan.Cost) error {
	var names []string
	for _, v := range slices.Sorted(slices.Values(slices.Concat(cost.Widest[:]...))) {
		names = append(names, q.vars[v].Name)
	}
	widest := "the widest table is over " + graph.List(slices.Compact(names), "")
	switch {
	case math.IsInf(cost.Bytes, 1):
		return fault.New(fault.ErrTooLarge, "the answer needs a table over more than 2^64 combinations; %s", widest)
	case q.bytes+cost.Bytes > q.maxBytes:
		return budget.Refusal("the tables need about %s, and there is room for %s; %s", budget.Size(q.bytes+cost.Bytes), budget.Size(q.maxBytes), widest)
	}
	return fault.New(fault.ErrTooLarge, "the answer needs about %.3g s, which is past the limit of %g s; %s", cost.Nanos/1e9, maxNanos/1e9, widest)
}

// A tooLong is a refusal for the length of exact weights, where floats would fit.
type tooLong struct{ error }

func (t tooLong) Unwrap() error { return t.error }

// adviseEstimate adds that advice to a [tooLong]. It is only for the questions that an estimate answers too.
func adviseEstimate(err error) error {
	if errors.As(err, new(tooLong)) {
		return fmt.Errorf("%w; the exact weights are long, and Estimate answers in floats", err)
	}
	return err
}

// refuse returns the refusal of e, which it consumes, for that cost.
func (e *evaluation) refuse(ctx context.Context, cost plan.Cost) error {
	err := e.tooLarge(cost)
	if e.arithmetic == exactly && e.Fields != nil && e.overrun(e.CostInFloats(ctx)) <= 1 {
		return cmp.Or[error](ctx.Err(), tooLong{err})
	}
	return cmp.Or(ctx.Err(), fmt.Errorf("%w; Sample can still draw from the network, but takes no facts", err))
}

// maxOverestimate is how far an estimate may pass the limits and still be checked
// against the true zeros. On the standard networks it is up to 5 times too high.
const maxOverestimate = 16

// admit is ErrTooLarge if e is past the limits. If that depends on where the
// zeros fall, it joins the keys alone to find out.
func (e *evaluation) admit(ctx context.Context) error {
	if e.Fields == nil {
		return e.refuse(ctx, e.Cost)
	}
	bound, estimate := e.overrun(e.Bound(ctx)), e.overrun(e.Cost)
	switch {
	case bound <= 1:
		return ctx.Err()
	case estimate > min(maxOverestimate, bound/estimate): // with few zeros, it is close to the truth
		return e.refuse(ctx, e.Cost)
	}
	return e.rehearse(ctx)
}

// rehearse counts the terms and entries of each product, until they pass the limits.
func (e *evaluation) rehearse(ctx context.Context) error {
	e.keyLeaves(ctx)
	var cost plan.Cost
	for n := range e.products() {
		t, ahead := &e.Tables[n], cost
		t.Terms, t.Entries = float64(e.match(n)), 0
		e.Charge(&ahead, n)
		if e.overrun(ahead) > 1 {
			return e.refuse(ctx, ahead)
		}
		_, err := e.join(ctx, n)
		if err != nil {
			return err
		}
		t.Entries = float64(len(e.keys[n].List))
		e.Charge(&cost, n)
		if e.overrun(cost) > 1 {
			return e.refuse(ctx, cost)
		}
		forget(e, e.keys, t.X, t.Y)
	}
	return nil
}
