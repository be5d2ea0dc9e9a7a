package ntt

import (
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/proptest"
)

func dense(coefs []*big.Int) (Poly, Shape) {
	var p Poly
	shape := Shape{Degree: uint64(len(coefs) - 1), Terms: len(coefs)}
	for i, c := range coefs {
		p.Exps = append(p.Exps, uint64(i))
		shape.Bits = max(shape.Bits, c.BitLen())
	}
	p.Coefs = zeros(len(coefs), (shape.Bits-1)/wordBits+1)
	for i, c := range coefs {
		copy(p.Coefs.at(i), c.Bits())
	}
	return p, shape
}

func zeros(n, width int) Cells { return Cells{make([]big.Word, n*width), width} }

func ints(c Cells) (ns []*big.Int) {
	for i := range c.len() {
		ns = append(ns, new(big.Int).SetBits(slices.Clone(c.at(i))))
	}
	return ns
}

// allOnes has the largest coefficients of that many bits.
func allOnes(terms, bits int) (Poly, Shape) {
	c := proptest.Pow2(uint(bits))
	return dense(slices.Repeat([]*big.Int{c.Sub(c, big.NewInt(1))}, terms))
}

func checkPlan(t proptest.T, scheme Scheme, a, b Poly) {
	t.Helper()
	got := zeros(len(a.Exps)+len(b.Exps)-1, a.Coefs.Width+b.Coefs.Width+1)
	sums, ys, term := ints(got), ints(b.Coefs), new(big.Int)
	for i, x := range ints(a.Coefs) {
		for j, y := range ys {
			sums[i+j].Add(sums[i+j], term.Mul(x, y))
		}
	}
	scheme.Multiply(got, a, b)
	for e, coef := range ints(got) {
		if coef.Cmp(sums[e]) != 0 {
			t.Fatalf("%+v: coefficient %d is %v, want %v", scheme, e, coef, sums[e])
		}
	}
}

func TestFields(t *testing.T) {
	for _, f := range fields() {
		proptest.Equal(t, new(big.Int).SetUint64(f.p).ProbablyPrime(0), true)
		proptest.Equal(t, f.p*f.inverse, 1)
		proptest.Equal(t, f.p>>(primeBits-16), 1<<16-1) // basis.rebuild takes p for 2^primeBits
	}
}

func TestAnyPieceGivesTheProduct(t *testing.T) {
	coefs := rapid.SliceOfN(gen.Weight(), 1, 40)
	proptest.Check(t, func(t *rapid.T) {
		a, shapeA := dense(coefs.Draw(t, "a"))
		b, shapeB := dense(coefs.Draw(t, "b"))
		piece := rapid.IntRange(1, maxPiece).Draw(t, "piece")
		checkPlan(t, schemeWith(shapeA, shapeB, piece), a, b)
		checkPlan(t, schemeWith(shapeA, shapeA, piece), a, a)
	})
}

// With 16 terms the middle coefficient is just under 2^(bits of a + bits of b + 4).
func TestAllOnesAtTheBoundOfEachBasis(t *testing.T) {
	for k := 1; k <= maxPrimes; k++ {
		for over := range 2 {
			bits := k*primeBits - 1 - 4 + over
			a, shapeA := allOnes(16, bits/2)
			b, shapeB := allOnes(16, bits-bits/2)
			if whole := schemeWith(shapeA, shapeB, b.Coefs.Width); whole.piece <= maxPiece {
				proptest.Equal(t, whole.primes, k+over)
				checkPlan(t, whole, a, b)
			}
			checkPlan(t, NewScheme(shapeA, shapeB), a, b)
		}
	}
}

func TestAllOnesAtTheBoundInPieces(t *testing.T) {
	a, shapeA := allOnes(16, 640)
	for over := range 2 {
		b, shapeB := allOnes(16, 2*primeBits-1-64-4+over)
		scheme := schemeWith(shapeA, shapeB, 64/wordBits)
		proptest.Equal(t, scheme.primes, 2+over)
		checkPlan(t, scheme, a, b)
	}
	for piece := 1; piece <= maxPiece; piece++ {
		b, shapeB := allOnes(8, 4096)
		checkPlan(t, schemeWith(shapeB, shapeB, piece), b, b)
	}
}

// Sums go unreduced, so the steps are tried on the greatest numbers that they may be given.
func TestStepsKeepTheirBounds(t *testing.T) {
	const n = 4 * minLeaf
	tr := newTransform(4*n, minLeaf)
	tr.use(&fields()[0], 4*n, 1)
	for name, c := range map[string]struct {
		step          func(x []uint64, size, node int)
		before, after uint64 // times p
	}{"down2": {tr.down2, 7, 12}, "down4": {tr.down4, 12, 12}, "up2": {tr.up2, 4, 4}, "up4": {tr.up4, 4, 4}} {
		for quarters := range 16 {
			x := make([]uint64, n)
			for i := range x {
				x[i] = uint64(quarters>>(i/minLeaf)&1) * (c.before*tr.p - 1)
			}
			c.step(x, n, 1)
			if slices.Max(x) >= c.after*tr.p {
				t.Errorf("%s left %d times p, want less than %d", name, slices.Max(x)/tr.p, c.after)
			}
		}
	}
}

func TestEveryLengthOfTransform(t *testing.T) {
	short, shapeShort := dense([]*big.Int{big.NewInt(3), big.NewInt(1), big.NewInt(1 << 40)})
	lengths := []int{4 << 10, 7 << 11, 5 << 12, 6 << 13}
	for n := 3; n <= 130; n++ {
		lengths = append(lengths, n)
	}
	for _, n := range lengths {
		for _, terms := range []int{n - 2, n - 1} { // the product fills n points, or spills over
			coefs := make([]*big.Int, terms)
			for i := range coefs {
				coefs[i] = big.NewInt(int64(i)*int64(i)%1009 + 1)
			}
			long, shapeLong := dense(coefs)
			checkPlan(t, NewScheme(shapeLong, shapeShort), long, short)
		}
	}
}
