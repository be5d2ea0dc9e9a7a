package ntt

import (
	"math"
	"math/bits"
	"runtime"
)

// A Shape is what the cost of multiplying by a polynomial depends on.
type Shape struct {
	Degree uint64
	Terms  int
	Bits   int // of the largest coefficient
}

// A Scheme is a way to multiply polynomials of two shapes.
type Scheme struct {
	Nanos float64 // estimated time on one core

	piece  int    // limbs in a piece of a coefficient
	slots  int    // points for each exponent
	points uint64 // in the product
	primes int
	length uint64 // of a transform: at least points
	leaf   int    // the terms at which a [transform] stops halving
}

// Times of the steps around the convolutions, in nanoseconds. Set by BenchmarkPieces.
const (
	primeNanos   = 400  // setting up for one prime
	pointNanos   = 5    // making room for, loading and fetching one point for one prime
	rebuildNanos = 6    // one point, besides its products
	productNanos = 0.55 // one term of a sum of products
)

// LeastNanos is less than the time of any scheme.
const LeastNanos = primeNanos

// NewScheme returns the fastest scheme. It can be carried out if the product,
// gaps included, would fit in memory.
func NewScheme(a, b Shape) Scheme {
	best := Scheme{Nanos: math.Inf(1)}
	for piece := range min((max(a.Bits, b.Bits)-1)/wordBits+1, maxPiece) {
		if s := schemeWith(a, b, piece+1); s.Nanos < best.Nanos {
			best = s
		}
	}
	return best
}

func schemeWith(a, b Shape, piece int) Scheme {
	pieceBits := piece * wordBits
	inA, inB := (a.Bits-1)/pieceBits+1, (b.Bits-1)/pieceBits+1
	addends := uint64(min(a.Terms, b.Terms)) * uint64(min(inA, inB))
	s := Scheme{piece: piece, slots: inA + inB - 1}
	s.points = (a.Degree + b.Degree + 1) * uint64(s.slots)
	s.primes = primesFor(min(a.Bits, pieceBits) + min(b.Bits, pieceBits) + bits.Len64(addends-1))

	levels := max(0, bits.Len64(s.points)-bits.Len(maxLeaf))
	s.leaf = max(minLeaf, int((s.points-1)>>levels)+1)
	if s.leaf > maxLeaf {
		s.leaf, levels = minLeaf, levels+1
	}
	s.length = uint64(s.leaf) << levels

	limbs := (float64(a.Terms)*float64(a.Bits) + float64(b.Terms)*float64(b.Bits)) / wordBits
	eachPrime := primeNanos + convolveNanos(s.length, s.leaf) + pointNanos*float64(s.length) + productNanos*limbs
	s.Nanos = float64(s.primes)*eachPrime + s.gatherNanos()
	return s
}

func (s Scheme) gatherNanos() float64 {
	terms := s.primes * (s.primes/4 + 1) * 4 // they are taken four at a time
	return float64(s.points) * (rebuildNanos + productNanos*float64(terms))
}

// Bytes returns the working space: the product's points for each prime, and for each
// core at work, those of the second factor with the twiddle factors.
func (s Scheme) Bytes() int64 {
	return int64(s.length) * int64(8*s.primes+(8+2)*min(s.primes, runtime.GOMAXPROCS(0)))
}
