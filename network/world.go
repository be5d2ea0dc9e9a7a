package network

import (
	"strings"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/replay"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/network/internal/graph"
)

// A World has a value for each of some variables. [Var.In] reads them.
//
// The World that is handed to a law has every variable, but is good only until
// the law returns, and only on its goroutine. One from [Explain], [Sample] or
// [NewSampler] is immutable.
type World struct {
	reader *reader   // for a law
	vars   graph.Set // otherwise, with the hidden ones
	values []int32   // for each of vars
}

// In returns the value that v has in w. It panics with [discrete.ErrInvalid] if
// w does not cover v, or belongs to a law that has returned.
func (v Var[T]) In(w *World) T {
	const op fault.Op = "network.Var.In"
	op.Check(v.check("the variable"))
	op.Need("the World", w != nil)
	value, err := w.valueOf(v.variable())
	op.Check(err)
	return v.values()[value]
}

func (w *World) valueOf(v *graph.Variable) (int, error) {
	if w.reader == nil {
		i, err := placeIn(w.vars, v)
		if err != nil {
			return 0, err
		}
		return int(w.values[i]), nil
	}
	if w.reader.current != w {
		return 0, fault.New(fault.ErrInvalid, "%s is read from a World whose law has returned", text.Brief(v.Name))
	}
	return w.reader.read(v), nil
}

// String returns "{name: value, …}", in the order in which the variables were
// made. For a law's World, it has those read so far.
func (w *World) String() string {
	if w == nil {
		return "<nil>"
	}
	var pairs []string
	if w.reader != nil && w.reader.current == w {
		for _, r := range w.reader.path {
			pairs = append(pairs, r.String())
		}
	}
	for i, v := range w.vars {
		if !v.IsHidden() {
			pairs = append(pairs, graph.Reading{Variable: v, Value: int(w.values[i])}.String())
		}
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}

// failOn leaves w's law unless err is nil.
func (w *World) failOn(err error) {
	if err != nil {
		w.reader.run.Fail(err)
	}
}

// A reader gives values to one run of a law after another.
type reader struct {
	run     *replay.Run
	current *World
	path    []graph.Reading
	placeOf map[*graph.Variable]int // in path, or in that of an earlier run
}

func (r *reader) begin(run *replay.Run) *World {
	if r.placeOf == nil {
		r.placeOf = map[*graph.Variable]int{}
	}
	r.run, r.current, r.path = run, &World{reader: r}, r.path[:0]
	return r.current
}

func (r *reader) end() { r.current = nil }

// read returns the value that v has in this run.
func (r *reader) read(v *graph.Variable) int {
	place, known := r.placeOf[v]
	if place < len(r.path) && r.path[place].Variable == v {
		return r.path[place].Value
	}
	if !known || place != len(r.path) {
		r.placeOf[v] = len(r.path)
	}
	value := replay.Pick(r.run, v, v.Size)
	r.path = append(r.path, graph.Reading{Variable: v, Value: value})
	return value
}
