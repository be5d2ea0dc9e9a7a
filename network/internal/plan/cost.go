package plan

import (
	"math"

	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
)

// The memory that a table takes beside its numbers.
const (
	TermBytes = 12 // to list a term
	joinBytes = 28 // for each term, while it is found
	keyBytes  = 8
)

// terms estimates the terms of x times y as if their zeros fell independently.
// It is infinite if no key holds the variables of both.
func (d *Draft) terms(x, y *Table) float64 {
	width, shared := 0, 1.0
	for _, v := range x.Scope {
		d.marked[v] = true
		width += fieldBits(d.Sizes[v])
	}
	for _, v := range y.Scope {
		if d.marked[v] {
			shared *= float64(d.Sizes[v])
		} else {
			width += fieldBits(d.Sizes[v])
		}
	}
	d.mark(x.Scope, false)
	if width > keyBits {
		return math.Inf(1)
	}
	return max(x.Entries*y.Entries/shared, min(x.Entries, y.Entries))
}

// estimate fills in the figures of t, which is x times y.
func (d *Draft) estimate(t, x, y *Table) {
	t.Terms = d.terms(x, y)
	t.Entries, t.Bits = min(d.size(t.Scope), t.Terms), x.Bits+y.Bits
}

// nanos estimates the time of t, which is x times y. A
// derivative is as long as all that is outside its table.
func (p *Problem) nanos(t, x, y *Table) float64 {
	const nanosPerBit = 0.02 // to get memory for an entry
	each, written := float64(factor.JoinNanos), 0.0
	if p.Goal != Maximum {
		each, written = each+weights.MulNanos(factor.Limbs(x.Bits), factor.Limbs(y.Bits)), t.Bits
	}
	if p.Goal == Marginals {
		written = t.rootBits
		if !p.IsLeaf(t.X) {
			each += weights.MulNanos(factor.Limbs(t.rootBits-t.Bits), factor.Limbs(y.Bits))
		}
		if !p.IsLeaf(t.Y) {
			each += weights.MulNanos(factor.Limbs(t.rootBits-t.Bits), factor.Limbs(x.Bits))
		}
	}
	return t.Terms*each + t.Entries*written*nanosPerBit
}

// price estimates every table afresh, and sets d.Cost.
func (d *Draft) price() {
	d.Cost = Cost{}
	var visit func(n int32, rootBits float64)
	visit = func(n int32, rootBits float64) {
		if t := &d.tables[n]; !d.IsLeaf(n) {
			x, y := &d.tables[t.X], &d.tables[t.Y]
			visit(t.X, rootBits)
			visit(t.Y, rootBits)
			t.rootBits = rootBits
			d.estimate(t, x, y)
			d.charge(&d.Cost, t, x, y)
		}
	}
	for _, root := range d.roots {
		visit(root, d.tables[root].Bits)
	}
}

// charge adds t, which is x times y, to c.
func (p *Problem) charge(c *Cost, t, x, y *Table) {
	bytes := func(t *Table, bits float64) float64 { return t.Entries * (keyBytes + 8 + bits/8) }
	passing := t.Terms * joinBytes
	switch p.Goal {
	case Total:
		passing += bytes(t, t.Bits) + bytes(x, x.Bits) + bytes(y, y.Bits)
	case Marginals:
		c.kept += t.Terms*TermBytes + bytes(t, t.Bits)
		passing += bytes(t, t.rootBits-t.Bits) + bytes(x, t.rootBits-x.Bits) + bytes(y, t.rootBits-y.Bits)
	case Maximum:
		c.kept += t.Entries * TermBytes
		passing += bytes(t, 0) + bytes(x, 0) + bytes(y, 0)
	}
	c.passing = max(c.passing, passing)
	c.Nanos, c.Bytes = c.Nanos+p.nanos(t, x, y), c.kept+c.passing
	if t.Terms > c.mostTerms {
		c.mostTerms, c.Widest = t.Terms, [2][]int32{x.Scope, y.Scope}
	}
}

// Charge adds product n, with its present figures, to c.
func (p *Plan) Charge(c *Cost, n int32) {
	t := &p.Tables[n]
	p.charge(c, t, &p.Tables[t.X], &p.Tables[t.Y])
}

// Bound returns the most that p can cost, wherever its zeros fall. It leaves
// the figures of each product at their most.
func (p *Plan) Bound() (c Cost) {
	for n := int32(len(p.Leaves)); int(n) < len(p.Tables); n++ {
		t := &p.Tables[n]
		x, y := &p.Tables[t.X], &p.Tables[t.Y]
		t.Terms = min(x.Entries*p.partners(y, x), y.Entries*p.partners(x, y))
		t.Entries = min(t.Terms, p.size(t.Scope))
		p.Charge(&c, n)
	}
	return c
}

// partners returns the most entries of t that can agree with one of other.
func (p *Plan) partners(t, other *Table) float64 {
	mask, size := p.Mask(other.Scope), 1.0
	for _, v := range t.Scope {
		if p.Fields[v]&mask == 0 {
			size *= float64(p.Sizes[v])
		}
	}
	return min(size, t.Entries)
}

func (p *Problem) size(scope []int32) float64 {
	size := 1.0
	for _, v := range scope {
		size *= float64(p.Sizes[v])
	}
	return size
}
