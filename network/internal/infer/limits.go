package infer

import (
	"fmt"
	"math"
	"slices"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// maxNanos bounds the estimated time of a question on one core. An estimate may be
// several times too high, and this still admits any question that takes 30 s.
const maxNanos = 120e9

// maxBytes returns the memory that a question may take.
func maxBytes() float64 {
	const mostTerms = 1 << 30 // so that an int32 counts those of a table
	return min(float64(budget.ResultBytes()), mostTerms*plan.JoinBytes)
}

// The memory beside the numbers, which is most of a long chain.
const (
	// A variable takes this with its leaf, a product and their garbage, measured on chains and stars of a million.
	variableBytes, factBytes = 2800, 200

	marginalBytes = 200
	entryBytes    = 12 // of a leaf
)

// reserve charges q for its variables and that many facts, before their tables are made.
// The charge counts the network itself and garbage, so it is a share of the whole budget.
func (q *question) reserve(facts int) {
	bytes := float64(len(q.vars))*variableBytes + float64(facts)*factBytes
	q.bytes = bytes / float64(budget.Whole()) * q.maxBytes
	if q.bytes > q.maxBytes {
		budget.Refuse("%d variables and %d facts need about %s, with a table for each", len(q.vars), facts, budget.Size(bytes))
	}
}

// overrun returns cost as a multiple of the limit on memory or on time, whichever is more.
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
		return budget.Refusal("the tables need about %s or more, and there is room for %s; %s", budget.Size(q.bytes+cost.Bytes), budget.Size(q.maxBytes), widest)
	}
	return fault.New(fault.ErrTooLarge, "the answer needs about %.3g s, which is past the limit of %g s; %s", cost.Nanos/1e9, maxNanos/1e9, widest)
}

// A TooLong is a refusal for the length of exact weights, where floats would fit.
type TooLong struct{ error }

func (t TooLong) Unwrap() error { return t.error }

// need halts with ErrTooLarge if cost is past the limits.
func (e *evaluation) need(cost plan.Cost) {
	if e.overrun(cost) <= 1 {
		return
	}
	err := e.tooLarge(cost)
	if e.arithmetic == exactly && e.Fields != nil && e.overrun(e.CostInFloats(e.ctx)) <= 1 {
		halt.On(TooLong{err})
	}
	halt.On(fmt.Errorf("%w; Sample can still draw from the network, but takes no facts", err))
}

// maxOverestimate is how far an estimate may pass the limits and still be checked
// against the true zeros. On the standard networks it is up to 5 times too high.
const maxOverestimate = 16

// admit halts with ErrTooLarge if e is past the limits. The true cost depends on where the
// zeros of the tables fall, so the plan has only an estimate and an upper bound. If those
// leave it open, it joins the keys alone, with no arithmetic, to find out.
func (e *evaluation) admit() {
	if e.Fields == nil {
		e.need(e.Cost)
	}
	switch bound, estimate := e.overrun(e.Bound(e.ctx)), e.overrun(e.Cost); {
	case bound <= 1:
	case estimate > max(1, min(maxOverestimate, bound/estimate)): // with few zeros, it is close to the truth
		e.need(e.Cost)
	default:
		e.rehearse()
	}
}

// rehearse counts the terms and entries of each product, until they pass the limits.
func (e *evaluation) rehearse() {
	e.keyLeaves()
	var cost plan.Cost
	for n := range e.products() {
		t, ahead := &e.Tables[n], cost
		t.Terms, t.Entries = float64(e.match(n)), 0
		e.Charge(&ahead, n)
		e.need(ahead)
		e.join(n)
		t.Entries = float64(len(e.keys[n].List))
		e.Charge(&cost, n)
		e.need(cost)
		forget(e, e.keys, t.X, t.Y)
	}
}
