package graph

import (
	"slices"

	"github.com/odds/odds/internal/pmf"
)

// A stage is a table in the making: every combination of values of given, in
// ascending order, and the node of the diagram to which each has led.
type stage struct {
	given  []*Variable
	values []int32
	at     []int32
}

func (s stage) combination(i int) []int32 { return s.values[i*len(s.given) : (i+1)*len(s.given)] }

// Law returns the finished diagram as the law of the variable called name.
func (d *Diagram) Law(name string) (*Table, error) { return d.chain(name, d.oldestFirst(d.pending[0])) }

// chain returns the law that begins at root.
//
// It reads one more variable into the table at each step. When the combinations
// so far have led to few enough nodes, it gives the table to a hidden variable,
// whose value is the node, and goes on from that alone. A gate over 40 parts so
// becomes a chain of 39 small tables.
func (d *Diagram) chain(name string, root int32) (*Table, error) {
	ranks := d.ranks(root)
	s, entries := stage{at: []int32{root}}, 0.0
	for {
		var reached pmf.Index[int32]
		slots := reached.AppendSlots(nil, s.at)
		v := d.nextToRead(reached.Outcomes, ranks)
		if slices.Contains(s.given, v) || float64(len(s.at))+d.entriesAfter(reached.Outcomes, v) <= d.entriesAfter(s.at, v) {
			entries += float64(len(s.at))
			s = s.summarize(name, slots, reached.Outcomes)
		}
		err := CheckSize(entries+d.entriesAfter(s.at, v), 0)
		if err != nil {
			return nil, err
		}
		if v == nil {
			return d.finish(s)
		}
		s = d.extend(s, v)
	}
}

// nextToRead returns the variable of highest rank that one of nodes reads, or nil if all are rows.
func (d *Diagram) nextToRead(nodes []int32, ranks map[*Variable]int) (next *Variable) {
	for _, n := range nodes {
		if v := d.nodes[n].reads; v != nil && v != next && ranks[v] > ranks[next] {
			next = v
		}
	}
	return next
}

// entriesAfter returns how many entries nodes become by reading v, or by listing their rows if v is nil.
func (d *Diagram) entriesAfter(nodes []int32, v *Variable) (entries float64) {
	if v != nil {
		return float64(len(nodes)) * float64(v.Size)
	}
	for _, n := range nodes {
		entries += float64(len(d.nodes[n].row.Values))
	}
	return entries
}

func (d *Diagram) extend(s stage, v *Variable) stage {
	given, n := append(slices.Clip(s.given), v), len(s.at)*v.Size
	wider := stage{given, make([]int32, 0, n*len(given)), make([]int32, 0, n)}
	for i, at := range s.at {
		for value := range int32(v.Size) {
			next := at
			if d.nodes[at].reads == v {
				next = d.nodes[at].next[value]
			}
			wider.values = append(append(wider.values, s.combination(i)...), value)
			wider.at = append(wider.at, next)
		}
	}
	return wider
}

// summarize returns the stage that is given only which of reached s has led to.
func (s stage) summarize(name string, slots, reached []int32) stage {
	law := NewTable(s.given, len(slots))
	for i, slot := range slots {
		law.Add(s.combination(i), slot, One, One)
	}
	values := make([]int32, len(reached))
	for i := range values {
		values[i] = int32(i)
	}
	return stage{[]*Variable{Hidden(name, len(reached), law)}, values, reached}
}

func (d *Diagram) finish(s stage) (*Table, error) {
	law := NewTable(s.given, int(d.entriesAfter(s.at, nil)))
	for i, n := range s.at {
		row := *d.nodes[n].row
		err := CheckSize(0, float64(len(law.limbs)+len(row.Weights.Words())))
		if err != nil {
			return nil, err
		}
		law.AddRow(s.combination(i), row)
	}
	return law, nil
}
