package parse

import (
	"strconv"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/network/internal/graph"
)

// A declaration is a "variable" block, and later the variable that is built from it.
type declaration struct {
	name      word
	states    pmf.Index[string]
	table     *probability
	parents   []*declaration // nil until building begins
	lastChild *declaration   // the last to name it as a parent, which finds one that does so twice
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
	for c := p.peek(); c != '}'; c = p.peek() {
		switch {
		case c == ';':
		case p.accept("property"):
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
	if !p.accept("type") || !p.accept("discrete") {
		p.unexpected(`"type discrete"`)
	}
	if d.size() > 0 {
		p.invalid(p.at, "%v has a second list of states", d.name)
	}
	p.need('[')
	if isMark[p.peek()] {
		p.unexpected("the number of states")
	}
	count := p.take()
	n, err := strconv.Atoi(count.text)
	p.need(']')
	p.need('{')
	states := p.names(p.list('}'), n)
	d.states.Outcomes = make([]string, 0, len(states))
	for _, state := range states {
		if known := d.size(); d.states.Slot(p.newName(state)) < known {
			p.invalid(state.at, "%v has the state %v twice", d.name, state)
		}
	}
	if err != nil || n != d.size() {
		p.invalid(count.at, "%v is said to have %v states, but lists %d; a state with a comma in it may need quotes", d.name, count, d.size())
	}
}

// list returns the tokens of some names, and passes the mark that ends them.
func (p *parser) list(end byte) []word {
	for c := p.peek(); c != ';' && !isBraceOrEnd(c) && (c != end || p.closesAgain()); c = p.peek() {
		p.words.Add(p.take())
	}
	p.need(end)
	return p.words.Cut()
}

func (p *parser) probability(head []word) {
	last := len(head) - 1
	if last < 3 || p.source[head[1].at] != '(' || p.source[head[last].at] != ')' {
		p.invalid(head[0].at, `want "probability ( child | parents )", found %v`, p.join(head))
	}
	t := &probability{at: head[0].at, names: head[2:last]}
	t.properties = p.block(p.statement)
	t.statements = p.statements.Cut()
	p.probabilities = append(p.probabilities, t)
}

func (p *parser) statement() {
	s := statement{at: p.at}
	switch {
	case p.peek() == '(':
		p.at++
		s.labels = p.list(')')
	case p.accept("table"):
		s.kind = wholeTable
	case p.accept("default"):
		s.kind = defaultRow
	default:
		p.unexpected(`a row, "table", "default" or "}"`)
	}
	for p.allow(','); !isMark[p.peek()]; p.allow(',') {
		p.numbers.Add(p.decimal(p.take()))
	}
	s.numbers = p.numbers.Cut()
	p.statements.Add(s)
}
