package parse

import (
	"strconv"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/network/internal/graph"
)

// A declaration is a "variable" block.
type declaration struct {
	name      word
	states    pmf.Index[string]
	table     *probability
	parents   []*declaration // nil until building begins
	lastChild *declaration   // to find a parent that is named twice
	built     graph.Var[string]
}

func (d *declaration) String() string { return d.name.text }

func (d *declaration) size() int { return len(d.states.Outcomes) }

// A probability is a "probability" block, which gives one variable's table.
type probability struct {
	at         int
	names      []word // the tokens between its brackets; once linked, the child and then its parents
	statements []statement
	properties []word
}

// A statement is one list of numbers in a table.
type statement struct {
	at      int
	kind    kind
	labels  []word // the tokens between its brackets
	numbers []decimal
}

type kind int

const (
	labelledRow kind = iota
	defaultRow
	wholeTable
)

// block reads "{ … }", and calls statement at each that is not a property. The last may lack its ";".
func (p *parser) block(statement func()) (properties []word) {
	p.need('{')
	for p.peek() != '}' {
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

func (p *parser) variable(head []word) {
	if len(head) == 1 {
		p.unexpected("the name of a variable")
	}
	d := &declaration{name: p.join(head[1:])}
	d.name.text = p.newName(d.name)
	p.declarations = append(p.declarations, d)
	p.block(func() { p.states(d) })
	if d.size() == 0 {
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
	if d.size() > 0 {
		p.invalid(p.at, "%v has a second list of states", d.name)
	}
	p.need('[')
	count, _ := p.next()
	n, err := strconv.Atoi(count.text)
	p.need(']')
	p.need('{')
	for _, state := range p.names(p.list('}'), n) {
		if known := d.size(); d.states.Slot(p.newName(state)) < known {
			p.invalid(state.at, "%v has the state %v twice", d.name, state)
		}
	}
	if err != nil || n != d.size() {
		p.invalid(count.at, "%v is said to have %v states, but lists %d", d.name, count, d.size())
	}
}

// list returns the tokens of some names, and passes the mark that ends them.
func (p *parser) list(end byte) []word {
	for c := p.peek(); c != ';' && (c != end || c == ')' && p.closesAgain()); c = p.peek() {
		w, ok := p.token()
		if !ok {
			break
		}
		p.words.add(w)
	}
	p.need(end)
	return p.words.cut()
}

func (p *parser) probability(head []word) {
	last := len(head) - 1
	if last < 3 || p.source[head[1].at] != '(' || p.source[head[last].at] != ')' {
		p.invalid(head[0].at, `want "probability ( child | parents )", found %v`, p.join(head))
	}
	t := &probability{at: head[0].at, names: head[2:last]}
	t.properties = p.block(p.statement)
	t.statements = p.statements.cut()
	p.probabilities = append(p.probabilities, t)
}

func (p *parser) statement() {
	s := statement{at: p.at}
	switch {
	case p.peek() == '(':
		p.need('(')
		s.labels = p.list(')')
	case p.sees("table"):
		p.next()
		s.kind = wholeTable
	case p.sees("default"):
		p.next()
		s.kind = defaultRow
	default:
		p.unexpected(`a row, "table", "default" or "}"`)
	}
	p.allow(',')
	for w, ok := p.next(); ok; w, ok = p.next() {
		p.numbers.add(p.decimal(w))
		p.allow(',')
	}
	s.numbers = p.numbers.cut()
	p.statements.add(s)
}
