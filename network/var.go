package network

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/network/internal/graph"
)

// A Var is a random variable with values of type T, and a law that gives their
// chances from the values of its parents.
//
// A Var is immutable, cheap to copy and safe to share between goroutines. Its
// name is only a label: two Vars are the same variable if they are ==. Any use
// of the zero Var is [discrete.ErrInvalid].
type Var[T comparable] graph.Var[T]

// A Node is a [Var] of any type.
type Node interface {
	Name() string
	Parents() []Node
	holder
}

// holder lets the inner packages open a Node.
type holder = graph.Holder

// Name returns the name that v was given.
func (v Var[T]) Name() string { return v.usable("network.Var.Name").Name }

// String returns v's name, quoted as in Go if it would not show as itself.
func (v Var[T]) String() string {
	if v.variable() == nil {
		return "no variable"
	}
	return text.Quote(v.Name())
}

// Values returns the values that v's law can give, in order of first
// appearance. For a variable from a file, they are those declared.
func (v Var[T]) Values() []T {
	v.usable("network.Var.Values")
	return slices.Clone(v.values())
}

// Parents returns the variables that v's law reads, each once, in the order in
// which it first read them. For a variable from a file, they are those listed.
// Each is == to the Var that it stands for.
func (v Var[T]) Parents() []Node {
	parents := make([]Node, len(v.usable("network.Var.Parents").Parents))
	for i, parent := range v.variable().Parents {
		parents[i] = parent.Public.(Node)
	}
	return parents
}

// newVar returns the variable whose values, parents and law come from build. If that halts, it panics.
func newVar[T comparable](op fault.Op, name string, build func() (pmf.Index[T], []*graph.Variable, *graph.Law)) (v Var[T]) {
	err := halt.Catch(func() {
		values, parents, law := build()
		v = Var[T](graph.New(name, values, parents, law))
		v.variable().Public = v
	})
	if err != nil {
		op.Check(fmt.Errorf("%w, in the law of %s", err, text.Brief(name)))
	}
	return v
}

func (v Var[T]) variable() *graph.Variable { return graph.Var[T](v).Variable() }

func (v Var[T]) values() []T { return graph.Var[T](v).Values().Outcomes }

// number returns where x is among v's values, or -1. It panics under op if x cannot be asked about.
func (v Var[T]) number(op fault.Op, x T) int {
	op.Check(cmp.Or(v.check("the variable"), pmf.CheckOutcome(x)))
	i := graph.Var[T](v).Values().Find(x)
	if i < 0 {
		pmf.RefuseTwin(op, nil, v.values(), x)
	}
	return i
}

// usable returns v's variable, and panics if there is none.
func (v Var[T]) usable(op fault.Op) *graph.Variable {
	op.Check(v.check("the variable"))
	return v.variable()
}

// check is ErrInvalid if v, which the message calls what, is the zero Var.
func (v Var[T]) check(what string) error {
	if v.variable() == nil {
		return fault.New(fault.ErrInvalid, "%s is the zero Var, which is no variable", what)
	}
	return nil
}

// placeIn returns where v is among the variables that an answer covers, and panics if it is not.
func (v Var[T]) placeIn(op fault.Op, covered graph.Set) int {
	i := covered.Index(v.usable(op))
	if i < 0 {
		op.Check(fault.New(fault.ErrInvalid, "%s is not among the nodes that were asked for, the facts' variables, or their ancestors", text.Brief(v.Name())))
	}
	return i
}
