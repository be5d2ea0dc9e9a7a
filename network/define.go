package network

import (
	"fmt"
	"strings"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/replay"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/network/internal/graph"
)

// New returns a variable with no parents, and the distribution d. The evidence
// of d, as of any law, must be 1.
func New[T comparable](name string, d discrete.Discrete[T]) Var[T] {
	var rows rows[T]
	return rows.finish("network.New", name, rows.add(nil, d))
}

// Bind returns a variable whose distribution is law(a) when its parent is a.
func Bind[A, B comparable](name string, parent Var[A], law func(A) discrete.Discrete[B]) Var[B] {
	const op fault.Op = "network.Bind"
	op.Check(parent.check("parent"))
	op.Need("law", law != nil)
	var rows rows[B]
	var err error
	for i := 0; i < len(parent.values()) && err == nil; i++ {
		err = rows.add([]graph.Reading{{Variable: parent.variable(), Value: i}}, law(parent.values()[i]))
	}
	return rows.finish(op, name, err)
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
		result := f(w)
		w.failOn(pmf.CheckOutcome(result))
		return discrete.Certain(result)
	})
}

const useFold = "use Fold, which takes one parent at a time and merges equal states"

var lawLimits = replay.Limits{Paths: 1 << 20, Advice: useFold, LoopAdvice: useFold}

func define[T comparable](op fault.Op, name string, law func(*World) discrete.Discrete[T]) Var[T] {
	var rows rows[T]
	var reader reader
	model := func(r *replay.Run) discrete.Discrete[T] {
		w := reader.begin(r)
		defer reader.end()
		return law(w)
	}
	paths := replay.NewSearch(lawLimits, model, discrete.Discrete[T].Equal)
	defer paths.Close()
	for paths.Next() {
		checkLaw(op, name, rows.add(reader.path, paths.Result))
	}
	return rows.finish(op, name, paths.Err())
}

// rows collects what a law gives for each combination that it reads.
type rows[T comparable] struct {
	diagram graph.Diagram
	values  pmf.Index[T]
	numbers []int32 // of the last row's outcomes
	sizer   pmf.Sizer[T]
}

func (r *rows[T]) add(path []graph.Reading, row discrete.Discrete[T]) error {
	d := pmf.BodyOf(row)
	switch {
	case !d.IsUsable():
		return d.Check(describe(path))
	case !d.Evidence().IsOne():
		return fault.New(fault.ErrInvalid, "%s has evidence %s, want 1; state what was seen as a fact, with Is or Score; use Given only for a draw that is repeated until it holds",
			describe(path), text.Brief(d.Evidence().Rat().RatString()))
	}
	err := graph.Usage{Entries: float64(d.Len()), Limbs: float64(d.Len()) * float64(len(d.Total()))}.Check() // before a lazy table is built
	if err != nil {
		return err
	}
	known := len(r.values.Outcomes)
	r.numbers = r.values.AppendSlots(r.numbers[:0], pmf.Outcomes(row))
	r.diagram.Values += bytesOf(&r.sizer, r.values.Outcomes[known:])
	return r.diagram.Add(path, graph.Row{Values: r.numbers, Weights: d.Weights(), Total: d.Total()})
}

// bytesOf returns the memory that values take in an index, which may be half empty.
func bytesOf[T comparable](sizer *pmf.Sizer[T], values []T) (bytes float64) {
	const slotBytes = 8
	for i := range values {
		bytes += 2 * float64(sizer.Bytes(&values[i])+slotBytes)
	}
	return bytes
}

func describe(path []graph.Reading) string {
	if len(path) == 0 {
		return "its distribution"
	}
	given := make([]string, len(path))
	for i, r := range path {
		given[i] = r.String()
	}
	return "its distribution for " + strings.Join(given, ", ")
}

// finish returns the variable, and panics if there is an err from adding its rows.
func (r *rows[T]) finish(op fault.Op, name string, err error) Var[T] {
	checkLaw(op, name, err)
	law, err := r.diagram.Law(name)
	checkLaw(op, name, err)
	return newVar(name, r.values, r.diagram.Parents(), law)
}

func checkLaw(op fault.Op, name string, err error) {
	if err != nil {
		op.Check(fmt.Errorf("%w, in the law of %s", err, text.Brief(name)))
	}
}
