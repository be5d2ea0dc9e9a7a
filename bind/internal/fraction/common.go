package fraction

import (
	"context"
	"math/big"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A Matcher finds the LCM of two denominators, and what each must be multiplied by to
// give it. It is quick where they share most of their factors. It remembers its last
// answer, since the terms of one sum mostly ask the same, so nothing may write to a
// denominator that it has seen.
type Matcher struct {
	LCM        *big.Int
	ForA, ForB big.Int

	a, b *big.Int
	rem  big.Int
}

// Same reports whether x is y or equals it. Only y may be nil.
func Same(x, y *big.Int) bool { return x == y || y != nil && x.Cmp(y) == 0 }

// Match makes a·ForA = b·ForB = LCM.
func (m *Matcher) Match(ctx context.Context, a, b *big.Int) {
	if Same(a, m.a) && Same(b, m.b) {
		return
	}
	short, long, forShort, forLong := a, b, &m.ForA, &m.ForB
	if a.Cmp(b) > 0 {
		short, long, forShort, forLong = b, a, forLong, forShort
	}
	m.Cancel(ctx, forShort, forLong, long, short.Bits())
	m.a, m.b, m.LCM = a, b, Product(long, forLong)
}

// Cancel sets num/den to x/y in lowest terms. y is positive with no zero limb on top,
// and neither result shares limbs with x or y. It takes one division where y divides x.
func (m *Matcher) Cancel(ctx context.Context, num, den, x *big.Int, y weights.Nat) {
	var view big.Int
	if len(y) == 1 {
		common := weights.Nat{weights.Nat(x.Bits()).GCDWord(y[0])}
		if common.IsOne() {
			num.Set(x)
		} else {
			weights.QuoExact(num, x, common.View(&view))
		}
		den.SetUint64(uint64(y[0] / common[0]))
		return
	}
	halt.On(weights.QuoRem(ctx, num, &m.rem, x, y.View(&view)))
	if m.rem.Sign() == 0 {
		den.SetInt64(1)
		return
	}
	common, err := weights.GCDContext(ctx, y.Int(), &m.rem)
	halt.On(err)
	halt.On(weights.QuoRem(ctx, num, &m.rem, x, common))
	halt.On(weights.QuoRem(ctx, den, &m.rem, &view, common))
}

// A Common brings many long fractions over their least common denominator:
// include each denominator, and then rescale each numerator. The zero Common
// has included none. Nothing may write to a denominator that it has seen.
type Common struct {
	den, last *big.Int
	scale     big.Int // den/last
	matcher   Matcher
}

// Den returns the LCM of the denominators so far.
func (c *Common) Den() *big.Int {
	if c.den == nil {
		c.den = big.NewInt(1)
	}
	return c.den
}

// Include makes [Common.Den] a multiple of den.
func (c *Common) Include(ctx context.Context, den *big.Int) {
	halt.Check(ctx)
	c.matcher.Match(ctx, c.Den(), den)
	c.den, c.last = c.matcher.LCM, nil
}

// shortDivision is the length in limbs, of a divisor or a quotient, up to which
// one division is no slower than the three steps of following the last scale.
const shortDivision = 32

// Rescale sets z to the numerator of num/den over [Common.Den], which includes den,
// and returns it.
//
// Neighbouring denominators tend to differ by short factors, so each scale can
// follow from the last in linear time.
func (c *Common) Rescale(ctx context.Context, z, num, den *big.Int) *big.Int {
	halt.Check(ctx)
	divisor := len(den.Bits())
	switch {
	case Same(den, c.last):
	case c.last == nil || min(divisor, len(c.den.Bits())-divisor) <= shortDivision:
		c.scale.QuoRem(c.den, den, &c.matcher.rem)
	default:
		c.matcher.Match(ctx, c.last, den)
		weights.QuoExact(&c.scale, weights.MulInts(&c.scale, &c.scale, &c.matcher.ForB), &c.matcher.ForA)
	}
	c.last = den
	return weights.MulInts(z, num, &c.scale)
}
