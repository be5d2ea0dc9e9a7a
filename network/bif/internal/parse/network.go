package parse

import (
	"math/big"
	"slices"
	"strings"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/graph"
)

// A file's tables may take this much memory. The second term covers any that are written out in full.
const (
	freeBytes    = 128 << 20
	bytesPerByte = 64
	limbBytes    = weights.WordBits / 8
)

// A builder makes the variables of a file that has been parsed.
type builder struct {
	parser
	byName  map[string]*declaration
	budget  float64 // in bytes
	path    []*declaration
	parents []*declaration // of the table in hand
	scales  map[int]*scale
	values  arena[int32]
	scratch big.Int
}

// Network returns the variables of a file, in the order of their declarations.
func Network(source string) ([]graph.Var[string], error) {
	b := builder{budget: freeBytes + bytesPerByte*float64(len(source)), scales: map[int]*scale{}}
	b.source = source
	b.file()
	b.link()
	vars := make([]graph.Var[string], len(b.declarations))
	for i, d := range b.declarations {
		b.build(d)
		vars[i] = d.built
	}
	return vars, b.err
}

// charge takes that many bytes from the budget, for the text at that offset.
func (b *builder) charge(at int, bytes float64) {
	b.budget -= bytes
	if b.budget < 0 {
		b.failAt(at, fault.ErrTooLarge, "the tables would take more than %d MiB, and %d bytes for each byte of the file; define a large law in Go",
			freeBytes>>20, bytesPerByte)
	}
}

// link gives each declaration its table.
func (b *builder) link() {
	if len(b.declarations) == 0 {
		b.invalid(0, "the file declares no variable")
	}
	b.byName = make(map[string]*declaration, len(b.declarations))
	for _, d := range b.declarations {
		if b.byName[d.name.text] != nil {
			b.invalid(d.name.at, "%v is declared twice", d.name)
		}
		b.byName[d.name.text] = d
	}
	for _, t := range b.tables {
		child := b.find(t.names[0])
		if b.err != nil {
			return
		}
		if child.table != nil {
			b.invalid(t.names[0].at, "%v has a second table; the first is on line %d", child.name, b.line(child.table.names[0].at))
		}
		child.table = t
	}
}

func (b *builder) find(name word) *declaration {
	d := b.byName[name.text]
	if d == nil && b.err == nil {
		names := make([]string, len(b.declarations))
		for i, d := range b.declarations {
			names[i] = d.name.text
		}
		b.invalid(name.at, "there is no variable %v; there are %s", name, graph.List(names, name.text))
	}
	return d
}

// build makes d's variable, after those of its parents.
func (b *builder) build(d *declaration) {
	switch {
	case b.err != nil || d.built.Variable() != nil:
		return
	case d.table == nil:
		b.invalid(d.name.at, "%v has no table", d.name)
		return
	case d.building:
		b.cycle(d)
		return
	}
	d.building, b.path = true, append(b.path, d)
	names := d.table.names[1:]
	parents, given := make([]*declaration, len(names)), make([]*graph.Variable, len(names))
	for i, name := range names {
		parents[i] = b.find(name)
		b.build(parents[i])
		if b.err != nil {
			return
		}
		given[i] = parents[i].built.Variable()
	}
	b.path = b.path[:len(b.path)-1]
	for i, parent := range parents {
		if parent.lastChild == d {
			b.invalid(names[i].at, "%v has the parent %v twice", d.name, names[i])
		}
		parent.lastChild = d
	}
	b.parents = parents
	d.built = graph.New(strings.Clone(d.name.text), d.numbers, given, b.law(d, given))
}

func (b *builder) cycle(d *declaration) {
	var names []string
	for _, member := range b.path[slices.Index(b.path, d):] {
		names = append(names, member.name.text)
	}
	b.invalid(d.table.names[0].at, "%v is its own ancestor, in the cycle %s", d.name, graph.List(names, ""))
}
