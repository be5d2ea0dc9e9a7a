package network

import (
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
	op.Need("the World", w != nil)
	if w.reader == nil {
		i := v.placeIn(op, w.vars)
		return v.values()[w.values[i]]
	}
	if w.reader.current != w {
		op.Check(fault.New(fault.ErrInvalid, "%s is read from a World whose law has returned", text.Brief(v.usable(op).Name)))
	}
	value := w.reader.read(v.usable(op))
	return v.values()[value]
}

// String returns "{name: value, …}", in the order in which the variables were
// made. For a law's World, it has those read so far.
func (w *World) String() string {
	if w == nil {
		return "<nil>"
	}
	var readings graph.Path
	if w.reader != nil && w.reader.current == w {
		readings = w.reader.path
	}
	for i, v := range w.vars {
		if !v.IsHidden() {
			readings = append(readings, graph.Reading{Variable: v, Value: int(w.values[i])})
		}
	}
	return "{" + readings.String() + "}"
}

// A reader gives values to one run of a law after another.
type reader struct {
	run     *replay.Cursor
	current *World // nil between runs
	path    graph.Path
	placeOf map[*graph.Variable]int // in path, or in that of an earlier run
}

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
