package notation

import (
	"slices"

	"github.com/odds/odds/arith"
)

// A slash is a division that does not say how it rounds. It is refused unless a
// rounding function takes it over.
type slash struct {
	operation
	from, at, to int // the whole quotient, and the "/" in it
	rounded      bool
}

func (p *parser) slash(dividend node, from, at int) node {
	divisor := p.divisor()
	x, ok := dividend.(constant)
	if y, isConstant := divisor.(constant); ok && isConstant && y > 0 && x%y == 0 {
		return x / y
	}
	s := &slash{operation: operation{roundDown, dividend, divisor}, from: from, at: at, to: p.end}
	p.slashes = append(p.slashes, s)
	return s
}

func (p *parser) divisor() node {
	at, before := p.next, p.dice
	divisor := p.folded(p.factor(), before)
	if bounds(divisor).has(0) {
		invalid(at, "expected a divisor that is always above 0 or always below it")
	}
	return divisor
}

func (p *parser) refuseUnrounded() {
	for _, s := range p.slashes {
		if !s.rounded {
			p.doubt(s.at, `systems differ on how "/" rounds`,
				to("round that quotient down", edit{s.at, s.at + 1, "//"}),
				to("round that quotient up", insert(s.from, "ceil("), insert(s.to, ")")))
			return
		}
	}
}

// rounded reads the argument of a rounding function, and makes it one division.
func (p *parser) rounded(at int, rounding operator) node {
	argument := p.argument()
	o := &operation{operator: rounding}
	if s, ok := argument.(*slash); ok {
		s.rounded = true
		dividend := asFraction(s.left)
		o.left, o.right = dividend.numerator, scaled(s.right, dividend.denominator)
	} else {
		f := asFraction(argument)
		o.left, o.right = f.numerator, constant(f.denominator)
	}
	if rounding == roundNearest && (bounds(o.left).lo < 0 || bounds(o.right).lo < 0) {
		var readings []reading
		if by := bounds(o.right); by.lo == by.hi && 0 < by.lo && by.lo <= maxDenominator/2 { // so a half can be added exactly
			readings = []reading{
				to("round halves up", edit{at, at + len("round"), "floor"}, insert(p.end-1, "+1/2")),
				to("round halves down", edit{at, at + len("round"), "ceil"}, insert(p.end-1, "-1/2")),
			}
		}
		p.doubt(at, `systems differ on how "round" treats a negative half`, readings...)
	}
	return o
}

// A fraction is a whole roll over a positive number.
type fraction struct {
	numerator   node
	denominator int
}

// maxDenominator lets two denominators be multiplied in any int.
const maxDenominator = 1 << 15

// asFraction takes over the slashes in n's sums and products that divide by a
// small number. It leaves any others to be refused.
func asFraction(n node) fraction {
	var taken []*slash
	f, ok := fractionOf(n, &taken)
	if !ok {
		return fraction{n, 1}
	}
	for _, s := range taken {
		s.rounded = true
	}
	return f
}

func fractionOf(n node, taken *[]*slash) (f fraction, ok bool) {
	f, ok = fraction{n, 1}, true
	switch n := n.(type) {
	case *slash:
		if by, isConstant := n.right.(constant); isConstant && 0 < by && by <= maxDenominator {
			*taken = append(*taken, n)
			f, ok = fractionOf(n.left, taken)
			f.denominator *= int(by)
		}
	case *operation:
		if n.operator == times {
			a, okA := fractionOf(n.left, taken)
			b, okB := fractionOf(n.right, taken)
			f, ok = fraction{&operation{times, a.numerator, b.numerator}, a.denominator * b.denominator}, okA && okB
		}
	case *sum:
		f, ok = fractionOfSum(n, taken)
	}
	return f, ok && f.denominator <= maxDenominator
}

func fractionOfSum(s *sum, taken *[]*slash) (fraction, bool) {
	var parts []fraction
	common := 1
	for _, term := range slices.Concat(s.plus, s.minus) {
		part, ok := fractionOf(term, taken)
		if !ok || common > maxDenominator {
			return fraction{}, false
		}
		parts = append(parts, part)
		common *= part.denominator / int(arith.GCD(uint64(common), uint64(part.denominator)))
	}
	terms := make([]node, len(parts))
	for i, part := range parts {
		terms[i] = scaled(part.numerator, common/part.denominator)
	}
	return fraction{&sum{terms[:len(s.plus)], terms[len(s.plus):]}, common}, true
}

func scaled(n node, by int) node {
	if by == 1 {
		return n
	}
	return &operation{times, n, constant(by)}
}
