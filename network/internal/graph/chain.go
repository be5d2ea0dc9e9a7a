package graph

import (
	"slices"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// A stage is a table in the making: every combination of values of given, in
// ascending order, and the point of the diagram to which each has led.
type stage struct {
	given  []*Variable
	values []int32 // the combinations, side by side
	at     []int32 // the point of each
}

func (s stage) combination(i int) []int32 { return s.values[i*len(s.given) : (i+1)*len(s.given)] }

// Law returns the finished diagram as the law of the variable called name.
func (d *Diagram) Law(name string) *Law { return d.chain(name, d.oldestFirst(d.pending[0])) }

// chain returns the law that begins at root.
//
// It reads one more variable into the table at each step. When the combinations
// so far have led to few enough points, it gives the table to a hidden variable,
// whose value is the point, and goes on from that alone. A gate over 40 parts so
// becomes a chain of 39 small tables.
func (d *Diagram) chain(name string, root int32) *Law {
	ranks := d.ranks(root)
	s, used := stage{at: []int32{root}}, d.Usage
	used.Entries = 0 // only those of the tables count from here on
	for {
		var reached pmf.Index[int32]
		slots := reached.AppendSlots(nil, s.at)
		v := d.nextToRead(reached.Outcomes, ranks)
		// Start a new table if this one already has v, or if two take no more entries than one.
		if slices.Contains(s.given, v) || float64(len(s.at))+d.entriesAfter(reached.Outcomes, v) <= d.entriesAfter(s.at, v) {
			used.AddEntries(float64(len(s.at)), len(s.given))
			s = s.summarize(name, slots, reached.Outcomes)
		}
		ahead := used
		ahead.AddEntries(d.entriesAfter(s.at, v), len(s.given))
		ahead.Tables += float64(4 * len(s.values))
		ahead.Check()
		if v == nil {
			return d.finish(s, ahead)
		}
		s = d.extend(s, v)
	}
}

// nextToRead returns the variable of highest rank that one of points reads, or nil if all are rows.
func (d *Diagram) nextToRead(points []int32, ranks map[*Variable]int) (next *Variable) {
	for _, n := range points {
		if v := d.points[n].reads; v != nil && v != next && ranks[v] > ranks[next] {
			next = v
		}
	}
	return next
}

// entriesAfter returns how many entries points become by reading v, or by listing their rows if v is nil.
func (d *Diagram) entriesAfter(points []int32, v *Variable) (entries float64) {
	if v != nil {
		return float64(len(points)) * float64(v.Size)
	}
	for _, n := range points {
		entries += float64(len(d.points[n].row.Values))
	}
	return entries
}

// extend returns s with v given as well.
func (d *Diagram) extend(s stage, v *Variable) stage {
	given, n := append(slices.Clip(s.given), v), len(s.at)*v.Size
	wider := stage{given, make([]int32, 0, n*len(given)), make([]int32, 0, n)}
	for i, at := range s.at {
		for value := range int32(v.Size) {
			next := at
			if d.points[at].reads == v {
				next = d.points[at].next[value]
			}
			wider.values = append(append(wider.values, s.combination(i)...), value)
			wider.at = append(wider.at, next)
		}
	}
	return wider
}

// summarize makes s the law of a hidden variable, which says which of the points in
// reached it has led to. It returns the stage that is given that variable alone.
func (s stage) summarize(name string, slots, reached []int32) stage {
	law := NewLaw(s.given, len(slots))
	for i, slot := range slots {
		law.Add(s.combination(i), slot, weights.One, weights.One)
	}
	return stage{[]*Variable{Hidden(name, len(reached), law)}, UpTo(len(reached)), reached}
}

// finish returns the last table of the chain, once s has led only to rows. used counts all but its weights.
func (d *Diagram) finish(s stage, used Usage) *Law {
	limbs := 0.0
	for _, n := range s.at {
		limbs += float64(len(d.points[n].row.Weights.Words()))
	}
	used.Limbs += limbs
	used.Check()
	law := NewLaw(s.given, int(d.entriesAfter(s.at, nil)))
	law.limbs = slices.Grow(law.limbs, int(limbs))
	for i, n := range s.at {
		law.AddRow(s.combination(i), *d.points[n].row)
	}
	return law
}
