package linsolve

import (
	"context"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
)

// A peeling is an order in which the unknowns follow from the seeds, one at a time.
// Without the seeds and the spare equations, the matrix is triangular in that order.
type peeling struct {
	*System
	ctx        context.Context
	room       fraction.Room
	seeds      []int32
	deductions []deduction
	spare      []int32 // the equations that no deduction uses, as many as the seeds
}

// A deduction finds an unknown from an equation in which all the others are known.
type deduction struct{ equation, unknown int32 }

// peel finds a peeling with few seeds. Whenever no equation has a single unknown
// left, it makes a seed of the most used unknown in an equation that has fewest.
func (a *System) peel(ctx context.Context) *peeling {
	n := a.Links.Len()
	p := &peeling{System: a, ctx: ctx, room: fraction.NewRoom(), deductions: make([]deduction, 0, n)}
	f := frontier{links: &a.Links, users: a.Links.Transposed(ctx, n, nil), known: make([]bool, n), left: make([]int32, n)}
	for i := range n {
		halt.Check(ctx)
		f.file(i, int32(len(a.Links.At(i)))+1)
	}
	used := make([]bool, n)
	for range n {
		halt.Check(ctx)
		equation := f.nearest()
		unknown := f.mostUsed(equation)
		if f.left[equation] == 1 {
			equation = f.shortest(unknown, equation)
			p.deductions, used[equation] = append(p.deductions, deduction{equation, unknown}), true
		} else {
			p.seeds = append(p.seeds, unknown)
		}
		f.learn(unknown)
	}
	for i := range n {
		if !used[i] {
			p.spare = append(p.spare, i)
		}
	}
	return p
}

// A frontier tracks how many unknowns each equation has left. Equation i has unknown i,
// and those that links lists for it.
type frontier struct {
	links  *sparse.Rows
	users  sparse.Rows // for each unknown, the other equations that have it
	known  []bool
	left   []int32
	byLeft [][]int32 // the equations that have, or once had, each number left
	fewest int32     // no equation has fewer, but for those with none
}

// file records that an equation has that many unknowns left.
func (f *frontier) file(equation, left int32) {
	f.left[equation] = left
	if left == 0 {
		return
	}
	for int(left) >= len(f.byLeft) {
		f.byLeft = append(f.byLeft, nil)
	}
	f.byLeft[left], f.fewest = sparse.Append(f.byLeft[left], equation), min(f.fewest, left)
}

// learn takes an unknown out of every equation.
func (f *frontier) learn(unknown int32) {
	f.known[unknown] = true
	f.file(unknown, f.left[unknown]-1)
	for _, equation := range f.users.At(unknown) {
		f.file(equation, f.left[equation]-1)
	}
}

// nearest returns an equation with the fewest unknowns left, but some.
func (f *frontier) nearest() int32 {
	for {
		switch filed := f.byLeft[f.fewest]; {
		case len(filed) == 0:
			f.fewest++
		case f.left[filed[len(filed)-1]] != f.fewest:
			f.byLeft[f.fewest] = filed[:len(filed)-1]
		default:
			return filed[len(filed)-1]
		}
	}
}

// mostUsed returns, of the unknowns left in an equation, the one with the most users.
func (f *frontier) mostUsed(equation int32) int32 {
	best := equation
	for _, j := range f.links.At(equation) {
		if !f.known[j] && (f.known[best] || len(f.users.At(j)) > len(f.users.At(best))) {
			best = j
		}
	}
	return best
}

// shortest returns, of the equations that have only unknown left, the one with the
// fewest terms. best is one of them.
func (f *frontier) shortest(unknown, best int32) int32 {
	for _, equations := range [][]int32{f.users.At(unknown), {unknown}} {
		for _, i := range equations {
			if f.left[i] == 1 && len(f.links.At(i)) <= len(f.links.At(best)) {
				best = i
			}
		}
	}
	return best
}
