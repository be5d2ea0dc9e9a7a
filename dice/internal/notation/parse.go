package notation

import (
	"strings"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
)

// A parser reads the grammar of docs/notation.md by recursive descent. This file
// has its arithmetic:
//
//	sum     = product { ("+" | "-") product }
//	product = factor { ("*" | "/" | "//") factor }
//	factor  = { "+" | "-" } ( number | roll | group | call | "(" expression ")" ) { label }
type parser struct {
	scanner
	firstDoubt *doubt
	nesting    int
	slashes    []*slash // every "/" so far

	// dice grows by 1 for each lone die, and by 2 for each roll of several. How much it
	// grew while a part was read tells whether that has no dice, one or more.
	dice    int
	last    handful // the latest roll or group
	amounts int     // the factors of the present sum that are quantities, and not counts or tests
}

func (p *parser) whole() node {
	p.accept("/roll", "/r", "!roll", "!r") // as typed in a chat
	start := p.next
	root := p.expression()
	if p.next < len(p.text) {
		p.expected("an operator or the end")
	}
	if _, alone := root.(constant); alone && strings.Contains(p.text[start:], "#") {
		invalid(start, `expected dice before a comment; "#" does not repeat a roll`)
	}
	p.refuseUnrounded()
	return root
}

func (p *parser) sum() node {
	first := p.product()
	if !p.sees("+") && !p.sees("-") {
		return first
	}
	s := &sum{plus: append(make([]node, 0, 2), first)}
	for {
		switch {
		case p.accept("+"):
			s.plus = append(s.plus, p.product())
		case p.accept("-"):
			s.subtract(p.product())
		default:
			return s
		}
	}
}

func (p *parser) product() node {
	start := p.next
	n := p.factor()
	for {
		switch at := p.next; {
		case p.accept("*"):
			n = &operation{times, n, p.factor()}
		case p.accept("x"):
			p.doubt(at, `"x" repeats a roll in some systems`, to("multiply", edit{at, p.end, "*"}))
			n = &operation{times, n, p.factor()}
		case p.accept("//"):
			n = &operation{roundDown, n, p.divisor()}
		case p.accept("/"):
			n = p.slash(n, start, at)
		default:
			return n
		}
	}
}

func (p *parser) factor() node {
	negative := false
	for p.sees("-") || p.sees("+") {
		negative = negative != p.sees("-")
		p.advance(1)
	}
	n := p.operand()
	p.labels()
	if !isCount(n) {
		p.amounts++
	}
	if !negative {
		return n
	}
	if c, ok := n.(constant); ok {
		return -c
	}
	return &sum{minus: []node{n}}
}

// subtract takes a number as one more to add. No number that can be typed overflows when negated.
func (s *sum) subtract(n node) {
	if c, ok := n.(constant); ok {
		s.plus = append(s.plus, -c)
	} else {
		s.minus = append(s.minus, n)
	}
}

func isCount(n node) bool {
	r, isRoll := n.(*roll)
	_, isTest := n.(*test)
	return isTest || isRoll && r.counts()
}

func (p *parser) operand() node {
	start, before := p.next, p.dice
	var count node
	switch c := p.peek(); {
	case isDigit(c):
		n, _ := p.number()
		count = constant(n)
	case c == 'd':
		count = constant(1)
	case p.accept("[["):
		count = p.enclosed("]]")
	case p.accept("{"):
		return p.group(start, p.list("}"), before)
	case p.accept("("):
		members := p.list(")")
		if len(members) > 1 {
			return p.group(start, members, before)
		}
		count = members[0]
	default:
		count = p.call()
	}
	if !p.sees("d") {
		return count
	}
	p.advance(len("d"))
	return p.roll(start, p.folded(count, before))
}

// list reads expressions with commas between them, after their opening bracket.
func (p *parser) list(closer string) []node {
	p.nest()
	members := []node{p.expression()}
	for p.accept(",") {
		members = append(members, p.expression())
	}
	p.close(closer)
	return members
}

// enclosed is [parser.list] for just one.
func (p *parser) enclosed(closer string) node {
	p.nest()
	inner := p.expression()
	p.close(closer)
	return inner
}

func (p *parser) nest() {
	p.nesting++
	if p.nesting > maxNesting {
		fail(p.end-1, fault.ErrTooLarge, "brackets nest more than %d deep", maxNesting)
	}
}

func (p *parser) close(closer string) {
	p.nesting--
	p.require(closer, `an operator or "`+closer+`"`)
}

// folded is constant folding. It returns n as a constant if it has no dice,
// given p.dice from before it was read.
func (p *parser) folded(n node, before int) node {
	if _, ok := n.(constant); ok || p.dice > before {
		return n
	}
	return constant(pmf.Outcomes(n.evaluate())[0])
}
