// Package infer answers questions about a network.
//
// The chance of a world and the facts is a product of tables: one for the law of
// each variable, and one for each fact. With each table over a common
// denominator, every answer is a sum, or a maximum, of products of integers.
// An estimate takes the same sums in floats.
//
// A question gathers those tables, package plan chooses the order in which to
// multiply them, and an evaluation carries that out with package factor.
// Every failure leaves through package halt.
package infer

import (
	"context"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// A Fact scores the values of one variable.
type Fact struct {
	About   *graph.Variable
	Chances *graph.Law // with nothing given
	Forces  bool       // Chances takes the place of the variable's law
}

// An arithmetic is the kind of number that a question is answered in.
type arithmetic int

const (
	exactly arithmetic = iota
	inFloats
)

// units are the table that is just 1, in each arithmetic. Nothing may write to them.
var units = [...]factor.Values{
	exactly:  factor.ValuesOf(weights.Ones(1)),
	inFloats: {Floats: []factor.Float{factor.FloatOf(weights.One)}},
}

// A question is the tables whose product gives an answer. It knows each variable by
// its place in vars. A value is alive unless the facts are known to rule it out.
type question struct {
	ctx context.Context
	arithmetic
	vars    graph.Set
	alive   [][]bool   // for each value of each variable
	sizes   []int      // how many values of each variable are alive
	leaves  []leaf     // the first is plan.Unit
	divisor []*big.Int // the leaves' denominators, if it is exact

	bytes, maxBytes float64 // what it takes before the numbers of any product, and may take in all
}

// A leaf is a law or a fact as one question sees it. It is a leaf of the question's plan.
type leaf struct {
	table   *graph.Law
	scope   []int32       // the variables that table is given, and last the one that it is about
	entries []int32       // the places of the entries of table whose values are all alive
	values  factor.Values // for each of entries
}

// own returns the variable whose chances l gives.
func (l *leaf) own() int32 { return l.scope[len(l.scope)-1] }

// newQuestion gathers the tables of vs, the facts, and all that they depend on.
// Any other variable would only multiply the answer by 1.
func newQuestion(ctx context.Context, vs []*graph.Variable, facts []Fact, a arithmetic) *question {
	forced := map[*graph.Variable]bool{}
	vs = slices.Grow(slices.Clip(vs), len(facts))
	for _, f := range facts {
		vs = append(vs, f.About)
		if f.Forces {
			forced[f.About] = true
		}
	}
	q := &question{ctx: ctx, arithmetic: a, maxBytes: maxBytes(), vars: graph.Reach(ctx, vs, func(v *graph.Variable) []*graph.Variable {
		if forced[v] {
			return nil
		}
		return v.Law.Given
	})}
	q.reserve(len(facts))
	q.alive, q.sizes = make([][]bool, len(q.vars)), make([]int, len(q.vars))
	q.leaves = make([]leaf, 1, 1+len(q.vars)+len(facts))
	for i, v := range q.vars {
		q.alive[i], q.sizes[i] = slices.Repeat([]bool{true}, v.Size), v.Size
		if !forced[v] {
			q.leaves = append(q.leaves, q.newLeaf(v, v.Law))
		}
	}
	for _, f := range facts {
		q.leaves = append(q.leaves, q.newLeaf(f.About, f.Chances))
	}
	q.prune()
	q.weighLeaves()
	return q
}

// newLeaf returns the leaf for a table about v, with all its entries and no numbers yet.
func (q *question) newLeaf(v *graph.Variable, table *graph.Law) leaf {
	halt.Check(q.ctx)
	both := graph.UpTo(table.Len() + len(table.Given) + 1) // one allocation
	l := leaf{table: table, entries: both[:table.Len()], scope: both[table.Len():]}
	for i, given := range table.Given {
		l.scope[i] = q.number(given)
	}
	l.scope[len(table.Given)] = q.number(v)
	return l
}

func (q *question) number(v *graph.Variable) int32 { return int32(q.vars.Index(v)) }

// living returns the values of v that are alive.
func (q *question) living(v int32) []int32 {
	values := make([]int32, 0, q.sizes[v])
	for value, alive := range q.alive[v] {
		if alive {
			values = append(values, int32(value))
		}
	}
	return values
}

// draft returns a first plan for q. keep, unless nil, is not summed out, and the marginals of wanted will be read.
func (q *question) draft(goal plan.Goal, keep *graph.Variable, wanted []*graph.Variable) *plan.Forest {
	problem := plan.Problem{Sizes: q.sizes, Leaves: make([]plan.Shape, len(q.leaves)), Keep: -1, Goal: goal, InFloats: q.arithmetic == inFloats}
	if keep != nil {
		problem.Keep = q.number(keep)
	}
	answers := make([]int32, len(q.vars))
	for _, variable := range wanted {
		if v := q.number(variable); q.sizes[v] > 1 {
			answers[v] = int32(q.sizes[v])
		}
	}
	problem.Leaves[plan.Unit].Entries = 1
	scopes := make([]int32, 0, 2*len(q.leaves))
	for n := plan.Unit + 1; n < len(q.leaves); n++ {
		halt.Check(q.ctx)
		l, first := &q.leaves[n], len(scopes)
		for _, v := range l.scope {
			if q.sizes[v] > 1 {
				scopes = append(scopes, v)
			}
		}
		problem.Leaves[n] = plan.Shape{Scope: scopes[first:], Entries: float64(len(l.entries)), Bits: q.rowBits(n), Answers: answers[l.own()]}
		answers[l.own()] = 0 // not again for a fact about it
	}
	return problem.Draft(q.ctx, q.hints)
}
