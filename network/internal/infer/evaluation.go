package infer

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// An evaluation carries out a plan for a question.
type evaluation struct {
	*question
	*plan.Forest
	keys   []factor.Keys   // for each table
	values []factor.Values // for each table
	terms  []factor.Terms  // for each product, unless the goal is Total, which needs them only once
	codes  [][]uint64      // for each value of each variable that is alive, its bits in a key
	space  factor.Space
}

// sumUp returns the evaluation of a question about vs, carried from the leaves to the roots.
func sumUp(ctx context.Context, vs []*graph.Variable, facts []Fact, goal plan.Goal, keep *graph.Variable) *evaluation {
	q := newQuestion(ctx, vs, facts, exactly)
	e := q.start(q.draft(goal, keep, nil))
	e.ascend()
	return e
}

// start returns an evaluation whose leaves are ready, unless the best plan that is found is past the limits.
func (q *question) start(draft *plan.Forest) *evaluation {
	e := &evaluation{question: q, Forest: draft.Finish(q.ctx)}
	e.admit()
	e.keyLeaves()
	e.values = make([]factor.Values, len(e.Tables))
	for n := range e.leaves {
		e.values[n] = e.leaves[n].values
	}
	if e.Goal != plan.Total {
		e.terms = make([]factor.Terms, len(e.Tables))
	}
	return e
}

// keyLeaves gives each entry of each leaf its key.
func (e *evaluation) keyLeaves() {
	e.keys = make([]factor.Keys, len(e.Tables))
	e.assignCodes()
	for n, l := range e.leaves {
		halt.Check(e.ctx)
		keys := make([]uint64, l.values.Len())
		for i, entry := range l.entries {
			for column, value := range l.table.Values(entry) {
				keys[i] |= e.codes[l.scope[column]][value]
			}
		}
		e.keys[n] = factor.Keys{List: keys, Mask: e.Mask(l.scope)}
	}
}

// assignCodes numbers the living values of each variable from 0, in its field: the bits of a
// key that hold it. Those need not be adjacent, and (code-field)&field adds 1 within them.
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
func (e *evaluation) join(n int32) (terms factor.Terms) {
	e.keys[n], terms = e.space.Join(e.ctx, e.Mask(e.Tables[n].Scope))
	if len(terms.Z) == 0 {
		halt.On(errImpossible)
	}
	return terms
}

// ascend works out every table from the leaves to the roots.
func (e *evaluation) ascend() {
	for n := range e.products() {
		e.match(n)
		terms, x, y := e.join(n), e.Tables[n].X, e.Tables[n].Y
		e.values[n] = factor.Sum(e.ctx, len(e.keys[n].List), terms, e.values[x], e.values[y])
		if e.Goal == plan.Total {
			forget(e, e.keys, x, y)
			forget(e, e.values, x, y)
		} else {
			e.terms[n] = terms
			e.space.KeepTerms()
		}
	}
}

// forget clears held[n] for each n of tables that is not a leaf, so that its memory can be freed.
func forget[T any](e *evaluation, held []T, tables ...int32) {
	for _, n := range tables {
		if !e.IsLeaf(n) {
			clear(held[n : n+1])
		}
	}
}

// chance returns Π roots / (Π denominators of the leaves × given). If the roots are sums and
// given is noFacts, that is the chance of the facts. If they are maxima and given is that
// chance, it is the chance of the likeliest world given the facts.
func (e *evaluation) chance(given *big.Rat) *big.Rat {
	sums, views := make([]*big.Int, len(e.Roots)), make([]big.Int, len(e.Roots))
	for i, root := range e.Roots {
		sums[i] = e.values[root].Sum().View(&views[i])
	}
	num, den := weights.Product(e.ctx, append(sums, given.Denom())), weights.Product(e.ctx, append(e.divisor, given.Num()))
	return weights.FractionContext(e.ctx, num, den)
}

// noFacts is the chance of having seen nothing.
var noFacts = big.NewRat(1, 1)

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
		values[vs.Index(e.vars[l.own()])] = l.table.Values(l.entries[chosen[n]])[len(l.scope)-1]
	}
	return values
}
