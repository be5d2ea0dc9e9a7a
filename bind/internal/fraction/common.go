package fraction

import (
	"cmp"
	"context"
	"math/big"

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

// Match makes a·ForA = b·ForB = LCM. It fails only with ctx's error.
func (m *Matcher) Match(ctx context.Context, a, b *big.Int) error {
	if Same(a, m.a) && Same(b, m.b) {
		return nil
	}
	m.a, m.b = a, b
	short, long, forShort, forLong := a, b, &m.ForA, &m.ForB
	if a.Cmp(b) > 0 {
		short, long, forShort, forLong = b, a, forLong, forShort
	}
	err := m.Cancel(ctx, forShort, forLong, long, short.Bits())
	if err != nil {
		m.a = nil
		return err
	}
	m.LCM = Product(long, forLong)
	return nil
}

// Cancel sets num/den to x/y in lowest terms. y is positive with no zero limb on top,
// and neither result shares limbs with x or y. It takes one division where y divides x.
func (m *Matcher) Cancel(ctx context.Context, num, den, x *big.Int, y weights.Nat) error {
	var view big.Int
	if len(y) == 1 {
		common := weights.Nat{weights.Nat(x.Bits()).GCDWord(y[0])}
		if common.IsOne() {
			num.Set(x)
		} else {
			weights.QuoExact(num, x, common.View(&view))
		}
		den.SetUint64(uint64(y[0] / common[0]))
		return nil
	}
	err := weights.QuoRem(ctx, num, &m.rem, x, y.View(&view))
	if err != nil {
		return err
	}
	if m.rem.Sign() == 0 {
		den.SetInt64(1)
		return nil
	}
	common, err := weights.GCDContext(ctx, y.Int(), &m.rem)
	if err != nil {
		return err
	}
	return cmp.Or(weights.QuoRem(ctx, num, &m.rem, x, common), weights.QuoRem(ctx, den, &m.rem, &view, common))
}

// A Common brings many long fractions over their least common denominator:
// include each denominator, and then ask for the scale of each. The zero Common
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
func (c *Common) Include(ctx context.Context, den *big.Int) error {
	err := c.matcher.Match(ctx, c.Den(), den)
	if err != nil {
		return err
	}
	c.den, c.last = c.matcher.LCM, nil
	return ctx.Err()
}

// shortDivision is the length in limbs, of a divisor or a quotient, up to which
// one division is no slower than the three steps of following the last scale.
const shortDivision = 32

// Scale returns [Common.Den] divided by den, which it includes. The result is
// good until the next call.
//
// Neighbouring denominators tend to differ by short factors, so each scale can
// follow from the last in linear time.
func (c *Common) Scale(ctx context.Context, den *big.Int) (*big.Int, error) {
	divisor := len(den.Bits())
	switch {
	case Same(den, c.last):
	case c.last == nil || min(divisor, len(c.den.Bits())-divisor) <= shortDivision:
		c.scale.QuoRem(c.den, den, &c.matcher.rem)
	default:
		err := c.matcher.Match(ctx, c.last, den)
		if err != nil {
			return nil, err
		}
		weights.QuoExact(&c.scale, weights.MulInts(&c.scale, &c.scale, &c.matcher.ForB), &c.matcher.ForA)
	}
	c.last = den
	return &c.scale, ctx.Err()
}
