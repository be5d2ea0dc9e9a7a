// Package graph is the representation behind network.Var: variables whose
// values are numbered from 0, and their laws as sparse tables.
//
// A law is a variable's distribution for each combination of its parents' values.
// One with many parents is split into a chain of small tables, linked by hidden
// variables that users never see. Each holds what the law needs to remember of
// the parents that it has read so far.
//
// A call that passes a limit, or whose context ends, gives up through package halt.
package graph

import (
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
)

// A Variable is immutable once it is handed out.
type Variable struct {
	Name    string                 // a hidden variable has the name of the one that it serves
	Size    int                    // how many values it has
	Law     *Law                   // given variables that were made before it
	Parents []*Variable            // those that the user's law read, which Law may reach only through hidden ones
	Show    func(value int) string // as fmt.Sprint does; nil for a hidden variable
	Public  Holder                 // the network.Var that users know it by

	serial uint64 // its place in the order in which all variables were made; an older one has a lower
}

// made counts the variables of all networks, so that parents sort before children.
var made atomic.Uint64

// Hidden returns a variable that holds a step of the law of the one called name.
func Hidden(name string, size int, law *Law) *Variable {
	return &Variable{Name: name, Size: size, Law: law, serial: made.Add(1)}
}

// IsHidden reports whether v came from [Hidden].
func (v *Variable) IsHidden() bool { return v.Show == nil }

// ByAge puts older variables first, and so parents before their children.
func ByAge(a, b *Variable) int { return cmp.Compare(a.serial, b.serial) }

// A Reading is the value of a variable that is not hidden.
type Reading struct {
	Variable *Variable
	Value    int
}

// A Path is readings, one after another.
type Path []Reading

// String returns "name: value, …".
func (p Path) String() string {
	pairs := make([]string, len(p))
	for i, r := range p {
		pairs[i] = text.Quote(r.Variable.Name) + ": " + text.Quote(r.Variable.Show(r.Value))
	}
	return strings.Join(pairs, ", ")
}

// A Holder is a [Var] of any type, or a type that is declared over one. Its
// method is this package's, so both network and bif can open it and users cannot.
type Holder interface{ held() *Variable }

type handle struct{ v *Variable }

func (h handle) held() *Variable { return h.v }

// A Var is a variable with the values that its numbers stand for. The zero Var is no variable.
type Var[T comparable] struct {
	handle
	values *pmf.Index[T]
}

// New returns a variable that users see. It keeps its arguments.
func New[T comparable](name string, values pmf.Index[T], parents []*Variable, law *Law) Var[T] {
	v, index := Hidden(name, len(values.Outcomes), law), &values
	v.Parents = parents
	v.Show = func(value int) string { return fmt.Sprint(index.Outcomes[value]) }
	return Var[T]{handle{v}, index}
}

// Variable returns v without its type, or nil for the zero Var.
func (v Var[T]) Variable() *Variable { return v.v }

// Values returns the numbering of v's values. Nothing may add to it.
func (v Var[T]) Values() *pmf.Index[T] { return v.values }
