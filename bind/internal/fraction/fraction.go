// Package fraction adds and compares fractions without reducing them.
//
// The denominators in a Markov chain share most of their factors, so Euclid's algorithm
// finds the LCM of two in a few steps. Reducing each sum, as big.Rat does, would take
// a step for every few bits.
//
// Whatever takes a context gives up, by [halt.On], if that ends.
package fraction

import (
	"context"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/weights"
)

// A Value is Num/Den, of either sign. The zero Value is 0.
type Value struct {
	Num big.Int
	Den *big.Int // positive unless Num is 0; shared, so never written to
}

// One is the denominator of a whole number.
var One = big.NewInt(1)

// Sign returns -1, 0 or +1. A nil v is 0.
func (v *Value) Sign() int {
	if v == nil {
		return 0
	}
	return v.Num.Sign()
}

// Clear sets v to 0 and keeps its storage.
func (v *Value) Clear() { v.Num.SetInt64(0) }

// Bytes returns about how much memory v takes if it shares nothing. A nil v takes none.
func (v *Value) Bytes() int64 {
	if v.Sign() == 0 {
		return 0
	}
	return int64(cap(v.Num.Bits())+cap(v.Den.Bits())) * weights.WordBits / 8
}

// Over returns v/divisor, to within three roundings unless it leaves the range of floats.
// The divisor has no zero limb on top.
func (v *Value) Over(divisor weights.Nat) float64 {
	if v.Sign() == 0 {
		return 0
	}
	return float64(v.Sign()) * weights.FloatRatio(v.Num.Bits(), divisor.Times(v.Den.Bits()))
}

// Rat returns v in lowest terms.
func (v *Value) Rat(ctx context.Context) *big.Rat {
	if v.Sign() == 0 {
		return new(big.Rat)
	}
	return weights.FractionContext(ctx, &v.Num, v.Den)
}

// Divide divides v by the positive number d.
func (v *Value) Divide(d weights.Nat) {
	var view big.Int
	if v.Sign() != 0 {
		v.Den = Product(v.Den, d.View(&view))
	}
}

// Product returns den·factor, for a positive factor. That is den itself, or else new.
func Product(den, factor *big.Int) *big.Int {
	if factor.BitLen() == 1 {
		return den
	}
	return weights.MulInts(new(big.Int), den, factor)
}

// A Calculator does the arithmetic of one solve, and halts it if the context ends.
type Calculator struct {
	Room          Room
	ctx           context.Context
	matcher       Matcher
	term, scratch big.Int
	longest       int      // the most bits that a denominator has been found to need
	ratDen        *big.Int // the last that AddRat copied, which the next is likely to equal
}

// NewCalculator returns a calculator that watches ctx.
func NewCalculator(ctx context.Context) *Calculator { return &Calculator{Room: NewRoom(), ctx: ctx} }

// Add adds num/den to sum, which may then share den.
func (c *Calculator) Add(sum *Value, num, den *big.Int) {
	switch {
	case num.Sign() == 0:
	case sum.Sign() == 0:
		sum.Num.Set(num)
		sum.Den = den
	case Same(sum.Den, den):
		sum.Num.Add(&sum.Num, num)
	default:
		c.matcher.Match(c.ctx, sum.Den, den)
		sum.Num.Set(Times(&c.scratch, &sum.Num, &c.matcher.ForA))
		sum.Num.Add(&sum.Num, Times(&c.scratch, num, &c.matcher.ForB))
		sum.Den = c.matcher.LCM
	}
}

// AddTimes adds w·num/den to sum, which may then share den.
func (c *Calculator) AddTimes(sum *Value, w weights.Nat, num, den *big.Int) {
	var view big.Int
	c.Add(sum, Times(&c.term, num, w.View(&view)), den)
}

// AddRat adds w·r to sum. A nil r is 0. The sum shares nothing with r.
func (c *Calculator) AddRat(sum *Value, w weights.Nat, r *big.Rat) {
	switch {
	case r == nil || r.Sign() == 0:
	case r.IsInt():
		c.AddTimes(sum, w, r.Num(), One)
	default:
		if !Same(r.Denom(), c.ratDen) {
			c.ratDen = new(big.Int).Set(r.Denom())
		}
		c.AddTimes(sum, w, r.Num(), c.ratDen)
	}
}

// Compare returns -1, 0 or +1 as a/aOver is less than, equal to or more than b/bOver.
func (c *Calculator) Compare(a *Value, aOver weights.Nat, b *Value, bOver weights.Nat) int {
	if a.Sign() == 0 || a.Sign() != b.Sign() || slices.Equal(aOver, bOver) && Same(a.Den, b.Den) {
		return a.Num.Cmp(&b.Num)
	}
	var view big.Int
	left, right := Times(&c.term, &a.Num, bOver.View(&view)), Times(&c.scratch, &b.Num, aOver.View(&view))
	if !Same(a.Den, b.Den) {
		c.matcher.Match(c.ctx, a.Den, b.Den)
		left, right = Times(&c.term, left, &c.matcher.ForA), Times(&c.scratch, right, &c.matcher.ForB)
	}
	return left.Cmp(right)
}

// worthReducing is the length in bits below which a GCD costs more than it saves.
const worthReducing = 256

// Trim puts v in lowest terms if its denominator is twice as long as any that has
// been in lowest terms so far, which costs little and bounds the waste.
func (c *Calculator) Trim(v *Value) {
	if v.Sign() == 0 || !c.isWasteful(v.Den) {
		return
	}
	r := v.Rat(c.ctx)
	v.Num.Set(r.Num())
	v.Den = r.Denom()
	c.longest = max(c.longest, v.Den.BitLen())
}

// TrimAll is [Calculator.Trim] for a vector.
func (c *Calculator) TrimAll(x *Vector) {
	if c.isWasteful(x.Den) {
		x.Reduce(c.ctx)
		c.longest = max(c.longest, x.Den.BitLen())
	}
}

func (c *Calculator) isWasteful(den *big.Int) bool {
	return den.BitLen() > max(worthReducing, 2*c.longest)
}

// Times returns x·factor, for a positive factor. That is x itself, or else z.
func Times(z, x, factor *big.Int) *big.Int {
	if weights.Nat(factor.Bits()).IsOne() {
		return x
	}
	return weights.MulInts(z, x, factor)
}
