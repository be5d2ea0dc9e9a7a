package plan

import (
	"context"
	"math"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
)

// A Cost is what a plan takes. It is infinite if no key could hold the variables of some product.
type Cost struct {
	Nanos, Bytes float64
	ReduceNanos  float64    // apart from Nanos: to put every answer in lowest terms, if it is read
	Widest       [2][]int32 // the scopes of the two factors that have the most terms

	kept      float64 // the bytes that are held to the end
	passing   float64 // the most bytes that any one product needs besides, while it is worked out
	mostTerms float64 // those of Widest
}

// The memory that a table takes beside its numbers.
const (
	TermBytes = 12 // to list a term
	JoinBytes = 28 // for each term, while it is found
	keyBytes  = 8
)

// overlap returns how many combinations the variables that x and y share have, and how
// many bits of a key all their variables take.
func (p *Forest) overlap(x, y *Shape) (shared float64, width int) {
	shared = 1
	for _, v := range x.Scope {
		p.marked[v] = true
		width += fieldBits(p.Sizes[v])
	}
	for _, v := range y.Scope {
		if p.marked[v] {
			shared *= float64(p.Sizes[v])
		} else {
			width += fieldBits(p.Sizes[v])
		}
	}
	p.mark(x.Scope, false)
	return shared, width
}

// terms estimates the terms of x times y as if their zeros fell independently.
// It is infinite if no key holds the variables of both.
func (p *Forest) terms(x, y *Shape) float64 {
	shared, width := p.overlap(x, y)
	if width > keyBits {
		return math.Inf(1)
	}
	return max(x.Entries*y.Entries/shared, min(x.Entries, y.Entries))
}

// estimate fills in the figures of t, which is x times y.
func (p *Forest) estimate(t, x, y *Shape) {
	t.Terms = p.terms(x, y)
	t.Entries, t.Bits = min(p.size(t.Scope), t.Terms), x.Bits+y.Bits
}

// nanos estimates the time of t, which is x times y. Marginals also take, for each factor
// that is no leaf, the derivative of the root by that factor. It is a product of all
// the tables outside the factor, so its length is rootBits less the factor's own.
func (p *Problem) nanos(t, x, y *Shape) float64 {
	const nanosPerBit = 0.02 // to get memory for an entry
	if p.Goal == Maximum {   // about one term is worked out exactly
		return t.Terms*factor.JoinNanos + p.mulNanos(x.Bits, y.Bits) + t.Bits*nanosPerBit
	}
	each, written := factor.JoinNanos+p.mulNanos(x.Bits, y.Bits), t.Bits
	if p.Goal == Marginals {
		written = t.rootBits
		if !p.IsLeaf(t.X) {
			each += p.mulNanos(t.rootBits-t.Bits, y.Bits)
		}
		if !p.IsLeaf(t.Y) {
			each += p.mulNanos(t.rootBits-t.Bits, x.Bits)
		}
	}
	return t.Terms*each + t.Entries*p.storedBits(written)*nanosPerBit
}

func (p *Problem) mulNanos(xBits, yBits float64) float64 {
	if p.InFloats {
		return factor.FloatNanos
	}
	return weights.MulNanos(factor.Limbs(xBits), factor.Limbs(yBits))
}

// storedBits returns the memory of a number of that length, with its spare room.
func (p *Problem) storedBits(bits float64) float64 {
	if p.InFloats {
		return 8 * factor.FloatBytes
	}
	return 64 + bits
}

// price estimates every table afresh, and sets p.Cost.
func (p *Forest) price(ctx context.Context) {
	p.Cost = Cost{}
	for _, root := range p.Roots {
		p.visit(ctx, root, p.IsLeaf, func(n int32) {
			t := &p.Tables[n]
			t.rootBits = p.Tables[root].Bits
			p.estimate(t, &p.Tables[t.X], &p.Tables[t.Y])
			p.Charge(&p.Cost, n)
		})
	}
}

// CostInFloats returns what p would cost for every marginal in floats. It consumes p.
func (p *Forest) CostInFloats(ctx context.Context) Cost {
	p.Goal, p.InFloats = Marginals, true
	p.price(ctx)
	return p.Cost
}

// Charge adds product n, with its present figures, to c.
func (p *Forest) Charge(c *Cost, n int32) {
	t := &p.Tables[n]
	x, y := &p.Tables[t.X], &p.Tables[t.Y]
	bytes := func(t *Shape, bits float64) float64 { return t.Entries * (keyBytes + p.storedBits(bits)/8) }
	passing := t.Terms * JoinBytes
	switch p.Goal {
	case Total:
		passing += bytes(t, t.Bits) + bytes(x, x.Bits) + bytes(y, y.Bits)
	case Marginals:
		answers := float64(x.Answers + y.Answers)
		c.ReduceNanos += answers * p.mulNanos(t.rootBits, t.rootBits)
		c.kept += t.Terms*TermBytes + bytes(t, t.Bits) + answers*p.storedBits(t.rootBits)/8
		passing += bytes(t, t.rootBits-t.Bits) + bytes(x, t.rootBits-x.Bits) + bytes(y, t.rootBits-y.Bits)
	case Draws:
		c.kept += 2*t.Terms*TermBytes + bytes(t, t.Bits) // a term's place and chance take as much again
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

// Bound returns the most that p can cost, wherever its zeros fall. It leaves
// the figures of each product at their most.
func (p *Forest) Bound(ctx context.Context) (c Cost) {
	for n := int32(len(p.Leaves)); int(n) < len(p.Tables); n++ {
		halt.Check(ctx)
		t := &p.Tables[n]
		x, y := &p.Tables[t.X], &p.Tables[t.Y]
		shared, _ := p.overlap(x, y) // an entry of one table agrees with at most size/shared of the other's
		t.Terms = min(x.Entries*y.Entries, x.Entries*p.size(y.Scope)/shared, y.Entries*p.size(x.Scope)/shared)
		t.Entries = min(t.Terms, p.size(t.Scope))
		p.Charge(&c, n)
	}
	return c
}

// size returns how many combinations of values those variables have.
func (p *Problem) size(scope []int32) float64 {
	size := 1.0
	for _, v := range scope {
		size *= float64(p.Sizes[v])
	}
	return size
}
