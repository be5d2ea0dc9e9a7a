package poly

import (
	"math/bits"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/internal/weights/ntt"
)

// times returns a·b in the least width.
func times(a, b Poly) Poly { return timesFilling(a, b, 0) }

// timesFilling is [times] for a product that is known to have at least that many terms.
func timesFilling(a, b Poly, leastTerms float64) Poly {
	if a.terms() < b.terms() {
		a, b = b, a
	}
	shapeA, shapeB := a.shape(), b.shape()
	if leastTerms == 0 && b.terms() > 2 && hollow(shapeA, shapeB) { // two terms take a single merge
		if product, ok := timesWithGapsClosed(a, b); ok {
			return product
		}
	}
	k, _ := fastestKernel(shapeA, shapeB, leastTerms)
	// The terms of the product are within the budget, but its gaps may not be.
	if !fits(span(shapeA, shapeB), float64(shapeA.Bits+shapeB.Bits-2)) {
		k = sparse
	}
	return k.times(a, b, shapeA, shapeB)
}

// A kernel is a way to multiply two polynomials.
type kernel int

const (
	sparse    kernel = iota // by halves, with a cell for each term of the product
	dense                   // schoolbook, with a cell for each exponent up to the degree
	transform               // package ntt, with as many cells
)

// times returns long·short, given their shapes.
func (k kernel) times(long, short Poly, a, b ntt.Shape) Poly {
	nanos := pairs(a, b) * pairNanos(a, b)
	if k == sparse {
		return timesApart(long, short, nanos+mergingNanos(a, b))
	}
	cells := weights.Make(int(a.Degree+b.Degree)+1, weights.WidthFor(productBits(a, b)))
	if k == dense {
		schoolbook{long, short, cells}.add(nanos)
	} else if scheme := ntt.NewScheme(a, b); isTooLarge(scheme) && a.Degree+b.Degree > 0 {
		addInBlocks(cells, long, short, 0)
	} else {
		scheme.Multiply(cells.Cells(), ntt.Poly{Exps: long.Exps, Coefs: long.Coefs.Cells()}, ntt.Poly{Exps: short.Exps, Coefs: short.Coefs.Cells()})
	}
	exps := upTo(a.Degree + b.Degree)
	if !long.gapless() || !short.gapless() {
		exps, cells = weights.WithoutZeros(exps, cells)
	}
	return Poly{exps, cells.Trim().Narrow()}
}

func isTooLarge(s ntt.Scheme) bool { return budget.IsSet() && s.Bytes() > budget.Transform.Bytes() }

// addInBlocks adds x^shift·a·b to the cells. It halves the factors until a transform of them fits the budget.
func addInBlocks(cells weights.Vec, a, b Poly, shift uint64) {
	if a.degree() < b.degree() {
		a, b = b, a
	}
	if a.degree() == 0 || !isTooLarge(ntt.NewScheme(a.shape(), b.shape())) {
		schoolbook{times(a, b), Poly{[]uint64{shift}, weights.Ones(1)}, cells}.add(0)
		return
	}
	low, high, start := a.cut(a.middle())
	addInBlocks(cells, low, b, shift)
	addInBlocks(cells, high, b, shift+start)
}

func (p Poly) shape() ntt.Shape {
	return ntt.Shape{Degree: p.degree(), Terms: p.terms(), Bits: p.bits()}
}

// productBits bounds the length of a coefficient of the product.
func productBits(a, b ntt.Shape) int {
	return a.Bits + b.Bits + bits.Len(uint(min(a.Terms, b.Terms)-1))
}

// upTo returns 0, 1, …, last.
func upTo(last uint64) []uint64 { return weights.Consecutive[uint64](0, int(last)+1) }
