package notation

import (
	"fmt"
	"slices"
	"strings"
)

// roll reads what follows the "d" of some dice:
//
//	sides = number | "%" | "f" | "(" expression ")" | "{" run { "," run } "}"
//	run   = integer [ ".." integer ]
func (p *parser) roll(start int, count node) node {
	counts := bounds(count)
	if counts.lo < 0 {
		invalid(start, "expected a number of dice that is never negative")
	}
	r := &roll{count: counts.hi, die: die{clamp: allInts}}
	_, fixed := count.(constant)
	sidesAt := p.next
	smallest, sides := p.sides(r, start, fixed)

	m := modifiers{parser: p, selection: &r.selection, die: &r.die, from: start, sidesAt: sidesAt, count: r.count, fixed: fixed}
	m.read()
	var stands bool
	r.shown, stands = r.standing(r.faces)
	if sides != nil {
		_, stands = r.standing(smallest)
	}
	if !stands {
		invalid(start, "expected some face to stand, but all are rerolled for ever")
	}

	several := r.kept(counts.lo) != 1 || r.kept(counts.hi) != 1 || r.explosion.addsDice()
	p.finish(handful{from: start, selection: &r.selection, most: r.count, each: r.compared(), several: several})
	if fixed && sides == nil {
		return r
	}
	return &varied{count, sides, r}
}

// finish notes the roll or group that has just been read.
func (p *parser) finish(h handful) {
	p.checkCount(h, p.end-1)
	h.to = p.end
	p.labels()
	h.next = p.next
	p.last = h
	p.dice++
	if h.several {
		p.dice++
	}
}

var (
	percentile = []interval{{1, 100}}
	fudge      = []interval{{-1, 1}}
	rareFudge  = []interval{{-1, 1}, {0, 0}, {0, 0}, {0, 0}}
)

// sides sets the faces of r, which is spelled from start. If their number is rolled, it
// sets the most that there can be, and returns the fewest and that roll.
func (p *parser) sides(r *roll, start int, fixedCount bool) (fewest []interval, rolled node) {
	switch {
	case p.accept("%"):
		r.faces = percentile
	case p.accept("f.1"):
		r.faces = rareFudge
	case p.accept("f.2", "f"):
		r.faces = fudge
	case p.accept("{"):
		r.faces = p.listedFaces()
	default:
		at := p.next
		n, ok := p.amount()
		if !ok {
			p.expected(`the number of sides, "%", "F" or faces in braces`)
		}
		sizes := bounds(n)
		if sizes.lo < 1 {
			p.doubt(at, fmt.Sprintf("expected 1 or more sides, found %d", sizes.lo), p.otherSides(n, r.count, fixedCount, start, at)...)
			n, sizes = constant(100), only(100) // enough faces for any modifier that follows
		}
		r.faces = []interval{{1, sizes.hi}}
		if _, fixed := n.(constant); !fixed {
			return []interval{{1, sizes.lo}}, n
		}
	}
	return nil, nil
}

// otherSides returns what may be meant by sides, spelled from at, that can be less than 1.
// A d00 is a d100. And to AnyDice, 10d(d10>=8) adds up ten rolls of what is in brackets.
func (p *parser) otherSides(sides node, count int, fixedCount bool, start, at int) []reading {
	spelled := p.spelling(at, p.end)
	if zeros := p.text[at:p.end]; len(zeros) > 1 && strings.Trim(zeros, "0") == "" {
		nines := strings.Repeat("9", len(zeros))
		return []reading{to("roll from 1 to 1"+zeros, insert(at, "1")), to("roll from 0 to "+nines, edit{at, p.end, "{0.." + nines + "}"})}
	}
	if t, isTest := sides.(*test); isTest {
		if r, isRoll := t.total.(*roll); isRoll && r.count == 1 && r.isPlain() && r.selection == (selection{}) {
			return []reading{to(countDice, edit{at, p.end, fmt.Sprintf("%dcs%v", r.faces[0].hi, t.comparison)})}
		}
	}
	if _, isNumber := sides.(constant); isNumber || !fixedCount || count < 0 || count > maxListed {
		return nil
	}
	return []reading{to("add up that many rolls of it", edit{start, p.end, "(" + strings.Join(slices.Repeat([]string{spelled}, count), ",") + ")"})}
}

// amount reads a number, or an expression in brackets, if one comes next.
func (p *parser) amount() (n node, ok bool) {
	before := p.dice
	switch {
	case p.accept("("):
		return p.folded(p.enclosed(")"), before), true
	case p.accept("[["):
		return p.folded(p.enclosed("]]"), before), true
	}
	number, ok := p.number()
	return constant(number), ok
}

// listedFaces reads what follows the brace of d{1,1,2..5}.
func (p *parser) listedFaces() (runs []interval) {
	for more := true; more; more = p.accept(",") {
		at := p.next
		run := only(p.face())
		if p.sees("..") || p.sees(ellipsis) {
			p.accept("...", "..", ellipsis)
			run.hi = p.face()
		}
		if run.lo > run.hi {
			invalid(at, "expected the lower face first")
		}
		runs = append(runs, run)
	}
	p.require("}", `",", ".." or "}"`)
	return runs
}

func (p *parser) face() int {
	face, ok := p.integer()
	if !ok {
		p.expected("a face, as in d{1,1,2} or d{0..9}")
	}
	return face
}
