package notation

import "cmp"

// successesOrFailures reads a count of either.
func (m *modifiers) successesOrFailures() kind {
	switch at := m.next; {
	case m.accept("cs"):
		m.pass = m.faces("the faces to count, as in cs>=8")
		return counting
	case m.accept("cf"):
		m.faces("the faces to count, as in cs=1")
		m.doubt(at, `"cf" counts dice in Foundry, and only colours them elsewhere`,
			to("count those dice", edit{at, at + len("cf"), "cs"}), to("leave it out", edit{at, m.end, ""}))
		return failing
	case m.accept("df"):
		if !m.counts() {
			invalid(at, `expected "cs" before "df", as in 6d10cs>=6df=1`)
		}
		m.miss = m.pass.negated()
		if m.seesFaces() {
			m.miss = m.faces("the faces that fail")
		}
		return failing
	case m.counts() && m.accept("f"):
		m.miss = m.roll20Faces("the faces that fail, as in f1")
		m.refuseOverlap(at)
		return failing
	case m.seesRelation():
		m.pass = m.roll20Faces("the faces to count")
		return counting
	}
	return 0
}

// seesCountWithFailures reports whether a comparison comes next that an "f" after it marks as a count.
func (m *modifiers) seesCountWithFailures() bool {
	if m.sees("!") || !m.seesRelation() {
		return false
	}
	ahead := m.scanner
	ahead.relation()
	_, ok := ahead.integer()
	return ok && ahead.sees("f")
}

// refuseOverlap refuses a face that both passes and fails. Any such is beside a target.
func (m *modifiers) refuseOverlap(at int) {
	for _, c := range [...]comparison{m.pass, m.miss} {
		for _, face := range c.around() {
			if m.pass.holds(face) && m.miss.holds(face) {
				invalid(at, "expected no face to both pass and fail, but %d does", face)
			}
		}
	}
}

// seesFaces reports whether a comparison or a number with no sign comes next.
func (p *parser) seesFaces() bool {
	return isDigit(p.peek()) || p.sees("(") || p.sees("[[") || p.seesRelation()
}

// faces reads which faces a modifier is about:
//
//	faces = [ relation ] ( integer | "(" expression ")" )
func (p *parser) faces(what string) comparison {
	r := cmp.Or(p.relation(), equal)
	return comparison{r, p.target(what)}
}

func (p *parser) target(what string) int {
	n, ok := p.integer()
	if !ok {
		n, ok = p.fixedAmount()
	}
	if !ok {
		p.expected(what)
	}
	return n
}

// roll20Faces is [parser.faces] for a modifier that Roll20 has.
func (p *parser) roll20Faces(what string) comparison {
	at := p.next
	c := p.faces(what)
	if c.strict() {
		p.doubt(at, strictIsUnclear,
			to(includeFace, edit{at, p.end, c.asInRoll20().String()}),
			to(leaveFaceOut, edit{at, p.end, c.unmistakable().String()}))
	}
	return c
}
