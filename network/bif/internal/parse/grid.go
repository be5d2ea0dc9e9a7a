package parse

import (
	"slices"
	"strings"

	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/network/internal/graph"
)

// A pattern is a row of numbers, and the states of the parents for which it stands.
// A star, *, in place of a state stands for any.
type pattern struct {
	*statement
	states []int32 // anyState for a *; nil for a row of a whole table
	stars  int     // how many; a default counts as more than any row can have
	row    graph.Row
}

const anyState = -1

// A grid says which pattern fills each row of a table. A row's place counts through the
// parents' states, with the last parent running fastest.
type grid struct {
	child    *declaration
	patterns []pattern
	owners   []int32 // for each row, the index of its pattern plus 1, or 0 while it has none
}

// The memory of a row, of a parent's state, and of an entry beside its states and limbs.
const rowBytes, stateBytes, entryBytes = 4, 4, 12

// law returns the table of d, whose parents are b.parents.
func (b *builder) law(d *declaration, given []*graph.Variable) *graph.Law {
	rows := 1.0
	for _, parent := range given {
		rows *= float64(parent.Size)
	}
	b.charge(d.table.at, rows*rowBytes)
	g := &grid{child: d, patterns: make([]pattern, 0, len(d.table.statements)), owners: make([]int32, int(rows))}
	for i := range d.table.statements {
		b.addPatterns(g, &d.table.statements[i])
	}
	b.fill(g)
	law, states := graph.NewLaw(given, b.countEntries(g)), make([]int32, len(given))
	for _, owner := range g.owners {
		law.AddRow(states, g.patterns[owner-1].row)
		b.advance(states, nil)
	}
	return law
}

// advance counts states up as an odometer does, in the places where free is
// anyState, or in all if it is nil. It reports whether they have not come round.
func (b *builder) advance(states, free []int32) bool {
	for i := len(states) - 1; i >= 0; i-- {
		if free == nil || free[i] == anyState {
			states[i]++
			if int(states[i]) < b.parents[i].size() {
				return true
			}
			states[i] = 0
		}
	}
	return false
}

// addPatterns adds the rows of s to g. Those with no * take their places at once.
func (b *builder) addPatterns(g *grid, s *statement) {
	name, n, rows := g.child.name, g.child.size(), 1
	if s.kind == wholeTable {
		rows = len(g.owners)
	}
	if want := int64(rows) * int64(n); int64(len(s.numbers)) != want {
		b.invalid(s.at, "want %d numbers for %v, found %d", want, name, len(s.numbers))
	}
	for row := range rows {
		p, place := pattern{statement: s}, row
		if s.kind != wholeTable {
			p.states, p.stars = b.statesOf(name, s)
			place = b.place(p.states)
		}
		p.row = b.row(name, s, row, rows, n)
		g.patterns = append(g.patterns, p)
		if p.stars == 0 {
			b.claim(g, place, len(g.patterns)-1)
		}
	}
}

// statesOf returns the states of the parents for which s stands, and its count of stars.
func (b *builder) statesOf(child word, s *statement) (states []int32, stars int) {
	if s.kind == defaultRow {
		b.charge(s.at, stateBytes*float64(len(b.parents)))
		return slices.Repeat([]int32{anyState}, len(b.parents)), len(b.parents) + 1
	}
	labels := b.names(s.labels, len(b.parents))
	if len(labels) != len(b.parents) {
		b.invalid(s.at, "a row of %v wants a label for each of %d parents, but has %d", child, len(b.parents), len(labels))
	}
	for i, label := range labels {
		parent := b.parents[i]
		state := parent.states.Find(label.text)
		switch {
		case state >= 0:
		case label.text == "*":
			state, stars = anyState, stars+1
		default:
			b.invalid(label.at, "%v has no state %v; it has %s", parent.name, label, graph.List(parent.states.Outcomes, label.text))
		}
		b.values.Add(int32(state))
	}
	return b.values.Cut(), stars
}

// place returns that of the row for those states.
func (b *builder) place(states []int32) (place int) {
	for i, state := range states {
		place = place*b.parents[i].size() + int(state)
	}
	return place
}

// countEntries returns how many chances of the table are not 0. It fails if a row is
// missing, or if they would take more memory than the file is allowed.
func (b *builder) countEntries(g *grid) (entries int) {
	t := g.child.table
	noisy := slices.ContainsFunc(t.properties, func(p word) bool { return strings.Contains(strings.ToLower(p.text), "noisy") })
	for place, owner := range g.owners {
		switch {
		case noisy && (owner == 0 || g.patterns[owner-1].stars > 0):
			b.invalid(t.at, "%v has no row for %s, and a property that would complete it, such as a noisy MAX, is not read; write out its rows",
				g.child.name, b.describe(place))
		case owner == 0:
			b.invalid(t.at, "%v has no row for %s", g.child.name, b.describe(place))
		default:
			row := g.patterns[owner-1].row
			entries += len(row.Values)
			b.charge(t.at, float64(len(row.Values))*float64(entryBytes+stateBytes*len(b.parents)+row.Weights.Width*limbBytes))
		}
	}
	return entries
}

// describe returns the labels of a row.
func (b *builder) describe(place int) string {
	labels := make([]string, len(b.parents))
	for i, parent := range slices.Backward(b.parents) {
		labels[i], place = text.Brief(parent.states.Outcomes[place%parent.size()]), place/parent.size()
	}
	return "(" + strings.Join(labels, ", ") + ")"
}
