// Package poly multiplies polynomials with natural coefficients, which is how
// independent draws are added: an outcome is an exponent, and its weight is the coefficient.
//
// The width of a polynomial is the number of machine words, or limbs, that each coefficient takes.
// A gap is a range of exponents that have no term. [Product] and [Power] first close
// what gaps they can: those of a stride, which divides every exponent, and those of a
// [lattice] such as {0, 1, 1<<40}. Then they settle whether the result is within the
// budget, before computing any coefficient, so nothing beneath them can fail. Each
// multiplication takes the method, or kernel, whose estimated time is least:
//
//   - schoolbook, where a factor is short;
//   - merging, where the terms are far apart, unless the gaps between them can be closed;
//   - package ntt, where both are long or their coefficients wide;
//   - a linear recurrence, for a high power of a few terms or of a fair die.
package poly

import (
	"slices"

	"github.com/odds/odds/arith"
	"github.com/odds/odds/internal/weights"
)

// A Poly is the sum of Coefs.At(i)·x^Exps[i]. Exps ascend strictly from 0,
// every coefficient is positive, and there is at least one term. Nothing
// writes to a Poly once it is made, so results may share memory with arguments.
type Poly struct {
	Exps  []uint64
	Coefs weights.Vec
}

// Product returns the product of ps, which is 1 if there are none, in the
// least width. Its degree must fit a uint64. It halts with ErrTooLarge past the budget.
func Product(ps ...Poly) Poly { return evaluate(collect(ps)) }

// Power is [Product] of n copies of p, for n ≥ 0.
func Power(p Poly, n int) Poly {
	if n == 0 || p.isOne() {
		return one()
	}
	return evaluate([]factor{{p, n, p.stride()}})
}

func one() Poly { return Poly{[]uint64{0}, weights.Ones(1)} }

func (p Poly) isOne() bool { return p.terms() == 1 && p.bits() == 1 }

func (p Poly) terms() int { return len(p.Exps) }

func (p Poly) degree() uint64 { return p.Exps[len(p.Exps)-1] }

func (p Poly) gapless() bool { return p.degree() == uint64(p.terms()-1) }

// bits returns the length of the largest coefficient.
func (p Poly) bits() int { return p.Coefs.BitLen() }

// narrowed returns p in the least width, without writing to it.
func (p Poly) narrowed() Poly {
	if width := p.Coefs.Width; width > 1 && weights.WidthFor(p.bits()) < width {
		p.Coefs = p.Coefs.Clone().Narrow()
	}
	return p
}

// stride returns the GCD of the exponents, which is 0 for a constant.
func (p Poly) stride() uint64 { return arith.GCD(p.Exps...) }

// shrink returns the q for which p(x) = q(x^stride).
func (p Poly) shrink(stride uint64) Poly {
	if stride <= 1 {
		return p
	}
	return p.mapExps(func(e uint64) uint64 { return e / stride })
}

// stretch undoes shrink.
func (p Poly) stretch(stride uint64) Poly {
	if stride <= 1 {
		return p
	}
	return p.mapExps(func(e uint64) uint64 { return e * stride })
}

// slice returns the terms from lo up to hi, whose exponents start from 0 only if lo does.
func (p Poly) slice(lo, hi int) Poly { return Poly{p.Exps[lo:hi], p.Coefs.Slice(lo, hi)} }

// middle returns the first term that is past half of the degree, which is not 0.
func (p Poly) middle() int {
	at, _ := slices.BinarySearch(p.Exps, p.degree()/2+1)
	return at
}

// cut parts p before a term, as low + x^start·high.
func (p Poly) cut(at int) (low, high Poly, start uint64) {
	start = p.Exps[at]
	return p.slice(0, at), p.slice(at, p.terms()).mapExps(func(e uint64) uint64 { return e - start }), start
}

// mapExps calls f on the exponents in order.
func (p Poly) mapExps(f func(uint64) uint64) Poly {
	exps := make([]uint64, p.terms())
	for i, e := range p.Exps {
		exps[i] = f(e)
	}
	return Poly{exps, p.Coefs}
}
