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
	weights.QuoRem(ctx, num, &m.rem, x, y.View(&view))
	if m.rem.Sign() == 0 {
		den.SetInt64(1)
		return
	}
	common := weights.GCDContext(ctx, y.Int(), &m.rem)
	weights.QuoRem(ctx, num, &m.rem, x, common)
	weights.QuoRem(ctx, den, &m.rem, &view, common)
}

// A common brings many long fractions over their least common denominator.
type common struct {
	den, last *big.Int
	scale     big.Int // den/last
	matcher   Matcher
}

// commonOf finds the denominator of vs, in which nil is 0. On the way it tells check how
// many numerators there are so far, and of how many bits.
func commonOf(ctx context.Context, vs []*Value, check func(n, bits int)) *common {
	c, count := &common{den: One}, 0
	for _, v := range vs {
		if v.Sign() != 0 {
			halt.Check(ctx)
			c.matcher.Match(ctx, c.den, v.Den)
			c.den, count = c.matcher.LCM, count+1
			check(count, c.den.BitLen())
		}
	}
	return c
}

// shortDivision is the length in limbs, of a divisor or a quotient, up to which
// one division is no slower than the three steps of following the last scale.
const shortDivision = 32

// rescale sets z to the numerator of num/den over c.den, which den divides, and returns it.
//
// Neighbouring denominators tend to differ by short factors, so each scale can
// follow from the last in linear time.
func (c *common) rescale(ctx context.Context, z, num, den *big.Int) *big.Int {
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
