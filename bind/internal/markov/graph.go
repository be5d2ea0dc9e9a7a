// Package markov solves finite Markov chains whose states are numbers.
//
// It splits the states into strongly connected components, and pushes probability,
// or mass, through them in topological order. Only a component with a cycle needs a
// linear system. A component is closed if no run ever leaves it, ends or is rejected.
//
// Every solver may give up, by [halt.On], with its context's error or with ErrTooLarge.
package markov

import (
	"context"
	"slices"

	"github.com/odds/odds/bind/internal/linsolve"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A Graph is rows, each a random step to some states, its targets, with whole weights
// over a total. In a chain, row s is the step from state s. In a game, each action
// of a state has a row.
type Graph struct {
	Edges sparse.Rows
	law   []int32 // the number in laws of each row's weights, or None at an end
	laws  laws
}

// None stands for no state, no row or no law.
const None = -1

// Len returns the number of rows.
func (g *Graph) Len() int32 { return g.Edges.Len() }

// Bytes returns the memory that g takes.
func (g *Graph) Bytes() int64 { return g.Edges.Bytes() + 4*int64(cap(g.law)) + g.laws.bytes() }

// AddEnd adds a row in which runs stop.
func (g *Graph) AddEnd() {
	g.Edges.EndRow()
	g.law = sparse.Append(g.law, None)
}

// Add adds a row that steps to distinct targets with the chances in step. If
// those add up to less than 1, it leaks: the rest is rejected.
func (g *Graph) Add(targets []int32, step weights.Term, leaks bool) {
	g.Edges.Add(targets...)
	g.Edges.EndRow()
	g.law = sparse.Append(g.law, g.laws.add(step, leaks))
}

// IsEnd reports whether runs stop at a row.
func (g *Graph) IsEnd(row int32) bool { return g.law[row] == None }

// Leaks reports whether the weights of a row, which is no end, fall short of its total.
func (g *Graph) Leaks(row int32) bool { return g.laws.all.At(g.law[row]).leaks }

// Step returns where a row, which is no end, leads, with chances ws[k]/total.
func (g *Graph) Step(row int32) (targets []int32, ws weights.Vec, total weights.Nat) {
	l := g.laws.all.At(g.law[row])
	return g.Edges.At(row), weights.VecOf(l.cells[l.width:], int(l.width)), l.cells[:l.width:l.width]
}

// Leaving returns the total of a row, less its weight on state s. Over that, its other
// weights are the chances of where it leads if it is taken until it leaves s.
func (g *Graph) Leaving(row, s int32) weights.Nat {
	targets, ws, total := g.Step(row)
	if k := slices.Index(targets, s); k >= 0 {
		return total.Minus(ws.At(k)).Trim()
	}
	return total
}

// System returns the equations for the values of some states, each of which
// takes the row that rowOf gives. local returns the index of a state among them, if it
// is one. Steps to other states are left out.
func (g *Graph) System(ctx context.Context, states []int32, rowOf func(int32) int32, local func(int32) (int32, bool)) *linsolve.System {
	most := 0
	for _, s := range states {
		halt.Check(ctx)
		most += len(g.Edges.At(rowOf(s)))
	}
	a := linsolve.NewSystem(len(states), most)
	for i, s := range states {
		halt.Check(ctx)
		targets, ws, _ := g.Step(rowOf(s))
		for k, t := range targets {
			if j, inside := local(t); inside && t != s {
				a.Links.Add(j)
				a.Off = append(a.Off, ws.At(k).Trim())
			}
		}
		a.Links.EndRow()
		a.Diagonal[i] = g.Leaving(rowOf(s), s)
	}
	return a
}

// isClosed reports whether the runs of a chain go on in c for ever.
func (g *Graph) isClosed(ctx context.Context, c sparse.Component) bool {
	for _, s := range c.Members {
		halt.Check(ctx)
		if g.IsEnd(s) || g.Leaks(s) || !c.Holds(g.Edges.At(s)) {
			return false
		}
	}
	return true
}
