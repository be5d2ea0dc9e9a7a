package bif

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/odds/odds/internal/fault"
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
func Write(w io.Writer, nodes ...network.Node) error {
	const op fault.Op = "bif.Write"
	vs, err := graph.Open(nodes)
	switch {
	case w == nil:
		return op.Wrap(fault.Nil("w"))
	case err != nil:
		return op.Wrap(err)
	case len(vs) == 0:
		return op.New(fault.ErrInvalid, "there are no nodes, and a file needs a variable")
	}
	f := file{vars: graph.Ancestry(context.Background(), vs), text: []byte("network unknown {\n}\n"), taken: map[string]bool{}}
	f.names, f.states, f.values = make([]string, len(f.vars)), make([][]string, len(f.vars)), make([]int32, len(f.vars))
	for _, addBlock := range [...]func(int, *graph.Variable) error{f.addVariable, f.addProbability} {
		for i, v := range f.vars {
			if v.IsHidden() {
				continue
			}
			err = addBlock(i, v)
			if err != nil {
				return op.Wrap(fmt.Errorf("%w, at the variable %s", err, text.Brief(v.Name)))
			}
		}
	}
	_, err = w.Write(f.text)
	return op.Wrap(err)
}

// A file is BIF in the making. Its slices but text have a place for each of vars.
type file struct {
	vars   graph.Set
	text   []byte
	taken  map[string]bool // the names of the variables so far
	names  []string        // as they are spelt
	states [][]string
	values []int32 // for the row in hand
}

// spell returns name as it is written, and adds it to taken.
func spell(name, what string, taken map[string]bool) (string, error) {
	switch {
	case taken[name]:
		return "", fault.New(fault.ErrInvalid, "two %s are called %s, and BIF knows them only by name", what, text.Brief(name))
	case strings.ContainsAny(name, "\"\r\n\x00"):
		return "", fault.New(fault.ErrInvalid, "the name %s has a quote, a line break or a zero byte, which BIF cannot hold", text.Brief(name))
	}
	taken[name] = true
	if parse.IsWord(name) {
		return name, nil
	}
	return `"` + name + `"`, nil
}

func (f *file) addVariable(i int, v *graph.Variable) (err error) {
	f.names[i], err = spell(v.Name, "variables", f.taken)
	f.states[i] = make([]string, v.Size)
	for value, taken := 0, map[string]bool{}; value < v.Size && err == nil; value++ {
		f.states[i][value], err = spell(v.Show(value), "states", taken)
	}
	f.text = fmt.Appendf(f.text, "variable %s {\n  type discrete [ %d ] { %s };\n}\n", f.names[i], v.Size, strings.Join(f.states[i], ", "))
	return cmp.Or(err, f.checkRoom(0))
}

// checkRoom is ErrTooLarge unless the file can take that many more bytes.
func (f *file) checkRoom(bytes float64) error {
	if float64(len(f.text))+bytes > maxFileBytes {
		return fault.New(fault.ErrTooLarge, "the file would have more than the %d MiB that Read takes", maxFileBytes>>20)
	}
	return nil
}

func (f *file) addProbability(i int, v *graph.Variable) error {
	rows, labels, head := 1.0, make([]string, len(v.Parents)), f.names[i]
	for j, parent := range v.Parents {
		rows, labels[j] = rows*float64(parent.Size), f.names[f.vars.Index(parent)]
	}
	if len(labels) > 0 {
		head += " | " + strings.Join(labels, ", ")
	}
	f.text = fmt.Appendf(f.text, "probability ( %s ) {\n", head)
	steps := graph.Reach(context.Background(), []*graph.Variable{v}, hiddenGiven)
	err := f.checkRoom(rows * float64(v.Size+len(labels)) * float64(len("0, ")))
	for place := 0; err == nil && place < int(rows); place++ {
		rest := place
		for j, parent := range slices.Backward(v.Parents) {
			p := f.vars.Index(parent)
			f.values[p], rest = int32(rest%parent.Size), rest/parent.Size
			labels[j] = f.states[p][f.values[p]]
		}
		var row graph.Row
		for _, step := range steps { // the hidden ones are certain, and v is the last
			row = f.vars.Row(step, f.values)
			f.values[f.vars.Index(step)] = row.Values[0]
		}
		err = f.addRow(labels, row, v.Size)
	}
	f.text = append(f.text, "}\n"...)
	return cmp.Or(err, f.checkRoom(0))
}

func hiddenGiven(v *graph.Variable) []*graph.Variable {
	return slices.DeleteFunc(slices.Clone(v.Law.Given), func(given *graph.Variable) bool { return !given.IsHidden() })
}

// addRow writes a row over size states. With a total t of d digits, and p = d + 15 places,
// each weight is multiplied by ⌊10^p / t⌋. They then sum to 10^p, less under t.
func (f *file) addRow(labels []string, row graph.Row, size int) error {
	const sparePlaces = 15
	total, cells := row.Total.Int(), slices.Repeat([]string{"0"}, size)
	places, length := len(total.String())+sparePlaces, 0
	scale := weights.Pow(weights.Nat{10}, places)
	scale.Quo(scale, total)
	for i, value := range row.Values {
		digits := new(big.Int).Mul(row.Weights.At(i).Int(), scale).String()
		digits = strings.Repeat("0", places+1-len(digits)) + digits
		cells[value] = strings.TrimSuffix(digits[:1]+"."+strings.TrimRight(digits[1:], "0"), ".")
		if len(cells[value]) > len("0.")+parse.MaxPlaces {
			return fault.New(fault.ErrTooLarge, "a chance needs more than the %d decimal places that Read takes", parse.MaxPlaces)
		}
		length += len(cells[value])
		if err := f.checkRoom(float64(length)); err != nil {
			return err
		}
	}
	start := "table"
	if len(labels) > 0 {
		start = "(" + strings.Join(labels, ", ") + ")"
	}
	f.text = fmt.Appendf(f.text, "  %s %s;\n", start, strings.Join(cells, ", "))
	return nil
}
