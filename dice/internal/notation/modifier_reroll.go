package notation

import (
	"strconv"
)

const (
	rerollOnce   = "reroll once"
	rerollAlways = "reroll without limit"
)

// reroll reads a reroll:
//
//	reroll = ( "ro" | "rr" ) [ faces ]
func (m *modifiers) reroll() kind {
	at, d := m.next, m.die
	listed, _ := d.listed()
	var c comparison
	once := true
	switch {
	case m.accept("ro"):
		c = m.rerolledFaces(m.roll20Faces)
	case m.accept("rr"):
		once = false
		m.refuseFoundryLimit(at, "ro", listed.lo)
		c = m.rerolledFaces(m.faces)
	default:
		m.advance(len("r"))
		m.refuseFoundryLimit(at, "ro", listed.lo)
		facesAt := m.next
		m.refuseBareReroll(at, facesAt, m.rerolledFaces(m.faces))
		return rerolling
	}
	if len(d.rerolls) > 0 && d.once != once {
		invalid(at, `expected either "rr" or "ro" on one roll, found both`)
	}
	d.rerolls, d.once = append(d.rerolls, c), once
	return rerolling
}

// rerolledFaces reads the faces to reroll, which may be left out for the 1 of an ordinary die.
func (m *modifiers) rerolledFaces(faces func(what string) comparison) comparison {
	listed, _ := m.die.listed()
	if listed.lo != 1 || m.seesFaces() {
		return faces("the faces to reroll, as in ro1 or rr<=2")
	}
	if m.sees("-") {
		m.doubt(m.next, "the minus may be a sign or a subtraction", to("reroll a 1 and subtract", insert(m.end, "1")))
	}
	return comparison{equal, 1}
}

func (m *modifiers) refuseBareReroll(at, facesAt int, c comparison) {
	const why = `"r" rerolls once in Foundry, and without limit elsewhere`
	if !c.strict() {
		m.doubt(at, why, to(rerollOnce, insert(at+1, "o")), to(rerollAlways, insert(at+1, "r")))
		return
	}
	m.doubt(at, why+`, and Roll20's "<" and ">" include the face that they name`,
		to(rerollOnce, insert(at+1, "o"), edit{facesAt, m.end, c.unmistakable().String()}),
		to(rerollAlways, insert(at+1, "r")),
		to(rerollAlways+", that face too", insert(at+1, "r"), edit{facesAt, m.end, c.asInRoll20().String()}))
}

// refuseFoundryLimit refuses a number with a comparison right after it, as in
// r1=1. To Foundry the number is how many dice may be rolled again. That
// makes sense if the comparison picks some faces, and the usual one among them.
func (m *modifiers) refuseFoundryLimit(at int, once string, usual int) {
	listed, _ := m.die.listed()
	ahead, numberAt := m.scanner, m.next
	limit, ok := ahead.number()
	if !ok || ahead.next > ahead.end || ahead.sees("!") {
		return
	}
	c := comparison{relation: ahead.relation()}
	c.target, ok = ahead.number()
	if !ok || !c.holds(usual) || !c.varies(listed) {
		return
	}
	sameFace := c == comparison{equal, limit}
	var readings []reading
	if sameFace || limit >= m.count {
		readings = append(readings, to("roll each such die again once", edit{at, ahead.end, once + c.unmistakable().String()}))
	}
	if sameFace && once == "ro" {
		readings = append(readings, to(rerollAlways, edit{at, ahead.end, "rr" + strconv.Itoa(limit)}))
	} else {
		readings = append(readings, to("compare afterwards", insert(numberAt, "=")))
	}
	m.doubt(at, "in Foundry the first number limits how many dice are rolled again, and elsewhere it is a face", readings...)
	m.number() // goes on with Foundry's reading
}
