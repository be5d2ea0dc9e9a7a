package poly

import (
	"math"

	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/internal/weights/ntt"
)

// Times on one core, in nanoseconds. They only choose among kernels, and never
// change an answer.
const (
	// Set by BenchmarkKernels.
	callNanos     = 400 // any product, however small
	wordPairNanos = 0.7 // a pair of terms, if the product's coefficients are words
	mergeNanos    = 8   // a pair of sparse terms, for each merge that it goes through

	// Set by BenchmarkPowerKernels.
	wordStepNanos     = 10 // a step of a recurrence in words, besides its products
	bigStepNanos      = 32 // a term of a recurrence in big integers, besides its product
	wordDivisionNanos = 2  // a limb of the division in a recurrence in words
	bigDivisionNanos  = 12 // the same in big integers, besides its product
)

// A dense kernel makes room for a coefficient, a cell, at every exponent of the product.
// cellsPerTerm is how many cells it may take for each term that the product is sure to have.
const cellsPerTerm = 4

// fastestKernel returns the fastest kernel for two shapes, and its estimated time.
// leastTerms is a lower bound on the terms of their product, or 0 if none is known.
func fastestKernel(a, b ntt.Shape, leastTerms float64) (k kernel, nanos float64) {
	k, nanos = dense, callNanos+pairs(a, b)*pairNanos(a, b)
	if hollow(a, b) && span(a, b) > cellsPerTerm*leastTerms {
		k, nanos = sparse, nanos+mergingNanos(a, b)
	}
	if nanos > ntt.LeastNanos {
		if fast := transformNanos(a, b); fast < nanos {
			return transform, fast
		}
	}
	return k, nanos
}

// hollow reports whether a cell for each exponent might be mostly waste: the
// product is not sure to fill half of them, and they have more limbs than
// there are pairs of terms.
func hollow(a, b ntt.Shape) bool {
	cells := span(a, b)
	return cells > 2*float64(a.Terms+b.Terms) && cells*limbs(productBits(a, b)) > pairs(a, b)
}

func mergingNanos(a, b ntt.Shape) float64 {
	short := float64(min(a.Terms, b.Terms))
	return short*callNanos + pairs(a, b)*mergeNanos*math.Log2(short+1)
}

func transformNanos(a, b ntt.Shape) float64 {
	if span(a, b)*limbs(productBits(a, b)) > 1<<50 { // past any memory, and near the end of uint64
		return math.Inf(1)
	}
	return ntt.NewScheme(a, b).Nanos
}

func pairNanos(a, b ntt.Shape) float64 {
	if productBits(a, b) <= weights.WordBits {
		return wordPairNanos
	}
	return weights.MulNanos(limbs(a.Bits), limbs(b.Bits))
}

func span(a, b ntt.Shape) float64 { return float64(a.Degree) + float64(b.Degree) + 1 }

func pairs(a, b ntt.Shape) float64 { return float64(a.Terms) * float64(b.Terms) }

func limbs(bits int) float64 { return float64(weights.WidthFor(bits)) }
