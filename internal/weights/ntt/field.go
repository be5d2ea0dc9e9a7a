package ntt

import (
	"math/big"
	"math/bits"
	"sync"
)

const (
	primeBits = 60 // four bits to spare let sums go unreduced
	orderBits = 32 // the longest transform has 2^orderBits leaves
	maxPrimes = 15 // so that two words hold a sum of as many products of a residue and a limb

	// maxPiece is the most limbs in a piece, so that sums of products of pieces
	// never need more primes than that.
	maxPiece = 6 * 64 / wordBits
)

// A field is the integers modulo a prime p = c·2^orderBits + 1 just below 2^primeBits.
type field struct {
	p       uint64
	inverse uint64                // of p, modulo 2^64
	roots   [orderBits + 1]uint64 // roots[i] has order 2^i, and is the square of roots[i+1]
	places  [maxPiece]uint64      // 2^64 times the place value of each limb of a piece
}

// fields finds the primes. By Proth's theorem, 3^((p-1)/2) = -1 proves p prime,
// and it shows that 3^c has order 2^orderBits.
var fields = sync.OnceValue(func() []field {
	found := make([]field, 0, maxPrimes)
	for c := uint64(1)<<(primeBits-orderBits) - 1; len(found) < maxPrimes; c-- {
		f := field{p: c<<orderBits + 1, inverse: 1 - c<<orderBits}
		f.roots[orderBits] = f.pow(3, c)
		for i := orderBits; i > 0; i-- {
			f.roots[i-1] = f.mul(f.roots[i], f.roots[i])
		}
		if f.roots[1] == f.p-1 {
			for j := range f.places {
				f.places[j] = f.pow(2, uint64(64+j*wordBits))
			}
			found = append(found, f)
		}
	}
	return found
})

// mul returns x·y mod p, for x < p. It divides, so it is for setting up only.
func (f *field) mul(x, y uint64) uint64 {
	hi, lo := bits.Mul64(x, y)
	_, rem := bits.Div64(hi, lo, f.p)
	return rem
}

func (f *field) pow(x, n uint64) uint64 {
	power := uint64(1)
	for ; n > 0; n, x = n/2, f.mul(x, x) {
		if n%2 == 1 {
			power = f.mul(power, x)
		}
	}
	return power
}

// A multiplier is a constant w < p with ⌊w·2^64/p⌋, for Shoup's multiplication.
type multiplier struct{ w, quotient uint64 }

func (f *field) multiplier(w uint64) multiplier {
	quotient, _ := bits.Div64(w, 0, f.p)
	return multiplier{w, quotient}
}

// negated returns the multiplier for -w, where w is not 0.
func (m multiplier) negated(p uint64) multiplier { return multiplier{p - m.w, ^m.quotient} }

// times returns a number below 2p that is x·w modulo p, for any x.
func (m multiplier) times(x, p uint64) uint64 {
	q, _ := bits.Mul64(x, m.quotient)
	return x*m.w - q*p
}

// below brings x < 2·bound below bound by subtracting it if need be.
func below(x, bound uint64) uint64 { return min(x, x-bound) }

// montgomery returns a number in (0, hi+p] that is (hi·2^64 + lo)/2^64 modulo p.
func montgomery(hi, lo, p, inverse uint64) uint64 {
	multiple, _ := bits.Mul64(lo*inverse, p)
	return hi + p - multiple
}

// residue returns a number below 7p that is the piece modulo p.
func (f *field) residue(piece []big.Word) uint64 {
	var hi, lo uint64
	places := f.places[:len(piece)]
	for j, limb := range piece {
		hi, lo = addProduct(hi, lo, uint64(limb), places[j])
	}
	return montgomery(hi, lo, f.p, f.inverse)
}

// addProduct returns hi·2^64 + lo + x·y, which must fit two words.
func addProduct(hi, lo, x, y uint64) (_, _ uint64) {
	h, l := bits.Mul64(x, y)
	lo, carry := bits.Add64(lo, l, 0)
	hi, _ = bits.Add64(hi, h, carry)
	return hi, lo
}
