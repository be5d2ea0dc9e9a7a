package bif

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network"
	"github.com/odds/odds/network/bif/internal/parse"
	"github.com/odds/odds/network/internal/graph"
)

// Write writes nodes and all their ancestors as BIF. The states of a variable are its
// values as fmt.Sprint shows them. A name is quoted only if it must be.
//
// [Read] gives back exactly the same chances, even 1/3, since it divides each row by
// its sum. A row is written as its weights times one whole number, in decimals that
// sum to 1 within 1e-15.
//
// The error is [discrete.ErrInvalid] if there are no nodes, if two variables or two
// states of one have the same name, or if a name has a quote, a line break or a zero
// byte. It is [discrete.ErrTooLarge] if Read would refuse the file for its size: a
// table lists every combination of its parents. Nothing is written before such an error.
func Write(w io.Writer, nodes ...network.Node) (err error) {
	defer halt.Return("bif.Write", &err)
	halt.Need("w", w != nil)
	var f file
	f.fill(graph.Ancestry(context.Background(), graph.Open(nodes)))
	halt.Must(w.Write(f.text))
	return nil
}

// A file is BIF in the making.
type file struct {
	text   []byte
	vars   graph.Set
	names  []string   // for each of vars, as it is spelt
	states [][]string // for each of vars
	values []int32    // for each of vars, in the row in hand
}

func (f *file) fill(vs graph.Set) {
	if len(vs) == 0 {
		halt.Invalid("there are no nodes, and a file needs a variable")
	}
	f.vars, f.names, f.states, f.values = vs, make([]string, len(vs)), make([][]string, len(vs)), make([]int32, len(vs))
	f.add("network unknown {\n}\n")
	visible, names := vs.Visible(), map[string]bool{}
	for _, v := range visible {
		i, states, among := vs.Index(v), map[string]bool{}, "the states of "+text.Brief(v.Name)
		f.names[i] = spell(v.Name, "the variables", names)
		for value := range v.Size {
			f.states[i] = append(f.states[i], spell(v.Show(value), among, states))
		}
		f.add("variable %s {\n  type discrete [ %d ] { %s };\n}\n", f.names[i], v.Size, strings.Join(f.states[i], ", "))
	}
	for _, v := range visible {
		f.addTable(v)
	}
}

// spell returns name as it is written, and adds it to taken, the names among which it stands.
func spell(name, among string, taken map[string]bool) string {
	switch {
	case taken[name]:
		halt.Invalid("two of %s are called %s, and BIF knows them only by name", among, text.Brief(name))
	case strings.ContainsAny(name, "\"\r\n\x00"):
		halt.Invalid("%s, among %s, has a quote, a line break or a zero byte, which BIF cannot hold", text.Brief(name), among)
	}
	taken[name] = true
	if parse.IsWord(name) {
		return name
	}
	return `"` + name + `"`
}

func (f *file) add(format string, args ...any) {
	f.text = fmt.Appendf(f.text, format, args...)
	if len(f.text) > maxFileBytes {
		halt.With(fault.ErrTooLarge, "the file would have more than the %d MiB that Read takes", maxFileBytes>>20)
	}
}

// addTable writes a row for each combination of v's parents, the last running fastest.
func (f *file) addTable(v *graph.Variable) {
	rows, labels, bar := 1.0, make([]string, len(v.Parents)), ""
	for j, parent := range v.Parents {
		rows, labels[j], bar = rows*float64(parent.Size), f.names[f.vars.Index(parent)], " | "
	}
	if rows*float64(len("0, ")*(v.Size+len(labels))) > maxFileBytes {
		halt.With(fault.ErrTooLarge, "the table of %s has %.0f rows, which is more than Read takes in %d MiB", text.Brief(v.Name), rows, maxFileBytes>>20)
	}
	f.add("probability ( %s%s%s ) {\n", f.names[f.vars.Index(v)], bar, strings.Join(labels, ", "))
	steps := graph.Reach(context.Background(), []*graph.Variable{v}, func(step *graph.Variable) []*graph.Variable {
		return slices.DeleteFunc(slices.Clone(step.Law.Given), func(given *graph.Variable) bool { return !given.IsHidden() })
	})
	for place := range int(rows) {
		start := "table"
		for j, parent := range slices.Backward(v.Parents) {
			p := f.vars.Index(parent)
			f.values[p], place = int32(place%parent.Size), place/parent.Size
			labels[j] = f.states[p][f.values[p]]
		}
		if len(labels) > 0 {
			start = "(" + strings.Join(labels, ", ") + ")"
		}
		for _, hidden := range steps[:len(steps)-1] { // each is certain
			f.values[f.vars.Index(hidden)] = f.vars.Row(hidden, f.values).Values[0]
		}
		f.addRow(start, v, f.vars.Row(v, f.values))
	}
	f.add("}\n")
}

// addRow writes a row of v. With a total t of d digits, and p = d + 15 places, each
// weight is multiplied by ⌊10^p / t⌋. Their sum then falls short of 10^p by less than t.
func (f *file) addRow(start string, v *graph.Variable, row graph.Row) {
	const sparePlaces = 15
	total, numbers := row.Total.Int(), slices.Repeat([]string{"0"}, v.Size)
	places := len(total.String()) + sparePlaces
	scale := weights.Pow(weights.Nat{10}, places)
	scale.Quo(scale, total)
	for i, value := range row.Values {
		digits := new(big.Int).Mul(row.Weights.At(i).Int(), scale).String()
		digits = strings.Repeat("0", places+1-len(digits)) + digits
		numbers[value] = strings.TrimSuffix(digits[:1]+"."+strings.TrimRight(digits[1:], "0"), ".")
		if len(numbers[value]) > len("0.")+parse.MaxPlaces {
			halt.With(fault.ErrTooLarge, "a chance of %s needs more than the %d decimal places that Read takes", text.Brief(v.Name), parse.MaxPlaces)
		}
	}
	f.add("  %s %s;\n", start, strings.Join(numbers, ", "))
}
