package notation

import (
	"fmt"
	"slices"
	"strings"
)

// group reads the modifiers of totals in brackets, given p.dice from before them.
func (p *parser) group(start int, members []node, before int) node {
	g, closed := &group{members: members}, p.end
	ofDice := len(members) == 1 && p.dice-before > 1
	m := modifiers{parser: p, selection: &g.selection, from: start, count: len(members), fixed: !ofDice, avrae: p.text[start] == '('}
	m.read()
	if ofDice && (p.end > closed || p.seesRelation()) {
		p.refuseLoneMember(g, start, closed)
	}
	each := noInts
	for _, member := range members {
		each = each.hull(bounds(member))
	}
	p.finish(handful{from: start, selection: &g.selection, most: len(members), each: each, several: g.kept(len(members)) != 1, braces: true})
	if m.avrae {
		p.last = handful{} // Avrae compares the total
	}
	return g
}

func (p *parser) refuseLoneMember(g *group, start, closed int) {
	var readings []reading
	if dice, ok := eachDie(g.members[0], !g.drops()); ok {
		readings = append(readings, to("go by each die", edit{start + 1, closed - 1, strings.Join(dice, ",")}))
	}
	total := to("go by the total", edit{start, start + 1, "("}, edit{closed - 1, p.end, ")"})
	if g.counts() {
		total = to(total.meaning, edit{start, start + 1, "(("}, edit{closed - 1, p.end, ")" + g.pass.String() + ")"})
	}
	if g.kept(1) == 1 && g.miss == (comparison{}) {
		readings = append(readings, total)
	}
	p.doubt(start, "braces with no comma stand for each die in Roll20, and for one total in Foundry", readings...)
}

// maxListed is the most dice or faces that an offer lists one by one.
const maxListed = 20

// eachDie spells out the dice of n, if it is a sum of a few plain ones. For a
// count, Roll20 also takes one roll and a bonus, which it adds to each die.
func eachDie(n node, counted bool) (dice []string, ok bool) {
	terms, bonus := []node{n}, ""
	if s, isSum := n.(*sum); isSum && len(s.minus) == 0 {
		terms = s.plus
	}
	if c, isNumber := terms[len(terms)-1].(constant); isNumber && counted && len(terms) == 2 {
		terms, bonus = terms[:1], fmt.Sprintf("%+d", c)
	}
	for _, term := range terms {
		r, isRoll := term.(*roll)
		if !isRoll || !r.isPlain() || r.selection != (selection{}) || r.count > maxListed-len(dice) {
			return nil, false
		}
		dice = append(dice, slices.Repeat([]string{fmt.Sprintf("d%d%s", r.faces[0].hi, bonus)}, max(r.count, 0))...)
	}
	return dice, true
}
