package parse

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/graph"
)

// A file's tables may take freeBytes of memory, and bytesPerByte for each byte of the file,
// which is enough for any that are written out in full.
const (
	freeBytes    = 128 << 20
	bytesPerByte = 64
	limbBytes    = weights.WordBits / 8
)

// A builder makes the variables of a file that has been parsed.
type builder struct {
	parser
	byName    map[string]*declaration
	allowance float64        // the bytes of that memory that are left
	path      []*declaration // those that are being built, each a parent of the one before
	parents   []*declaration // of the table in hand
	values    graph.Arena[int32]
	scratch   big.Int
}

// Network returns the variables of a file, in the order of their declarations.
func Network(source string) (vars []graph.Var[string], err error) {
	b := builder{allowance: freeBytes + bytesPerByte*float64(len(source))}
	b.source = source
	err = halt.Catch(func() {
		b.file()
		b.link()
		for _, d := range b.declarations {
			graph.Walk(d, b.enter, b.build)
			vars = append(vars, d.built)
		}
	})
	if err != nil && len(b.declarations)+len(b.probabilities) == 0 && !declaresStates.MatchString(source[:min(len(source), 1<<20)]) {
		err = fmt.Errorf(`%w; the file is not BIF, which gives each variable a "type discrete"`, err)
	}
	return vars, err
}

// declaresStates tells BIF that has a fault before its first variable from a file of another kind.
var declaresStates = regexp.MustCompile(`(?i)\btype[\s\pZ]+discrete\b`)

// charge takes that many bytes from the allowance, for the text at that offset.
func (b *builder) charge(at int, bytes float64) {
	b.allowance -= bytes
	if b.allowance < 0 {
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
	for _, t := range b.probabilities {
		t.names = b.variablesOf(t.names)
		if len(t.names) == 0 {
			b.invalid(t.at, "a table names no variable")
		}
		child := b.find(t.names[0])
		if child.table != nil {
			b.invalid(t.at, "%v has a second table; the first is on line %d", child.name, b.line(child.table.at))
		}
		child.table = t
	}
}

func (b *builder) find(name word) *declaration {
	d := b.byName[name.text]
	if d == nil {
		b.invalid(name.at, "there is no variable %v; there are %s", name, graph.List(b.declarations, name.text))
	}
	return d
}

// enter returns the parents of d, if it is yet to be built.
func (b *builder) enter(d *declaration) (parents []*declaration, isNew bool) {
	switch {
	case d.built.Variable() != nil:
	case d.table == nil:
		b.invalid(d.name.at, "%v has no table", d.name)
	case d.parents != nil:
		b.invalid(d.table.at, "%v is its own ancestor, in the cycle %s", d.name, graph.List(b.path[slices.Index(b.path, d):], ""))
	default:
		d.parents, b.path = make([]*declaration, len(d.table.names)-1), append(b.path, d)
		for i, name := range d.table.names[1:] {
			d.parents[i] = b.find(name)
		}
		return d.parents, true
	}
	return nil, false
}

// build makes d's variable, once those of its parents are made.
func (b *builder) build(d *declaration) {
	b.path, b.parents = b.path[:len(b.path)-1], d.parents
	given := make([]*graph.Variable, len(d.parents))
	for i, parent := range d.parents {
		if parent.lastChild == d {
			b.invalid(d.table.at, "%v has the parent %v twice", d.name, parent.name)
		}
		parent.lastChild, given[i] = d, parent.built.Variable()
	}
	d.built = graph.New(d.name.text, d.states, given, b.law(d, given))
}
