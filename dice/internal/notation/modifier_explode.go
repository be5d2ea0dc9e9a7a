package notation

import (
	"strconv"
	"strings"
)

const (
	explodeOnFace = "explode on that face up to 9 times"
	anyDepth      = ":9" // a d6 gets further once in 60 million rolls
)

// explode reads an explosion:
//
//	explosion = ( "!" | "!!" ) [ faces ] ":" number | "xo" [ faces ]
func (m *modifiers) explode() kind {
	at, e := m.next, &m.die.explosion
	switch {
	case m.accept("xo"):
		listed, _ := m.die.listed()
		m.refuseFoundryLimit(at, "xo", listed.hi)
		e.extra, e.on = 1, m.explodingFaces(m.faces)
	case m.accept("x", "e"):
		m.refuseEndless(at)
	default:
		e.compound = m.sees("!!")
		m.accept("!!", "!")
		if m.sees("p") && !m.sees("pl") && !m.sees("ph") {
			invalid(m.next, `expected no "p": penetrating dice are not supported`)
		}
		facesAt := m.next
		e.on = m.explodingFaces(m.roll20Faces)
		e.extra = m.depth(at, facesAt)
	}
	m.explosion = located{exploding, at, m.end}
	return exploding
}

func (m *modifiers) explodingFaces(faces func(what string) comparison) comparison {
	if !m.seesFaces() {
		return comparison{}
	}
	return faces("the faces that explode")
}

const endless = "an explosion has no largest total, so it needs a depth"

func (m *modifiers) depth(at, facesAt int) int {
	given := m.accept(":")
	if given {
		extra, ok := m.number()
		if !ok {
			m.expected("the most extra rolls, as in d6!:3")
		}
		return extra
	}
	on := m.die.explosion.on
	if on == (comparison{}) || !isDigit(m.text[facesAt]) {
		m.doubt(at, endless, to("explode up to 9 times", insert(m.end, anyDepth)))
		return 0
	}
	readings := []reading{to("explode on the highest face up to that many times", insert(facesAt, ":"))}
	if listed, _ := m.die.listed(); listed.has(on.target) {
		readings = append(readings, to(explodeOnFace, insert(m.end, anyDepth)))
	}
	m.doubt(at, `Roll20 takes the number after "!" for the face that explodes, and a depth is written after ":"`, readings...)
	return 0
}

// refuseEndless refuses Foundry's "x" and Avrae's "e". Books multiply with an x.
func (m *modifiers) refuseEndless(at int) {
	facesAt := m.end
	on := m.explodingFaces(m.faces)
	listed, _ := m.die.listed()
	explosion := "!"
	if on.relation == equal {
		explosion += strconv.Itoa(on.target)
	} else if on.relation != 0 {
		explosion += on.unmistakable().String()
	}
	var readings []reading
	if on.relation == 0 || on.canHold(listed) {
		readings = append(readings, to("explode up to 9 times", edit{at, m.end, explosion + anyDepth}))
	}
	if m.text[at] == 'x' && on.relation == equal {
		readings = append(readings, to("multiply", edit{at, facesAt, "*"}))
	}
	m.doubt(at, strconv.Quote(m.text[at:facesAt])+" makes dice explode, and "+endless, readings...)
}

// checkExplosion refuses the other modifiers that systems combine with it in different ways.
func (m *modifiers) checkExplosion() {
	at, e := m.explosion.from, m.die.explosion
	respelled := func(bangs string) edit {
		if m.text[at] == '!' {
			return edit{at, at + 1, bangs}
		}
		if e.on.relation != 0 {
			bangs += strings.TrimPrefix(e.on.unmistakable().String(), "=")
		}
		return edit{at, m.explosion.to, bangs + ":1"}
	}
	switch {
	case e.extra == 0:
	case m.seen&(raising|lowering) != 0:
		invalid(at, "expected either an explosion or a minimum or maximum on one roll, found both")
	case e.addsDice() && m.drops():
		m.doubt(at, "the extra dice of this explosion would join those that are kept or dropped",
			to("keep or drop each die with its extra rolls", respelled("!!")))
	case m.text[at] == 'x' && m.seen&rerolling != 0:
		m.doubt(at, "Foundry does not reroll the extra dice", to("reroll them too", respelled("!")))
	}
}
