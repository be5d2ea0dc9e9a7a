package notation

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// keepOrDrop reads a keep or a drop:
//
//	keep = ( "k" | "kh" | "kl" | "dl" | "dh" | "pl" | "ph" ) [ amount ] | "d" [ number ]
func (m *modifiers) keepOrDrop() kind {
	switch at, spaced := m.next, m.next > m.end; {
	case m.accept("kl"):
		m.keeps, m.keep = keepLowest, m.howMany(m.count)
	case m.accept("kh"):
		m.keeps, m.keep = keepHighest, m.howMany(m.count)
	case m.accept("k"):
		m.refuseKeepByValue(at)
		m.keeps, m.keep = keepHighest, m.howMany(m.count)
	case m.accept("dl", "pl"):
		m.lowest = m.howMany(m.count - m.highest)
		return droppingLow
	case m.accept("dh", "ph"):
		m.highest = m.howMany(m.count - m.lowest)
		return droppingHigh
	case m.accept("d"):
		m.dropOrMoreDice(at, spaced)
		return droppingLow
	default:
		return 0
	}
	return droppingLow | droppingHigh
}

// howMany reads the number of dice to keep or drop, which is 1 if left out.
func (m *modifiers) howMany(most int) int {
	at := m.next
	n, ok := m.fixedAmount()
	if !ok {
		n = 1
	}
	if n < 0 || n > most && m.fixed && m.seen&exploding == 0 {
		invalid(at, "expected at most %d dice to keep or drop, found %d", most, n)
	}
	return n
}

// fixedAmount is [parser.amount] with no dice.
func (p *parser) fixedAmount() (n int, ok bool) {
	at := p.next
	amount, ok := p.amount()
	c, fixed := amount.(constant)
	if !fixed {
		invalid(at, "expected a number with no dice in it")
	}
	return int(c), ok
}

// dropOrMoreDice reads what follows a bare "d".
func (m *modifiers) dropOrMoreDice(at int, spaced bool) {
	n, ok := m.number()
	if !ok {
		n = 1
	}
	m.lowest = n
	if n < m.count && (n == 1 || !spaced) {
		return
	}
	readings := []reading{
		to("roll that many dice", insert(m.from, "("), edit{at, at, ")"}),
		to("add a die", insert(at, "+")),
	}
	if n < m.count {
		readings = append(readings, to("drop the lowest", insert(at+1, "l")))
	}
	m.doubt(at, `a second "d" may drop dice or roll more`, readings...)
}

// refuseKeepByValue refuses a bare "k" where Avrae would compare faces.
func (m *modifiers) refuseKeepByValue(at int) {
	ahead := m.scanner
	c := comparison{relation: ahead.relation()}
	if c.relation == 0 && !m.avrae {
		return
	}
	readings := []reading{to("keep the highest", insert(at+1, "h"))}
	target, ok := ahead.integer()
	c.target = target
	if ok && m.seen == 0 && m.die != nil && m.die.isPlain() && m.die.faces[0].hi <= maxListed {
		faces := slices.Repeat([]string{"0"}, m.die.faces[0].hi)
		for i := range faces {
			if c.holds(i + 1) {
				faces[i] = strconv.Itoa(i + 1)
			}
		}
		readings = append(readings, to("add up the faces that pass", edit{m.sidesAt, ahead.end, "{" + strings.Join(faces, ",") + "}"}))
	}
	m.doubt(at, `Avrae's "k" keeps dice by their value`, readings...)
}

// namedEnd matches the ways that books and other programs name the highest or lowest
// dice, as in 4d6-L, 2d20H, 4d6b3 and 4d6 drop lowest.
var namedEnd = regexp.MustCompile(`^(-|drop|keep)? *(\d*) *(?:(l|low|lowest|w|worst)|h|high|highest|b|best)(?: *(\d+)|\b)`)

// refuseNamedEnd consumes a [namedEnd] if one comes next, and offers the usual spelling.
func (m *modifiers) refuseNamedEnd() (found bool) {
	parts := namedEnd.FindStringSubmatch(m.text[m.next:])
	if parts == nil || parts[2] != "" && parts[4] != "" {
		return false
	}
	at, verb, count, end := m.next, parts[1], cmp.Or(parts[2], parts[4], "1"), "highest"
	if parts[3] != "" {
		end = "lowest"
	}
	m.advance(len(parts[0]))
	var readings []reading
	if verb == "" || verb == "keep" {
		readings = append(readings, to("keep the "+end, edit{at, m.end, "k" + end[:1] + count}))
	}
	if verb != "keep" {
		readings = append(readings, to("drop the "+end, edit{at, m.end, "d" + end[:1] + count}))
	}
	m.doubt(at, `dice are kept with "kh" or "kl", and dropped with "dh" or "dl"`, readings...)
	return true
}
