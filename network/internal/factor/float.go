package factor

import (
	"context"
	"math"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A Float is frac × 2^(512·exp), and is 0 or more. With an exponent of its own, no
// entry underflows, however far it falls behind the others of its table. The exponent
// moves in steps so large that the terms of a sum nearly always share it.
//
// Between operations frac is 0 or in [2^-256, 2^256), so that a product of two, and any
// sum of such products, is well within the range of a float64.
type Float struct {
	frac float64
	exp  int
}

const (
	stepBits         = 512
	step, halfOfStep = 0x1p512, 0x1p256
)

// FloatOf rounds x.
func FloatOf(x weights.Nat) Float {
	if len(x) == 1 {
		return Float{frac: float64(x[0])}
	}
	shift := max(0, x.BitLen()-64)
	return Float{math.Ldexp(float64(x.Shifted(shift)), shift%stepBits), shift / stepBits}.normal()
}

// normal returns x with frac back in its range.
func (x Float) normal() Float {
	for x.frac >= halfOfStep {
		x = Float{x.frac / step, x.exp + 1}
	}
	for x.frac < 1/halfOfStep && x.frac > 0 {
		x = Float{x.frac * step, x.exp - 1}
	}
	return x
}

// Times returns x·y.
func (x Float) Times(y Float) Float { return Float{x.frac * y.frac, x.exp + y.exp}.normal() }

// Over returns x/y, where y is not 0.
func (x Float) Over(y Float) Float { return Float{x.frac / y.frac, x.exp - y.exp}.normal() }

// Plus returns x+y. Neither need be in range.
func (x Float) Plus(y Float) Float {
	x, y = x.normal(), y.normal()
	if x.frac == 0 || y.frac != 0 && y.exp > x.exp {
		x, y = y, x
	}
	switch x.exp - y.exp { // further apart, y is less than x's rounding
	case 0:
		x.frac += y.frac
	case 1:
		x.frac += y.frac / step
	}
	return x.normal()
}

// Float64 returns x, which is at most about 1, or 0 if that underflows.
func (x Float) Float64() float64 { return math.Ldexp(x.frac, stepBits*max(x.exp, -4)) }

// Log returns the natural logarithm of x.
func (x Float) Log() float64 { return math.Log(x.frac) + float64(x.exp)*(stepBits*math.Ln2) }

// The memory of a Float, and about the time to add one term in floats.
const FloatBytes, FloatNanos = 16, 2

// longSum is how many terms may be added one after another, which loses at most 1e-10 of their sum.
const longSum = 1 << 20

// sumFloats is [Sum] in floats.
func sumFloats(ctx context.Context, n int, terms Terms, x, y []Float) []Float {
	const manyPerEntry = 16
	if count := len(terms.Z); count > longSum && count/manyPerEntry > n { // pairwise summation
		z := sumFloats(ctx, n, terms.Slice(0, count/2), x, y)
		for i, rest := range sumFloats(ctx, n, terms.Slice(count/2, count), x, y) {
			z[i] = z[i].Plus(rest)
		}
		return z
	}
	z, xOf, yOf := make([]Float, n), terms.X[:len(terms.Z)], terms.Y[:len(terms.Z)]
	for t, k := range terms.Z {
		if t%longSum == 0 {
			halt.Check(ctx)
		}
		a, b, sum := x[xOf[t]], y[yOf[t]], &z[k]
		term := Float{float64(a.frac * b.frac), a.exp + b.exp} // the conversion forbids a fused add, which only some machines have
		if term.exp == sum.exp || sum.frac == 0 {
			*sum = Float{sum.frac + term.frac, term.exp}
		} else {
			*sum = sum.Plus(term)
		}
	}
	for i := range z {
		z[i] = z[i].normal()
	}
	return z
}
