// Package parse turns the text of a BIF file into variables. It reads all the
// blocks first, since a table may come before the variables that it names.
package parse

import (
	"strconv"
	"strings"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/network/internal/graph"
)

// A declaration is a "variable" block.
type declaration struct {
	name      word
	states    []string
	numbers   pmf.Index[string] // of states, and after them of any other label that was looked up
	table     *table
	building  bool
	lastChild *declaration // to find a parent that is named twice
	built     graph.Var[string]
}

// A table is a "probability" block.
type table struct {
	names      []word // of the child, and then its parents
	statements []statement
	properties []word
}

// A statement is one list of numbers in a table.
type statement struct {
	at      int
	kind    kind
	labels  []word
	numbers []decimal
}

type kind int

const (
	labelledRow kind = iota
	defaultRow
	wholeTable
)

type parser struct {
	scanner
	declarations []*declaration
	tables       []*table
	words        arena[word]
	numbers      arena[decimal]
	statements   arena[statement]
}

func (p *parser) file() {
	p.checkIsText()
	for !p.atEnd() {
		switch {
		case p.sees("network"):
			p.list(func(word) {})
			p.block(func() { p.unexpected(`"property" or "}"`) })
		case p.sees("variable"):
			p.next()
			p.variable()
		case p.sees("probability"):
			p.next()
			p.probability()
		default:
			p.unexpected(`"network", "variable" or "probability"`)
		}
		p.allow(';')
	}
}

// checkIsText names the kinds of file that are most often mistaken for BIF.
func (p *parser) checkIsText() {
	switch zero := strings.IndexByte(p.source, 0); {
	case strings.HasPrefix(p.source, "\x1f\x8b"):
		p.invalid(0, "the file is compressed; read it through compress/gzip")
	case zero >= 0:
		p.invalid(zero, "the file has a zero byte, as UTF-16 does; save it as UTF-8")
	case p.peek() == '<':
		p.invalid(p.at, "the file is XML; save it as BIF")
	}
}

// block reads "{ … }", and calls statement at each that is not a property. The last may lack its ";".
func (p *parser) block(statement func()) (properties []word) {
	p.need('{')
	for p.err == nil && p.peek() != '}' {
		switch {
		case p.peek() == ';':
		case p.sees("property"):
			properties = append(properties, p.property())
		default:
			statement()
		}
		if p.peek() != '}' {
			p.need(';')
		}
	}
	p.need('}')
	return properties
}

func (p *parser) variable() {
	d := &declaration{name: p.word("the name of a variable")}
	p.declarations = append(p.declarations, d)
	p.block(func() { p.states(d) })
	if len(d.states) == 0 {
		p.invalid(d.name.at, "%v has no states", d.name)
	}
}

func (p *parser) states(d *declaration) {
	for _, keyword := range []string{"type", "discrete"} {
		if !p.sees(keyword) {
			p.unexpected(`"type discrete"`)
		}
		p.next()
	}
	if len(d.states) > 0 {
		p.invalid(p.at, "%v has a second list of states", d.name)
	}
	p.need('[')
	count := p.word("the number of states")
	p.need(']')
	p.need('{')
	p.list(func(state word) {
		number := d.numbers.Slot(strings.Clone(state.text))
		if number < len(d.states) {
			p.invalid(state.at, "%v has the state %v twice", d.name, state)
		}
		d.states = d.numbers.Outcomes
	})
	p.need('}')
	n, err := strconv.Atoi(count.text)
	if err != nil || n != len(d.states) {
		p.invalid(count.at, "%v is said to have %v states, but lists %d; a state with a space in it needs quotes", d.name, count, len(d.states))
	}
}

func (p *parser) probability() {
	p.need('(')
	p.words.add(p.word("the name of a variable"))
	p.allow('|')
	p.allow(',')
	p.list(p.words.add)
	p.need(')')
	t := &table{names: p.words.cut()}
	t.properties = p.block(p.statement)
	t.statements = p.statements.cut()
	p.tables = append(p.tables, t)
}

func (p *parser) statement() {
	s := statement{at: p.at}
	switch {
	case p.peek() == '(':
		p.need('(')
		p.list(p.words.add)
		p.need(')')
		s.labels = p.words.cut()
	case p.sees("table"):
		p.next()
		s.kind = wholeTable
	case p.sees("default"):
		p.next()
		s.kind = defaultRow
	default:
		p.unexpected(`a row, "table", "default" or "}"`)
	}
	p.list(func(w word) { p.numbers.add(p.decimal(w)) })
	s.numbers = p.numbers.cut()
	p.statements.add(s)
}
