package notation

import (
	"cmp"
	"slices"
	"strings"
)

// modifiers reads what follows dice or a group, as the kh3 of 4d6kh3, into a selection and a die.
type modifiers struct {
	*parser
	*selection
	die *die // nil for a group

	from, sidesAt int  // where the dice start, and their sides
	count         int  // the most that there are
	fixed         bool // and there are always that many
	avrae         bool // only Avrae has this spelling

	seen      kind    // those so far, as a set
	explosion located // where it is, if one has been seen
}

// A kind is a kind of modifier. They apply in this order.
type kind uint8

const (
	rerolling kind = 1 << iota
	exploding
	raising
	lowering
	droppingLow
	droppingHigh
	counting
	failing
)

// stage returns k's place in the order. Clamps and drops give the same in any order.
func (k kind) stage() kind {
	if k&(raising|lowering|droppingLow|droppingHigh) != 0 {
		return raising
	}
	return k
}

// A located is a modifier's kind and where it is spelled.
type located struct {
	kind
	from, to int
}

func byStage(a, b located) int { return cmp.Compare(a.stage(), b.stage()) }

func (m *modifiers) read() {
	var all []located
	for {
		from := m.next
		k, ok := m.one()
		if !ok {
			break
		}
		if k != 0 {
			all = append(all, located{k, from, m.end})
		}
	}
	if !slices.IsSortedFunc(all, byStage) {
		m.refuseOrder(all)
	}
	if m.seen&exploding != 0 {
		m.checkExplosion()
	}
}

func (m *modifiers) refuseOrder(all []located) {
	var edits []edit
	for i, w := range slices.SortedStableFunc(slices.Values(all), byStage) {
		edits = append(edits, edit{all[i].from, all[i].to, m.spelling(w.from, w.to)})
	}
	m.doubt(all[0].from, "Avrae and Foundry apply modifiers as written, and other systems in a fixed order",
		to("use the usual order", edits...))
}

// one reads a modifier if one comes next. Its kind is 0 if it changes nothing.
func (m *modifiers) one() (k kind, ok bool) {
	at := m.next
	switch c := m.peek(); {
	case m.accept("sa", "sd", "s"): // sorts the dice
		return 0, true
	case strings.IndexByte("-lhbw", c) >= 0, m.sees("drop"), m.sees("keep"):
		return 0, m.refuseNamedEnd()
	case c == 'k', c == 'p', c == 'd' && !m.sees("df"):
		k = m.keepOrDrop()
	case c == 'c', c == 'd', c == 'f', m.seesCountWithFailures():
		k = m.successesOrFailures()
	case m.die == nil:
	case c == 'r':
		k = m.reroll()
	case c == '!' && !m.sees("!="), c == 'x', c == 'e':
		k = m.explode()
	case c == 'm':
		k = m.clamp()
	}
	if m.seen&k&^rerolling != 0 {
		invalid(at, "expected at most one %s", k.name())
	}
	m.seen |= k
	return k, k != 0
}

func (k kind) name() string {
	switch k {
	case exploding:
		return "explosion"
	case raising, lowering:
		return "minimum and one maximum"
	case counting, failing:
		return "count of successes and one of failures"
	}
	return "keep, or else one drop from each end"
}

func (m *modifiers) clamp() kind {
	at, k := m.next, raising
	switch {
	case m.accept("min", "mi"):
		m.die.clamp.lo = m.target("the least that a die counts for")
	case m.accept("max", "ma"):
		m.die.clamp.hi, k = m.target("the most that a die counts for"), lowering
	default:
		return 0
	}
	if m.die.clamp.lo > m.die.clamp.hi {
		invalid(at, "expected a minimum that is not above the maximum")
	}
	return k
}
