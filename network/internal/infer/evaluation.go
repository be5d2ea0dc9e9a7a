package infer

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// An evaluation carries out a plan for a question.
type evaluation struct {
	*question
	*plan.Plan
	keys   []factor.Keys   // for each table
	values []factor.Values // for each table
	terms  []factor.Terms  // for each table, if the goal goes back down
	codes  [][]uint64      // for each value of each variable that is alive, its bits in a key
	space  factor.Space
}

// begin gathers and plans a question about vs, with no marginals to be read.
func begin(ctx context.Context, vs []*graph.Variable, facts []Fact, goal plan.Goal, keep *graph.Variable) (*evaluation, error) {
	q, err := newQuestion(ctx, vs, facts, exactly)
	if err != nil {
		return nil, err
	}
	kept := int32(-1)
	if keep != nil {
		kept = q.number(keep)
	}
	draft, err := q.draft(ctx, goal, kept, nil)
	if err != nil {
		return nil, err
	}
	return q.start(ctx, draft)
}

// start returns an evaluation whose leaves are ready, unless the best plan that is found is past the limits.
func (q *question) start(ctx context.Context, draft *plan.Plan) (*evaluation, error) {
	best, err := draft.Finish(ctx)
	if err != nil {
		return nil, err
	}
	e := &evaluation{question: q, Plan: best}
	err = e.admit(ctx)
	if err != nil {
		return nil, err
	}
	e.keyLeaves(ctx)
	e.values = make([]factor.Values, len(e.Tables))
	for n := 0; n < len(e.leaves) && ctx.Err() == nil; n++ {
		e.values[n] = e.leaves[n].values
	}
	if e.Goal != plan.Total {
		e.terms = make([]factor.Terms, len(e.Tables))
	}
	return e, ctx.Err()
}

// keyLeaves gives each entry of each leaf its key.
func (e *evaluation) keyLeaves(ctx context.Context) {
	e.keys = make([]factor.Keys, len(e.Tables))
	e.assignCodes()
	for n := 0; n < len(e.leaves) && ctx.Err() == nil; n++ {
		l := &e.leaves[n]
		keys := make([]uint64, l.values.Len())
		for i, entry := range l.entries {
			for column, value := range l.table.Values(int(entry)) {
				keys[i] |= e.codes[l.scope[column]][value]
			}
		}
		e.keys[n] = factor.Keys{List: keys, Mask: e.Mask(l.scope)}
	}
}

// assignCodes counts up through the bits of each variable's field, which need not be adjacent.
func (e *evaluation) assignCodes() {
	e.codes = make([][]uint64, len(e.vars))
	for v, field := range e.Fields {
		e.codes[v] = make([]uint64, len(e.alive[v]))
		code := uint64(0)
		for value, alive := range e.alive[v] {
			if alive {
				e.codes[v][value], code = code, (code-field)&field
			}
		}
	}
}

// products returns the numbers of the tables that are not leaves, each after its factors.
func (e *evaluation) products() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for n := int32(len(e.leaves)); int(n) < len(e.Tables) && yield(n); n++ {
		}
	}
}

// match returns how many terms product n has. It makes X the larger factor.
func (e *evaluation) match(n int32) int64 {
	t := &e.Tables[n]
	if len(e.keys[t.X].List) < len(e.keys[t.Y].List) {
		t.X, t.Y = t.Y, t.X
	}
	return e.space.Match(e.keys[t.X], e.keys[t.Y])
}

// join finds the keys of product n, which was just matched. The terms are good until the next call.
func (e *evaluation) join(ctx context.Context, n int32) (terms factor.Terms, err error) {
	e.keys[n], terms, err = e.space.Join(ctx, e.Mask(e.Tables[n].Scope))
	if err == nil && len(terms.Z) == 0 {
		err = errImpossible
	}
	return terms, err
}

// sumUp works out every table from the leaves to the roots.
func (e *evaluation) sumUp(ctx context.Context) error {
	for n := range e.products() {
		e.match(n)
		terms, err := e.join(ctx, n)
		if err != nil {
			return err
		}
		x, y := e.Tables[n].X, e.Tables[n].Y
		e.values[n], err = e.space.Sum(ctx, len(e.keys[n].List), terms, e.values[x], e.values[y])
		if err != nil {
			return err
		}
		if e.Goal == plan.Total {
			forget(e, e.keys, x, y)
			e.dropValues(x, y)
		} else {
			e.terms[n] = terms.Clone()
		}
	}
	return nil
}

// forget lets go of what held has for those of the tables that are not leaves.
func forget[T any](e *evaluation, held []T, tables ...int32) {
	for _, n := range tables {
		if !e.IsLeaf(n) {
			clear(held[n : n+1])
		}
	}
}

// dropValues is forget for values, whose memory is used again.
func (e *evaluation) dropValues(tables ...int32) {
	for _, n := range tables {
		if !e.IsLeaf(n) {
			e.space.Free(e.values[n])
			e.values[n] = factor.Values{}
		}
	}
}

// chance returns that of the facts: the product of the roots' sums, over that of the leaves' denominators.
func (e *evaluation) chance(ctx context.Context) (*big.Rat, error) {
	return weights.FractionContext(ctx, e.rootProduct(), weights.Product(e.divisor))
}

func (e *evaluation) rootProduct() *big.Int {
	sums, views := make([]*big.Int, len(e.Roots)), make([]big.Int, len(e.Roots))
	for i, root := range e.Roots {
		sums[i] = e.values[root].Sum().View(&views[i])
	}
	return weights.Product(sums)
}

// trace follows one term of each product, from the roots down to an entry of each leaf.
// choose says which, among the terms of one entry. It returns the value that this gives
// each of vs, and -1 for those that are not in the question.
func (e *evaluation) trace(vs graph.Set, choose func(n int, entry int32) (term int32)) []int32 {
	chosen, values := make([]int32, len(e.Tables)), slices.Repeat([]int32{-1}, len(vs))
	for n := len(e.Tables) - 1; n >= len(e.leaves); n-- {
		t := choose(n, chosen[n])
		chosen[e.Tables[n].X], chosen[e.Tables[n].Y] = e.terms[n].X[t], e.terms[n].Y[t]
	}
	for v, variable := range e.vars { // one with a single value may have no leaf
		values[vs.Index(variable)] = int32(slices.Index(e.alive[v], true))
	}
	for n := plan.Unit + 1; n < len(e.leaves); n++ {
		l := &e.leaves[n]
		values[vs.Index(e.vars[l.own()])] = l.table.Values(int(l.entries[chosen[n]]))[len(l.scope)-1]
	}
	return values
}
