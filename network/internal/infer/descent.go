package infer

import (
	"context"
	"math"
	"slices"

	"github.com/odds/odds/internal/weights"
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

// descend puts the marginal of each of wanted in its place. It follows sumUp, and keeps only the roots' numbers.
func (e *evaluation) descend(ctx context.Context, wanted []*graph.Variable, place func(*graph.Variable) *Marginal) error {
	d := descent{evaluation: e, reads: make([]int32, len(e.Tables)), place: place}
	unread := int32(len(e.Tables))
	cheapest, tableOf := e.cheapestTables(ctx), slices.Repeat([]int32{unread}, len(e.vars))
	for i := 0; i < len(wanted) && ctx.Err() == nil; i++ {
		if v := e.number(wanted[i]); e.sizes[v] == 1 {
			*place(wanted[i]) = e.certain(v)
		} else {
			tableOf[v] = cheapest[v]
			d.reads[cheapest[v]]++
		}
	}
	d.readAt.Sort(tableOf, int(unread)+1)
	for n := range e.products() {
		d.reads[n] += d.reads[e.Tables[n].X] + d.reads[e.Tables[n].Y]
	}
	for _, root := range e.Roots {
		if d.reads[root] > 0 {
			err := d.from(ctx, root)
			if err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// cheapestTables returns, for each variable, the table from which its marginal
// is quickest to read. A leaf also costs its derivative, which nothing else needs.
func (e *evaluation) cheapestTables(ctx context.Context) []int32 {
	cheapest, least := make([]int32, len(e.vars)), slices.Repeat([]float64{math.Inf(1)}, len(e.vars))
	outside := make([]float64, len(e.Tables)) // the bits of each derivative
	for n := len(e.Tables) - 1; n >= len(e.leaves) && ctx.Err() == nil; n-- {
		x, y := e.Tables[n].X, e.Tables[n].Y
		for _, pair := range [...][2]int32{{x, y}, {y, x}} {
			own, other := &e.values[pair[0]], e.values[pair[1]].Bits
			outside[pair[0]] = outside[n] + float64(other)
			nanos := float64(own.Len()) * weights.MulNanos(factor.Limbs(own.Bits), factor.Limbs(outside[pair[0]]))
			if e.IsLeaf(pair[0]) {
				nanos += float64(len(e.terms[n].Z)) * weights.MulNanos(factor.Limbs(outside[n]), factor.Limbs(other))
			}
			for _, v := range e.Tables[pair[0]].Scope {
				if nanos < least[v] {
					cheapest[v], least[v] = pair[0], nanos
				}
			}
		}
	}
	return cheapest
}

// from reads the marginals under one root. Of two factors it goes first to that with
// fewer to read, so that few derivatives wait, however deep the plan is.
func (d *descent) from(ctx context.Context, root int32) (err error) {
	family := new(family)
	for stack := []derivative{{root, units[d.arithmetic]}}; len(stack) > 0 && err == nil; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		err = d.read(ctx, at, family)
		if !d.IsLeaf(at.table) && err == nil {
			x, y, terms := d.Tables[at.table].X, d.Tables[at.table].Y, d.terms[at.table]
			if d.reads[x] < d.reads[y] {
				x, y, terms.X, terms.Y = y, x, terms.Y, terms.X
			}
			stack, err = d.push(ctx, stack, x, factor.Terms{X: terms.Z, Y: terms.Y, Z: terms.X}, at.by, d.values[y])
			if err == nil {
				stack, err = d.push(ctx, stack, y, factor.Terms{X: terms.Z, Y: terms.X, Z: terms.Y}, at.by, d.values[x])
			}
		}
		if at.table != root {
			d.space.Free(at.by)
			d.dropValues(at.table)
		}
	}
	return err
}

// push adds the derivative by table n, if anything needs it. above is that by the
// product of which n is a factor, and other is the other factor.
func (d *descent) push(ctx context.Context, stack []derivative, n int32, terms factor.Terms, above, other factor.Values) ([]derivative, error) {
	if d.reads[n] == 0 {
		return stack, nil
	}
	by, err := d.space.Sum(ctx, d.values[n].Len(), terms, above, other)
	return append(stack, derivative{n, by}), err
}

// read finds the marginals that are read from one table.
func (d *descent) read(ctx context.Context, at derivative, family *family) (err error) {
	vars, x, y := d.readAt.Members(at.table), d.values[at.table], at.by
	if len(vars) > 1 { // multiply once for all of them
		x, err = d.space.Sum(ctx, x.Len(), d.space.Pairs(x.Len(), y.Len()), x, y)
		y = units[d.arithmetic]
		defer d.space.Free(x)
	}
	for i := 0; i < len(vars) && err == nil; i++ {
		m := d.place(d.vars[vars[i]])
		*m, err = d.marginal(ctx, vars[i], at.table, x, y)
		if d.arithmetic == exactly {
			family.add(m)
		}
	}
	return err
}
