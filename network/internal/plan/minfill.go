package plan

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/internal/halt"
)

// A vertex is a variable in the graph that joins those which share a table.
// Summing a variable out joins all its neighbours to each other.
type vertex struct {
	neighbours []int32 // with some that are gone
	degree     int     // how many are not gone
	weight     float64 // its size, or 1 where sizes are ignored
	around     float64 // the sum of the neighbours' weights
	fill       float64 // the sum, over pairs of neighbours that are not joined, of the product of their weights
	ownBits    float64 // the logarithm of its size
	bits       float64 // the logarithm of the size of the table over it and its neighbours
	handicap   float64 // multiplies fill, so that searches differ
	gone       bool    // it has been summed out
	changed    bool    // it is in minFill.changed
}

// A minFill keeps each vertex's fill up to date as edges come and go, and finds
// the least with a tournament tree.
type minFill struct {
	vertices []vertex
	winners  []int32 // at i, the better of those at 2i and 2i+1; vertex v starts at len(vertices)+v; -1 for none
	changed  []int32 // the vertices whose fill has changed since the last rematch
}

// order returns the variables that are summed out, by the weighted min-fill rule: next
// is always the one with the least fill, so whose going adds the lightest new edges. If noise is not nil it
// varies the choice. Once the best has more neighbours than a key could hold, the rest
// come as they stand.
func (p *Problem) order(ctx context.Context, noise *rand.Rand) (vars []int32) {
	m := p.newMinFill(ctx, noise)
	for {
		m.rematch(ctx)
		v := m.winners[1]
		if v < 0 {
			return vars
		}
		vars = append(vars, v)
		if m.vertices[v].degree >= keyBits {
			return append(vars, slices.DeleteFunc(m.winners[len(m.vertices):], func(rest int32) bool { return rest < 0 || rest == v })...)
		}
		m.remove(v)
	}
}

func (p *Problem) newMinFill(ctx context.Context, noise *rand.Rand) *minFill {
	const usualDegree, maxHandicap = 6, 0.6
	n := len(p.Sizes)
	m := &minFill{vertices: make([]vertex, n), winners: slices.Repeat([]int32{-1}, 2*n+2)}
	room := make([]int32, n*usualDegree)
	weighted := noise == nil || noise.IntN(2) == 0
	for v, size := range p.Sizes {
		bits := math.Log2(float64(size))
		m.vertices[v] = vertex{neighbours: room[v*usualDegree:][:0:usualDegree], weight: 1, ownBits: bits, bits: bits, handicap: 1}
		if weighted {
			m.vertices[v].weight = float64(size)
		}
		if noise != nil {
			m.vertices[v].handicap += maxHandicap * noise.Float64()
		}
		if p.sumsOut(int32(v)) {
			m.winners[n+v] = int32(v)
			m.touch(int32(v))
		}
	}
	for _, leaf := range p.Leaves {
		halt.Check(ctx)
		m.joinAll(leaf.Scope)
	}
	return m
}

func (m *minFill) joinAll(vars []int32) {
	for i, a := range vars {
		for _, b := range vars[:i] {
			if !m.joined(a, b) {
				m.join(a, b)
			}
		}
	}
}

// joined searches the shorter list, so that a variable with a thousand children costs no more than others.
func (m *minFill) joined(a, b int32) bool {
	if len(m.vertices[a].neighbours) > len(m.vertices[b].neighbours) {
		a, b = b, a
	}
	return slices.Contains(m.vertices[a].neighbours, b)
}

// join adds an edge. It no longer counts as fill for the neighbours that a and b share.
func (m *minFill) join(a, b int32) {
	if m.vertices[a].degree > m.vertices[b].degree {
		a, b = b, a
	}
	common := 0.0
	for _, c := range m.neighbours(a) {
		if m.joined(b, c) {
			common += m.vertices[c].weight
			m.vertices[c].fill -= m.vertices[a].weight * m.vertices[b].weight
			m.touch(c)
		}
	}
	m.link(a, b, common)
	m.link(b, a, common)
}

// link makes b a neighbour of a. common is the weight of the neighbours that they share.
func (m *minFill) link(a, b int32, common float64) {
	from, weight := &m.vertices[a], m.vertices[b].weight
	from.neighbours = append(from.neighbours, b)
	from.fill += weight * (from.around - common)
	from.around += weight
	from.bits += m.vertices[b].ownBits
	from.degree++
	m.touch(a)
}

func (m *minFill) neighbours(v int32) []int32 {
	at := &m.vertices[v]
	if len(at.neighbours) > at.degree {
		at.neighbours = slices.DeleteFunc(at.neighbours, func(a int32) bool { return m.vertices[a].gone })
	}
	return at.neighbours
}

// remove sums v out.
func (m *minFill) remove(v int32) {
	leaving, neighbours := &m.vertices[v], m.neighbours(v)
	if leaving.fill != 0 {
		m.joinAll(neighbours)
	}
	for _, a := range neighbours {
		left := &m.vertices[a]
		left.around -= leaving.weight
		left.fill -= leaving.weight * (left.around - (leaving.around - left.weight))
		left.bits -= leaving.ownBits
		left.degree--
		m.touch(a)
	}
	leaving.gone = true
	m.winners[len(m.vertices)+int(v)] = -1
	m.touch(v)
}

func (m *minFill) touch(v int32) {
	if !m.vertices[v].changed {
		m.vertices[v].changed, m.changed = true, append(m.changed, v)
	}
}

// rematch brings the tournament up to date, from each changed vertex towards the top.
func (m *minFill) rematch(ctx context.Context) {
	for _, v := range m.changed {
		halt.Check(ctx)
		m.vertices[v].changed = false
		for i := (len(m.vertices) + int(v)) / 2; i > 0; i /= 2 {
			before := m.winners[i]
			m.winners[i] = m.better(m.winners[2*i], m.winners[2*i+1])
			if m.winners[i] == before && before != v {
				break
			}
		}
	}
	m.changed = m.changed[:0]
}

func (m *minFill) better(a, b int32) int32 {
	if a < 0 || b < 0 {
		return max(a, b)
	}
	x, y := &m.vertices[a], &m.vertices[b]
	if xFill, yFill := x.fill*x.handicap, y.fill*y.handicap; yFill < xFill || yFill == xFill && y.bits < x.bits {
		return b
	}
	return a
}
