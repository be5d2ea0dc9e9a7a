package poly

import (
	"math/bits"
	"slices"

	"github.com/odds/odds/internal/poly/ntt"
	"github.com/odds/odds/internal/weights"
)

// times returns a·b in the least width.
func times(a, b Poly) Poly {
	if a.terms() < b.terms() {
		a, b = b, a
	}
	if b.terms() >= clusterTerms {
		if at := a.clusterBreak(); at > 0 {
			return timesInParts(a, at, b)
		}
		if at := b.clusterBreak(); at > 0 {
			return timesInParts(b, at, a)
		}
	}
	shapeA, shapeB := a.shape(), b.shape()
	k, _ := choose(shapeA, shapeB)
	// The limits hold for the terms of the product, but its gaps may break them.
	if k != sparse && weights.CheckSize(span(shapeA, shapeB), float64(shapeA.Bits+shapeB.Bits-2)) != nil {
		if a.degree() < b.degree() {
			a, b = b, a
		}
		at, _ := slices.BinarySearch(a.Exps, a.degree()/2+1)
		return timesInParts(a, at, b)
	}
	return k.times(a, b, shapeA, shapeB)
}

// A kernel is a way to multiply two polynomials.
type kernel int

const (
	sparse    kernel = iota // schoolbook, with a cell for each term of the product
	dense                   // schoolbook, with a cell for each exponent up to the degree
	transform               // package ntt, with as many cells
)

// times returns long·short, given their shapes.
func (k kernel) times(long, short Poly, a, b ntt.Shape) Poly {
	width := weights.WidthFor(productBits(a, b))
	nanos := pairs(a, b) * pairNanos(a, b)
	if k == sparse {
		exps := sumExps(long, short)
		product := Poly{exps, weights.Make(len(exps), width)}
		product.addProduct(long, short, nanos)
		return Poly{exps, product.Coefs.Narrow()}
	}
	product := Poly{upTo(a.Degree + b.Degree), weights.Make(int(a.Degree+b.Degree)+1, width)}
	if k == dense {
		product.addProduct(long, short, nanos)
	} else {
		ntt.NewPlan(a, b).Multiply(product.Coefs, ntt.Poly(long), ntt.Poly(short))
	}
	if !long.gapless() || !short.gapless() {
		product = product.dropZeros()
	}
	return Poly{product.Exps, product.Coefs.Narrow()}
}

func (p Poly) shape() ntt.Shape {
	return ntt.Shape{Degree: p.degree(), Terms: p.terms(), Bits: p.bits()}
}

// productBits bounds the length of a coefficient of the product.
func productBits(a, b ntt.Shape) int {
	return a.Bits + b.Bits + bits.Len(uint(min(a.Terms, b.Terms)-1))
}

// upTo returns 0, 1, …, last.
func upTo(last uint64) []uint64 {
	exps := make([]uint64, last+1)
	for i := range exps {
		exps[i] = uint64(i)
	}
	return exps
}

// dropZeros removes the zero terms of a product. It consumes p.
func (p Poly) dropZeros() Poly {
	n := 0
	for i, e := range p.Exps {
		if c := p.Coefs.At(i); !c.IsZero() {
			p.Exps[n] = e
			copy(p.Coefs.At(n), c)
			n++
		}
	}
	exps, limbs := p.Exps[:n], p.Coefs.Limbs[:n*p.Coefs.Width]
	if 2*n <= p.terms() {
		exps, limbs = slices.Clone(exps), slices.Clone(limbs) // so that the long slices can be freed
	}
	return Poly{exps, weights.Vec{Limbs: limbs, Width: p.Coefs.Width}}
}
