package poly

import (
	"cmp"
	"slices"

	"github.com/odds/odds/arith"
	"github.com/odds/odds/internal/parallel"
	"github.com/odds/odds/internal/weights/ntt"
)

// A factor is base^n, for n ≥ 1.
type factor struct {
	base   Poly
	n      int
	stride uint64 // of base
}

// collect turns equal parts into powers, in order of stride. It leaves out 1.
func collect(ps []Poly) []factor {
	all := make([]factor, 0, len(ps))
	for _, p := range ps {
		if !p.isOne() {
			all = append(all, factor{p, 1, p.stride()})
		}
	}
	slices.SortFunc(all, compareBases)
	distinct := all[:0]
	for _, f := range all {
		if last := len(distinct) - 1; last >= 0 && compareBases(distinct[last], f) == 0 {
			distinct[last].n++
		} else {
			distinct = append(distinct, f)
		}
	}
	return distinct
}

func compareBases(f, g factor) int {
	return cmp.Or(cmp.Compare(f.stride, g.stride), slices.Compare(f.base.Exps, g.base.Exps), f.base.Coefs.Compare(g.base.Coefs))
}

// evaluate returns the product of fs, which are in order of stride. Those of
// one stride are multiplied first, because among themselves they are dense.
func evaluate(fs []factor) Poly {
	if len(fs) == 0 {
		return one()
	}
	common, totalBits := commonStride(fs), 0.0
	if l, ok := findLattice(fs, common); ok {
		return l.unfold(evaluate(l.fold(fs)))
	}
	for _, f := range fs {
		totalBits += f.totalBits()
	}
	checkSize(fs, totalBits)
	groups, powers := make([]Poly, 0, 2), make([]Poly, 0, 2)
	for i, f := range fs {
		powers = append(powers, power(f.base.narrowed().shrink(f.stride), f.n))
		if i+1 == len(fs) || fs[i+1].stride != f.stride {
			groups = append(groups, product(powers).stretch(f.stride/common))
			powers = powers[:0]
		}
	}
	return product(groups).stretch(common)
}

// commonStride returns a positive number that divides every exponent of fs.
func commonStride(fs []factor) (common uint64) {
	for _, f := range fs {
		common = arith.GCD(common, f.stride)
	}
	return max(common, 1)
}

// product multiplies one or more parts, which it reorders.
func product(parts []Poly) Poly {
	slices.SortStableFunc(parts, func(p, q Poly) int { return cmp.Compare(p.degree(), q.degree()) })
	return tree(parts)
}

// tree multiplies parts that ascend in degree, in two halves of like degree.
func tree(parts []Poly) Poly {
	if len(parts) == 1 {
		return parts[0]
	}
	var surplus float64 // of the right half's length over the left's
	for _, p := range parts {
		surplus += float64(p.degree()) + 1
	}
	middle := 0
	for ; middle < len(parts)-1 && surplus > 0; middle++ {
		surplus -= 2 * (float64(parts[middle].degree()) + 1)
	}
	first, rest := parts[:middle], parts[middle:]
	atOnce := func(left ntt.Shape) bool {
		n, all := len(rest), productShape(rest)
		return fasterAtOnce(left, ntt.Shape{Degree: all.Degree / uint64(n), Terms: (all.Terms-1)/n + 1, Bits: all.Bits / n}, n)
	}
	// With no gaps, the left half's shape is known before it is, so both halves can start.
	if shape := productShape(first); len(rest) > 1 && shape.Degree < uint64(shape.Terms) && atOnce(shape) {
		var left, right Poly
		parallel.Both(transformNanos(shape, shape), func() { left = tree(first) }, func() { right = tree(rest) })
		return times(left, right)
	}
	// A transform of a half that is mostly gaps would take many times the memory of the result.
	left := tree(first)
	if len(rest) > 1 && uint64(left.terms()) > left.degree()/2 && atOnce(left.shape()) {
		return times(left, tree(rest))
	}
	for _, p := range rest {
		left = times(left, p)
	}
	return left
}

// fasterAtOnce reports whether to multiply left by the product of n parts and
// not by each in turn. Only a transform can make that pay: sparse halves have
// far more pairs of terms than their product has terms.
func fasterAtOnce(left, part ntt.Shape, n int) bool {
	_, inTurn := fastestKernel(left, part, 0)
	whole := ntt.Shape{Degree: uint64(n) * part.Degree, Terms: left.Terms, Bits: n * part.Bits}
	return transformNanos(left, whole) < float64(n)*inTurn
}

// productShape estimates the shape of the product of parts. It has at least that
// many terms, and no more if they have no gaps.
func productShape(parts []Poly) ntt.Shape {
	whole := ntt.Shape{Terms: 1}
	for _, p := range parts {
		whole = ntt.Shape{Degree: whole.Degree + p.degree(), Terms: whole.Terms + p.terms() - 1, Bits: whole.Bits + p.bits()}
	}
	return whole
}
