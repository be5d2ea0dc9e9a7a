package policy

import (
	"slices"

	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
)

// A chain is the Markov chain that the picks make of a component. Its node i is
// the state Members[i].
type chain struct {
	sparse.Component
	rows   []int32            // that each node takes, or rest
	edges  *sparse.Rows       // between nodes; good until the next chain is made
	parts  *sparse.Components // the strongly connected components of edges
	closed []sparse.Component // the closed classes: cycles of picks with no way out
}

// follow returns the chain of the picks in c. If cut is set, it lists the closed
// classes. Their equations have no single solution, so it also cuts each open: one
// of its states, called its home, rests in the chain, though it keeps its pick.
func (y *solver) follow(c sparse.Component, cut bool) *chain {
	p := &chain{Component: c, rows: make([]int32, len(c.Members))}
	for i, s := range c.Members {
		p.rows[i] = y.pick[s]
	}
	y.connect(p)
	if !cut {
		return p
	}
	for part := range p.parts.Backward(y.ctx) {
		leaves := func(i int32) bool {
			inner := p.edges.At(i)
			return p.rows[i] == rest || len(inner) < len(y.Edges.At(p.rows[i])) || !part.Holds(inner)
		}
		if !slices.ContainsFunc(part.Members, leaves) {
			home, _ := c.Local(p.home(part))
			p.closed, p.rows[home] = append(p.closed, part), rest
		}
	}
	if len(p.closed) > 0 {
		y.connect(p)
	}
	return p
}

// connect finds the edges and the parts of p from its rows.
func (y *solver) connect(p *chain) {
	p.edges = y.edges.Emptied()
	for _, row := range p.rows {
		halt.Check(y.ctx)
		for _, t := range y.targets(row) {
			if j, inside := p.Local(t); inside {
				p.edges.Add(j)
			}
		}
		p.edges.EndRow()
	}
	p.parts = p.edges.Split(y.ctx)
}

// targets returns where a row leads, which for rest is nowhere.
func (g *Game) targets(row int32) []int32 {
	if row == rest {
		return nil
	}
	return g.Edges.At(row)
}

// home returns the lowest state of a closed class. So a class keeps its home from
// one round to the next.
func (p *chain) home(class sparse.Component) int32 {
	states, _ := p.statesOf(class)
	return slices.Min(states)
}

// statesOf returns the states of some nodes, and a way to find a state among them.
func (p *chain) statesOf(part sparse.Component) (states []int32, local func(int32) (int32, bool)) {
	return pmf.Select(p.Members, part.Members), func(s int32) (int32, bool) {
		i, inside := p.Local(s)
		if !inside {
			return 0, false
		}
		return part.Local(i)
	}
}

// gainer returns a state of a closed class that one player has made, or None.
// A player who began with a plan that stops closes a cycle only by a strict gain,
// so that cycle gains without bound.
func (y *solver) gainer(p *chain) int32 {
	if y.Opposed != nil || len(p.closed) == 0 {
		return markov.None
	}
	return p.home(p.closed[0])
}
