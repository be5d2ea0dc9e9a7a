package network

import (
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/replay"
	"github.com/odds/odds/network/internal/graph"
)

// New returns a variable with no parents, and the distribution d. The evidence
// of d, as of any law, must be 1.
func New[T comparable](name string, d discrete.Discrete[T]) Var[T] {
	return fromRows("network.New", name, func(r *rows[T]) { r.add(nil, d) })
}

// Bind returns a variable whose distribution is law(a) when its parent is a.
func Bind[A, B comparable](name string, parent Var[A], law func(A) discrete.Discrete[B]) Var[B] {
	const op fault.Op = "network.Bind"
	op.Check(parent.check("parent"))
	op.Need("law", law != nil)
	return fromRows(op, name, func(r *rows[B]) {
		for i, a := range parent.values() {
			r.add(graph.Path{{Variable: parent.variable(), Value: i}}, law(a))
		}
	})
}

// Define returns a variable whose parents are those that law reads with [Var.In].
//
// It runs law at once, for each combination of [Var.Values] that law reads, even
// those that cannot occur together. So law must depend on nothing else, and
// should have no side effects. A law that stops reading early is cheap:
// a.In(w) && b.In(w) && … over 40 parents has 41 combinations. A few are run twice.
//
// It panics with [discrete.ErrTooLarge] past 2^20 combinations, where [Fold] is
// needed, or past the memory budget.
// It panics with [discrete.ErrInvalid] if law does something else when it is run
// again, or gives a distribution whose evidence is not 1.
func Define[T comparable](name string, law func(*World) discrete.Discrete[T]) Var[T] {
	const op fault.Op = "network.Define"
	op.Need("law", law != nil)
	return define(op, name, law)
}

// Compute is [Define] for a variable that its parents determine.
func Compute[T comparable](name string, f func(*World) T) Var[T] {
	const op fault.Op = "network.Compute"
	op.Need("f", f != nil)
	return define(op, name, func(w *World) discrete.Discrete[T] {
		return pmf.Certain(fault.Inner, f(w))
	})
}

const useFold = "use Fold, which takes one parent at a time and merges equal states"

var lawLimits = replay.Limits{Paths: 1 << 20, Advice: useFold, LoopAdvice: useFold}

func define[T comparable](op fault.Op, name string, law func(*World) discrete.Discrete[T]) Var[T] {
	reader := reader{placeOf: map[*graph.Variable]int{}}
	model := func(run *replay.Cursor) discrete.Discrete[T] {
		reader.run, reader.current, reader.path = run, &World{reader: &reader}, reader.path[:0]
		defer func() { reader.current = nil }()
		return law(reader.current)
	}
	return fromRows(op, name, func(r *rows[T]) {
		paths := replay.NewSearch(lawLimits, model, discrete.Discrete[T].Equal)
		defer paths.Close()
		for paths.Next() {
			r.add(reader.path, paths.Result)
		}
	})
}

// fromRows returns the variable whose law has the rows that fill adds.
func fromRows[T comparable](op fault.Op, name string, fill func(*rows[T])) Var[T] {
	return newVar(op, name, func() (pmf.Index[T], []*graph.Variable, *graph.Law) {
		var r rows[T]
		fill(&r)
		return r.values, r.diagram.Parents(), r.diagram.Law(name)
	})
}

// rows collects what a law gives for each combination that it reads.
type rows[T comparable] struct {
	diagram graph.Diagram
	values  pmf.Index[T]
	numbers []int32 // of the last row's outcomes
}

func (r *rows[T]) add(path graph.Path, row discrete.Discrete[T]) {
	d := pmf.BodyOf(row)
	if !d.IsPlain() {
		halt.On(d.CheckPlain(describe(path), "state what was seen as a fact, with Is or Score; use Given only for a draw that is repeated until it holds"))
	}
	graph.Usage{Entries: float64(d.Len()), Limbs: float64(d.Len()) * float64(len(d.Total()))}.Check() // before a lazy table is built
	known := len(r.values.Outcomes)
	r.numbers = r.values.AppendSlots(r.numbers[:0], pmf.Outcomes(row))
	r.diagram.Values += bytesOf(r.values.Outcomes[known:])
	r.diagram.Add(path, graph.Row{Values: r.numbers, Weights: d.Weights(), Total: d.Total()})
}

// bytesOf returns the memory that values take in an index, which may be half empty.
func bytesOf[T comparable](values []T) (bytes float64) {
	var sizer pmf.Sizer[T]
	const slotBytes = 8
	for i := range values {
		bytes += 2 * float64(sizer.Bytes(&values[i])+slotBytes)
	}
	return bytes
}

func describe(path graph.Path) string {
	if len(path) == 0 {
		return "its distribution"
	}
	return "its distribution for " + path.String()
}
