package poly

import (
	"math"
	"slices"

	"github.com/odds/odds/internal/parallel"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/internal/weights/ntt"
)

// tinyPower is the n × terms up to which a recurrence can save too little to be
// worth estimating. Set by BenchmarkPowerKernels.
const tinyPower = 24

// power returns p^n for n ≥ 1, in the least width if p is.
func power(p Poly, n int) Poly {
	if n == 1 {
		return p
	}
	if p.terms() > 1 && n*p.terms() > tinyPower {
		if nanos := recurrenceNanos(p, n); nanos < squaringNanos(p, n) {
			return powerByRecurrence(p, n, nanos)
		}
	}
	return powerByHalves(p, n)
}

func powerByHalves(p Poly, n int) Poly {
	half, rest := power(p, n/2), n-n/2
	if p.terms() == 1 || rest > 1 && fasterAtOnce(half.shape(), p.shape(), rest) {
		half, rest = times(half, half), n%2
	}
	for range rest {
		half = times(half, p)
	}
	return half
}

// powerByRecurrence works inwards from both ends, one on each core.
func powerByRecurrence(p Poly, n int, nanos float64) Poly {
	exps := powerExps(p, n, math.MaxInt)
	q := Poly{exps, weights.Make(len(exps), weights.WidthFor(powerBits(p, n)))}
	low, high := (len(exps)+1)/2, len(exps)/2
	if reverse := p.Reversed(); slices.Equal(p.Exps, reverse.Exps) && p.Coefs.Compare(reverse.Coefs) == 0 {
		newRecurrence(p, n).fill(end{q, false}, low)
		for i := range high {
			copy(q.Coefs.At(len(exps)-1-i), q.Coefs.At(i))
		}
	} else {
		parallel.Both(nanos,
			func() { newRecurrence(p, n).fill(end{q, false}, low) },
			func() { newRecurrence(reverse, n).fill(end{q, true}, high) })
	}
	return Poly{exps, q.Coefs.Narrow()}
}

// Reversed returns x^degree·p(1/x).
func (p Poly) Reversed() Poly {
	r := Poly{make([]uint64, p.terms()), weights.Make(p.terms(), p.Coefs.Width)}
	high := end{p, true}
	for i := range r.Exps {
		r.Exps[i] = high.exp(i)
		copy(r.Coefs.At(i), high.coef(i))
	}
	return r
}

// powerBits bounds the length of a coefficient of p^n, with room for rounding.
func powerBits(p Poly, n int) int {
	return int(factor{base: p, n: n}.totalBits()*(1+1e-12)) + 1
}

// powerShape bounds the shape of p^n.
func powerShape(p Poly, n int) ntt.Shape {
	degree := uint64(n) * p.degree()
	terms := min(float64(degree)+1, factor{base: p, n: n}.mostTerms(), math.MaxInt32)
	return ntt.Shape{Degree: degree, Terms: int(terms), Bits: powerBits(p, n)}
}

func recurrenceNanos(p Poly, n int) float64 {
	q := powerShape(p, n)
	terms, multiplierBits := float64(p.terms()-1), p.bits()
	if p.fair() {
		terms, multiplierBits = 3, 0
	}
	multiplierBits += int(math.Log2(terms*float64(q.Degree))) + 2
	each := terms * weights.MulNanos(limbs(q.Bits), limbs(multiplierBits))
	if multiplierBits < weights.WordBits {
		each += wordStepNanos + wordDivisionNanos*limbs(q.Bits)
	} else {
		each += bigStepNanos*(terms+2) + bigDivisionNanos*limbs(q.Bits) + weights.MulNanos(limbs(q.Bits), limbs(multiplierBits))
	}
	return (terms+2)*callNanos + float64(q.Terms)*each
}

// squaringNanos estimates powerByHalves.
func squaringNanos(p Poly, n int) float64 {
	half := powerShape(p, n/2)
	_, atOnce := fastestKernel(half, half, 0)
	_, step := fastestKernel(powerShape(p, n-1), p.shape(), 0)
	return min(1.5*atOnce+math.Log2(float64(n))*callNanos, float64(n)/2*step)
}
