package infer

import (
	"math"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/network/internal/factor"
	"github.com/odds/odds/network/internal/graph"
)

// A descent finds many marginals in one trip back down a plan, by reverse-mode differentiation.
//
// A root is a sum of products, each with one entry of every table under it. So an
// entry times the root's derivative by that entry is the weight of the worlds that
// agree with it, and any table that has a variable gives its marginal. If z sums
// terms x·y, the derivative by x sums terms z'·y, where z' is the derivative by z.
// That takes no division.
type descent struct {
	*evaluation
	readAt factor.Groups // for each table, the variables whose marginals are read from it
	reads  []int32       // for each table, how many are read from it and under it
	place  func(*graph.Variable) *Marginal
}

// A derivative is that of a root by each entry of one table under it.
type derivative struct {
	table int32
	by    factor.Values
}

// descend puts the marginal of each of wanted in its place. It follows ascend, and keeps only the roots' numbers.
func (e *evaluation) descend(wanted []*graph.Variable, place func(*graph.Variable) *Marginal) {
	d := descent{evaluation: e, reads: make([]int32, len(e.Tables)), place: place}
	unread := int32(len(e.Tables)) // the group of the variables that no table is read for
	smallest, tableOf := e.smallestTables(), slices.Repeat([]int32{unread}, len(e.vars))
	for _, variable := range wanted {
		halt.Check(e.ctx)
		if v := e.number(variable); e.sizes[v] == 1 {
			*place(variable) = e.certain(v)
		} else {
			tableOf[v] = smallest[v]
			d.reads[smallest[v]]++
		}
	}
	d.readAt.Sort(tableOf, int(unread)+1)
	for n := range e.products() {
		d.reads[n] += d.reads[e.Tables[n].X] + d.reads[e.Tables[n].Y]
	}
	for _, root := range e.Roots {
		if d.reads[root] > 0 {
			d.from(root)
		}
	}
}

// smallestTables returns, for each variable, the table with the fewest entries that has it.
// A product wins a tie, since its derivative is needed anyway.
func (e *evaluation) smallestTables() []int32 {
	smallest, fewest := make([]int32, len(e.vars)), slices.Repeat([]int{math.MaxInt}, len(e.vars))
	for n, table := range slices.Backward(e.Tables) {
		halt.Check(e.ctx)
		for _, v := range table.Scope {
			if entries := len(e.keys[n].List); entries < fewest[v] {
				smallest[v], fewest[v] = int32(n), entries
			}
		}
	}
	return smallest
}

// from reads the marginals under one root. Of two factors it goes first to that with
// fewer to read, so that few derivatives wait, however deep the plan is.
func (d *descent) from(root int32) {
	family, stack := new(family), []derivative{{root, units[d.arithmetic]}}
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		d.read(at, family)
		if d.IsLeaf(at.table) {
			continue
		}
		x, y, terms := d.Tables[at.table].X, d.Tables[at.table].Y, d.terms[at.table]
		if d.reads[x] < d.reads[y] {
			x, y, terms.X, terms.Y = y, x, terms.Y, terms.X
		}
		if d.reads[x] > 0 {
			stack = append(stack, derivative{x, factor.Sum(d.ctx, d.values[x].Len(), factor.Terms{X: terms.Z, Y: terms.Y, Z: terms.X}, at.by, d.values[y])})
		}
		if d.reads[y] > 0 {
			stack = append(stack, derivative{y, factor.Sum(d.ctx, d.values[y].Len(), factor.Terms{X: terms.Z, Y: terms.X, Z: terms.Y}, at.by, d.values[x])})
		}
		if at.table != root {
			forget(d.evaluation, d.values, at.table)
		}
	}
}

// read finds the marginals that are read from one table, given the derivative by it.
func (d *descent) read(at derivative, family *family) {
	vars, x, y := d.readAt.Members(at.table), d.values[at.table], at.by
	if len(vars) > 1 { // multiply once for all of them
		x, y = factor.Sum(d.ctx, x.Len(), d.space.Pairs(x.Len(), y.Len()), x, y), units[d.arithmetic]
	}
	for _, v := range vars {
		m := d.place(d.vars[v])
		*m = d.marginal(v, at.table, x, y)
		if d.arithmetic == exactly {
			family.add(m)
		}
	}
}
