package infer

import (
	"cmp"
	"context"
	"slices"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/network/internal/factor"
	"github.com/odds/odds/network/internal/graph"
)

// A variable is barren if there is no fact on it or below it, and so it tells nothing
// about the others. If it and all below it also have at most one parent, it needs no
// plan: its marginal is that of its parent times its law.
//
// In a plan every marginal is as long as all the laws together. Here each is only as
// long as those above it, so a star or a tree takes time in proportion to its answers.
type barrenTrees struct {
	vars  graph.Set
	tied  []bool    // for each variable, whether it is outside the trees, and so needs a plan
	below []float64 // for each variable, how many values it and the trees under it have
}

// findBarrenTrees returns those among vs, and the other variables whose marginals are needed, oldest first.
func findBarrenTrees(ctx context.Context, vs graph.Set, facts []Fact) (t barrenTrees, rest []*graph.Variable) {
	t = barrenTrees{vs, make([]bool, len(vs)), make([]float64, len(vs))}
	for _, f := range facts {
		t.tied[vs.Index(f.About)] = true
	}
	for i, v := range slices.Backward(vs) {
		halt.Check(ctx)
		t.tied[i] = t.tied[i] || len(v.Law.Given) > 1
		if t.tied[i] && (!v.IsHidden() || t.below[i] > 0) {
			rest = append(rest, v)
		}
		t.below[i] += float64(v.Size)
		for _, parent := range v.Law.Given {
			if p := vs.Index(parent); t.tied[i] {
				t.tied[p] = true
			} else {
				t.below[p] += t.below[i]
			}
		}
	}
	slices.Reverse(rest)
	return t, rest
}

// shortBits is the longest marginal that is reduced at once. That takes no time to speak
// of, and keeps a deep tree short if its answers are.
const shortBits = 256

// fill adds the marginals of the trees to found, which has all the others.
func (t barrenTrees) fill(ctx context.Context, found []Marginal, a arithmetic) {
	q := question{ctx: ctx, arithmetic: a, vars: t.vars, maxBytes: maxBytes()}
	var space factor.Space
	for i, v := range t.vars {
		if t.tied[i] {
			q.bytes += marginalBytes + found[i].sums.Bytes()
			continue
		}
		l, m, parent := q.newLeaf(v, v.Law), &found[i], &Marginal{sums: units[a]}
		if len(v.Law.Given) > 0 {
			parent = &found[l.scope[0]]
		}
		terms := l.termsWith(parent, &space)
		q.weigh(&l)
		// Long weights only grow down a tree, so every value under v will take at least as much.
		if q.bytes+t.below[i]*float64(parent.sums.Bits+l.values.Bits)/8 > q.maxBytes {
			halt.On(TooLong{budget.Refusal("the exact weights of the answers would pass the %s that there is room for", budget.Size(q.maxBytes))})
		}
		sums := factor.Sum(ctx, v.Size, terms, l.values, parent.sums)
		*m = newMarginal(graph.UpTo(v.Size), sums)
		q.bytes += marginalBytes + sums.Bytes()
		switch {
		case a == inFloats:
		case sums.Bits <= shortBits:
			m.sums = factor.ValuesOf(m.sums.Reduce())
		default:
			cmp.Or(parent.family, new(family)).add(m)
		}
	}
}

// termsWith drops the entries of l whose row the marginal of its parent rules out.
// It returns the terms that take the rest, times that marginal, to l's own values.
func (l *leaf) termsWith(parent *Marginal, space *factor.Space) factor.Terms {
	terms, kept := space.Pairs(len(l.entries), 1), 0
	for _, entry := range l.entries {
		values := l.table.Values(entry)
		row, possible := slices.BinarySearch(parent.Values, values[0])
		if possible || len(values) == 1 {
			l.entries[kept], terms.Y[kept], terms.Z[kept] = entry, int32(row), values[len(values)-1]
			kept++
		}
	}
	l.entries = l.entries[:kept]
	return terms.Slice(0, kept)
}
