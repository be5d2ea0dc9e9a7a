package parse

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/odds/odds/network/internal/graph"
)

// fill gives each row that is still empty to a pattern with stars. Those with the fewest
// go first, so that a narrower pattern, which stands for fewer rows, wins over a wider one.
func (b *builder) fill(g *grid) {
	wide := slices.DeleteFunc(graph.UpTo(len(g.patterns)), func(i int32) bool { return g.patterns[i].stars == 0 })
	for _, p := range g.child.table.properties {
		if len(wide) > 0 && rowInText.MatchString(p.text+";") { // a wider row would take its place unnoticed
			b.invalid(p.at, `a property runs on into a row of %v; close its quotes, and end it with ";"`, g.child.name)
		}
	}
	slices.SortStableFunc(wide, func(i, j int32) int { return cmp.Compare(g.patterns[i].stars, g.patterns[j].stars) })
	written := map[string]bool{}
	for _, i := range wide {
		p := &g.patterns[i]
		key := fmt.Sprint(p.kind, p.states)
		if written[key] {
			b.invalid(p.at, "a row of %v is repeated", g.child.name)
		}
		written[key] = true
		states := make([]int32, len(p.states))
		for i, state := range p.states {
			states[i] = max(state, 0)
		}
		for more := true; more; more = b.advance(states, p.states) {
			b.charge(p.at, float64(len(states)+len(p.row.Weights.Words()))) // for the time, as stars may overlap
			b.claim(g, b.place(states), int(i))
		}
	}
}

// claim gives a row to pattern i, unless a narrower one has it.
func (b *builder) claim(g *grid, place, i int) {
	if g.owners[place] == 0 {
		g.owners[place] = int32(i + 1)
		return
	}
	switch owner, p := &g.patterns[g.owners[place]-1], &g.patterns[i]; {
	case p.stars == 0:
		b.invalid(p.at, "the row of %v for %s is repeated; the first is on line %d", g.child.name, b.describe(place), b.line(owner.at))
	case !owner.isWithin(p) && !sameRow(owner.row, p.row):
		b.invalid(p.at, "this row of %v and that on line %d differ, and both stand for %s; give that a row of its own",
			g.child.name, b.line(owner.at), b.describe(place))
	}
}

// isWithin reports whether q, which has a row in common with p, stands for all that p does.
func (p *pattern) isWithin(q *pattern) bool {
	for i, state := range p.states {
		if state == anyState && q.states[i] != anyState {
			return false
		}
	}
	return true
}

func sameRow(a, b graph.Row) bool {
	return slices.Equal(a.Values, b.Values) && a.Weights.Compare(b.Weights) == 0
}
