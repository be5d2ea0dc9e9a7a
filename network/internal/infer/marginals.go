package infer

import (
	"context"
	"math"
	"math/big"

	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
	"github.com/odds/odds/network/internal/graph"
)

// Marginals returns the marginal of each of vs, and the chance of the facts.
//
// A root is a sum of products, each with one entry of every table under it. So
// an entry times the root's derivative by that entry is the weight of the worlds
// that agree with it. One pass down the plan gives all the derivatives, by the
// product rule, with no division.
func Marginals(ctx context.Context, vs []*graph.Variable, facts []Fact) (map[*graph.Variable]Marginal, *big.Rat, error) {
	passes, err := divide(ctx, vs, facts)
	if err != nil {
		return nil, nil, err
	}
	found := make(map[*graph.Variable]Marginal, len(vs))
	var r *run
	for _, pass := range passes {
		r, err = pass.start(ctx, pass.Draft)
		if err == nil {
			err = r.marginals(ctx, pass.wanted, found)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	chance, err := r.chance(ctx) // the same in every pass
	return found, chance, err
}

// A descent takes derivatives from a root down.
type descent struct {
	*run
	readAt  [][]int32 // for each table, the variables whose marginals are read from it
	needed  []bool    // for each table, whether one is read from it or under it
	vars    []int32
	results []Marginal
}

// marginals adds those of vs to found.
func (r *run) marginals(ctx context.Context, vs []*graph.Variable, found map[*graph.Variable]Marginal) error {
	err := r.sumUp(ctx)
	if err != nil {
		return err
	}
	d := descent{run: r, readAt: make([][]int32, len(r.Tables)), needed: make([]bool, len(r.Tables))}
	cheapest := r.cheapestTables()
	for _, variable := range vs {
		if v := r.number[variable]; r.sizes[v] == 1 {
			found[variable] = r.certain(v)
		} else {
			d.readAt[cheapest[v]], d.needed[cheapest[v]] = append(d.readAt[cheapest[v]], v), true
		}
	}
	for n := range r.products() {
		d.needed[n] = d.needed[n] || d.needed[r.Tables[n].X] || d.needed[r.Tables[n].Y]
	}
	for _, root := range r.Roots {
		if !d.needed[root] {
			continue
		}
		d.vars, d.results = d.vars[:0], d.results[:0]
		err = d.descend(ctx, root, factor.ValuesOf(weights.Ones(1)))
		if err == nil {
			err = reduceAll(ctx, d.results)
		}
		if err != nil {
			return err
		}
		for i, v := range d.vars {
			found[r.vars[v]] = d.results[i]
		}
	}
	return nil
}

// cheapestTables returns, for each variable, the table from which its marginal
// is quickest to read. A leaf also costs its derivative, which nothing else needs.
func (r *run) cheapestTables() []int32 {
	cheapest, least := make([]int32, len(r.vars)), make([]float64, len(r.vars))
	for v := range least {
		least[v] = math.Inf(1)
	}
	outside := make([]float64, len(r.Tables)) // the bits of each derivative
	for n := len(r.Tables) - 1; n >= len(r.leaves); n-- {
		x, y := r.Tables[n].X, r.Tables[n].Y
		for _, pair := range [...][2]int32{{x, y}, {y, x}} {
			own, other := r.values[pair[0]], float64(r.values[pair[1]].Bits)
			outside[pair[0]] = outside[n] + other
			nanos := float64(own.Len()) * weights.MulNanos(factor.Limbs(float64(own.Bits)), factor.Limbs(outside[pair[0]]))
			if r.IsLeaf(pair[0]) {
				nanos += float64(len(r.terms[n].Z)) * weights.MulNanos(factor.Limbs(outside[n]), factor.Limbs(other))
			}
			for _, v := range r.Tables[pair[0]].Scope {
				if nanos < least[v] {
					cheapest[v], least[v] = pair[0], nanos
				}
			}
		}
	}
	return cheapest
}

// descend reads the marginals at and under table n, given the root's derivative by it.
func (d *descent) descend(ctx context.Context, n int32, derivative factor.Values) error {
	err := d.read(ctx, n, derivative)
	if err != nil || d.IsLeaf(n) {
		return err
	}
	x, y, terms := d.Tables[n].X, d.Tables[n].Y, d.terms[n]
	var byX, byY factor.Values
	if d.needed[x] {
		byX, err = d.space.Sum(ctx, d.values[x].Len(), factor.Terms{X: terms.Z, Y: terms.Y, Z: terms.X}, derivative, d.values[y])
	}
	if d.needed[y] && err == nil {
		byY, err = d.space.Sum(ctx, d.values[y].Len(), factor.Terms{X: terms.Z, Y: terms.X, Z: terms.Y}, derivative, d.values[x])
	}
	d.space.Free(derivative)
	if d.needed[y] && err == nil {
		err = d.descend(ctx, y, byY)
	}
	if d.needed[x] && err == nil {
		err = d.descend(ctx, x, byX)
	}
	return err
}

func (d *descent) read(ctx context.Context, n int32, derivative factor.Values) error {
	if len(d.readAt[n]) == 0 {
		return nil
	}
	terms := factor.MakeTerms(derivative.Len())
	for i := range int32(derivative.Len()) {
		terms.X[i], terms.Y[i], terms.Z[i] = i, i, i
	}
	ws, err := d.space.Sum(ctx, derivative.Len(), terms, d.values[n], derivative)
	for _, v := range d.readAt[n] {
		if err != nil {
			return err
		}
		var m Marginal
		m, err = d.marginal(ctx, v, n, ws)
		d.vars, d.results = append(d.vars, v), append(d.results, m)
	}
	d.space.Free(ws)
	return err
}
