package notation

import (
	"fmt"
	"slices"
	"strconv"
)

// A handful is what the parser remembers of a roll or a group, in order to decide whether a
// comparison straight after it counts its dice, as in 10d10>=8, or tests their total, as in 2d6>=7.
type handful struct {
	from, to int // its spelling, without labels
	next     int // where the token after it starts
	*selection
	most    int      // dice, before any is dropped
	each    interval // bounds one of its dice
	several bool     // there may be other than one die to compare
	braces  bool     // the systems that have braces count what is in them
}

// A clause is a comparison with a number, straight after a handful.
type clause struct {
	handful
	comparison
	start, leftEnd int      // the left side
	at, end        int      // the relation and the number
	alone          bool     // the handful is the whole left side
	amongCounts    bool     // it is not, but every other term there is itself a count or a test
	total          interval // bounds the left side
}

// expression reads a sum, and any comparison after it:
//
//	expression = sum [ relation sum ]
func (p *parser) expression() node {
	outer, start := p.amounts, p.scanner
	p.amounts = 0
	n := p.sum()
	if p.seesRelation() {
		n = p.compare(n, start.next)
	}
	for p.seesRelation() {
		p.refuseChain(start)
	}
	p.amounts = outer
	return n
}

// refuseChain refuses a second comparison in the expression that first is about to read.
// Between two numbers, as in 5<=2d6<=9, it means a range, and abs can test that.
func (p *parser) refuseChain(first scanner) {
	const longest = 1 << 29 // so that the sum of two ends fits any int
	start, at, middleEnd := first.next, p.next, p.end
	lo, startsWithNumber := first.integer()
	left, right := first.relation(), p.relation()
	last, endsWithNumber := p.sum().(constant)
	meaning, hi := to("compare the result of the first", insert(start, "("), insert(middleEnd, ")")), int(last)
	way := (left | right) &^ equal
	if startsWithNumber && endsWithNumber && left&right&way != 0 && way != below|above && max(lo, -lo, hi, -hi) < longest {
		if way == above {
			lo, hi, left, right = hi, lo, right, left
		}
		if left.strict() {
			lo++
		}
		if right.strict() {
			hi--
		}
		meaning = to("test that range", edit{start, first.next, "abs(2*("}, edit{middleEnd, p.end, fmt.Sprintf(")%+d)<=%d", -lo-hi, hi-lo)})
	}
	p.doubt(at, "comparisons do not chain", meaning)
}

func (p *parser) compare(left node, start int) node {
	c := clause{handful: p.last, start: start, leftEnd: p.end, at: p.next}
	straight := c.selection != nil && c.next == c.at && !c.counts()
	switch left.(type) {
	case *roll, *varied, *group:
		c.alone = true
	}
	c.amongCounts = !c.alone && p.amounts == 1
	c.relation = p.relation()

	ahead, rightStart, before := p.scanner, p.next, p.dice
	right := p.folded(p.sum(), before)
	c.end = p.end
	if straight {
		p.refuseLongTarget(c, ahead, rightStart)
	}
	target, isNumber := right.(constant)
	if !isNumber {
		return &test{&sum{[]node{left}, []node{right}}, c.comparison}
	}
	c.target = int(target)
	if straight {
		c.total = bounds(left)
		counts := p.meansCount(c)
		if counts {
			c.pass = c.comparison
			p.checkCount(c.handful, c.at)
			return left
		}
	}
	return &test{left, c.comparison}
}

// refuseLongTarget refuses arithmetic after the number that ahead is about to read.
func (p *parser) refuseLongTarget(c clause, ahead scanner, rightStart int) {
	_, isNumber := ahead.integer()
	ahead.labels()
	if !isNumber || ahead.next >= c.end || ahead.sees("d") {
		return
	}
	if c.amongCounts {
		c.start = c.from
	}
	p.doubt(ahead.next, "this arithmetic may belong to the target or to the result",
		to("change the target", insert(rightStart, "("), insert(c.end, ")")),
		to("change the result", insert(c.start, "("), insert(ahead.end, ")")))
}

// meansCount reports whether c counts dice and does not test a total, and
// refuses it if it could do either.
func (p *parser) meansCount(c clause) bool {
	countVaries := c.varies(c.each) || c.asInRoll20().varies(c.each)
	totalVaries := c.varies(c.total)
	never := !c.asInRoll20().canHold(c.each) && !c.canHold(c.total)
	switch {
	case p.text[c.at] == '!' && !c.braces:
		p.refuseBang(c)
	case c.amongCounts:
		p.doubt(c.at, "the comparison may be of these dice or of all that is before it",
			to("compare these dice", insert(c.from, "("), insert(c.end, ")")), c.testTotal())
	case c.strict() && countVaries && (c.several || c.braces):
		p.doubt(c.at, strictIsUnclear, c.strictReadings()...)
	case !c.several: // one die counts as it tests
	case !countVaries && (totalVaries && !c.braces || !c.alone || never):
	case countVaries && c.alone && (!totalVaries || c.braces):
		return true
	default:
		p.doubt(c.at, "the comparison may count the dice or test their total", c.count(countDice, c.comparison), c.testTotal())
	}
	return false
}

const (
	countDice       = "count the dice that pass"
	strictIsUnclear = `Roll20's "<" and ">" include the face that they name, and other systems' do not`
	includeFace     = "include that face"
	leaveFaceOut    = "leave that face out"
)

func (c clause) testTotal() reading {
	return to("test the total", insert(c.start, "("), insert(c.leftEnd, ")"))
}

// count respells c to count the dice that meet pass, with "cs" unless that goes without saying.
func (c clause) count(meaning string, pass comparison) reading {
	spelled := pass.String()
	obvious := !c.several || pass.varies(c.each) && !pass.varies(c.total)
	if !c.alone || !obvious || spelled[0] == '!' || pass.strict() {
		spelled = "cs" + spelled
	}
	return to(meaning, insert(c.to, spelled), edit{c.leftEnd, c.end, ""})
}

// strictReadings returns the readings of "<" or ">" that can come out more than one way.
func (c clause) strictReadings() (readings []reading) {
	if wide := c.asInRoll20(); wide.varies(c.each) {
		readings = append(readings, c.count("count with that face", wide))
	}
	if c.varies(c.each) {
		readings = append(readings, c.count("count without that face", c.unmistakable()))
	}
	if c.varies(c.total) && (c.several || !c.alone) {
		readings = append(readings, c.testTotal())
	}
	return readings
}

func (p *parser) refuseBang(c clause) {
	readings := []reading{c.testTotal()}
	if c.several && c.varies(c.each) {
		readings = append(readings, c.count(countDice, c.comparison))
	}
	if c.each.has(c.target) {
		explosion := "!" + strconv.Itoa(c.target) + anyDepth
		readings = slices.Insert(readings, 0, to(explodeOnFace, insert(c.to, explosion), edit{c.leftEnd, c.end, ""}))
	}
	p.doubt(c.at, `"!=" after dice makes them explode in Roll20 and rpg-dice-roller`, readings...)
}

// checkCount refuses a count whose kept dice cannot be told by their worth alone.
func (p *parser) checkCount(h handful, at int) {
	if rises, falls := h.trend(h.each); rises && falls && h.kept(h.most) < h.most {
		invalid(at, `expected a count of only the high or only the low faces after keeping or dropping dice, as with ">=" or "<="`)
	}
}
