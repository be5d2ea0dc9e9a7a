package weights

import (
	"math/big"
	"math/bits"
	"slices"
)

// GCD64 returns the greatest common divisor of x and y. One division makes them of like
// size, and then Stein's method needs only shifts and differences.
func GCD64(x, y uint64) uint64 {
	if x, y = min(x, y), max(x, y); x == 0 {
		return y
	}
	if y %= x; y == 0 {
		return x
	}
	twos := bits.TrailingZeros64(x | y)
	for x >>= bits.TrailingZeros64(x); y != 0; {
		y >>= bits.TrailingZeros64(y)
		x, y = min(x, y), max(x, y)-min(x, y)
	}
	return x << twos
}

func gcdWord(x, y big.Word) big.Word { return big.Word(GCD64(uint64(x), uint64(y))) }

// LCMWord returns the least common multiple of x and y, which are positive, if it fits a word.
func LCMWord(x, y big.Word) (lcm big.Word, ok bool) {
	if x == y {
		return x, true
	}
	return MulWord(x, y/gcdWord(x, y))
}

// MulWord returns x·y, if it fits a word.
func MulWord(x, y big.Word) (product big.Word, ok bool) {
	hi, lo := bits.Mul(uint(x), uint(y))
	return big.Word(lo), hi == 0
}

// ModWord returns x mod m.
func (x Nat) ModWord(m big.Word) big.Word {
	var rem uint
	for _, w := range slices.Backward(x) {
		_, rem = bits.Div(rem, uint(w), uint(m))
	}
	return big.Word(rem)
}

// A divisor is an odd word with its inverse modulo 2^WordBits. Dividing from the
// low end, as Hensel did, then takes two multiplications for each limb and no
// division.
type divisor struct{ odd, inverse uint }

func newDivisor(odd big.Word) divisor { return divisor{uint(odd), InverseWord(uint(odd))} }

// InverseWord returns the word whose product with odd is 1, modulo 2^WordBits.
func InverseWord(odd uint) uint {
	inverse := odd // right to 3 bits, and each round doubles that
	for range 5 {
		inverse *= 2 - odd*inverse
	}
	return inverse
}

// residue returns a word r with gcd(r, d) = gcd(x, d). It is -x/2^k modulo d, for some k.
func (d divisor) residue(x Nat) big.Word {
	var carry uint
	for _, w := range x {
		diff, borrow := bits.Sub(uint(w), carry, 0)
		hi, _ := bits.Mul(diff*d.inverse, d.odd)
		carry = hi + borrow
	}
	return big.Word(carry)
}

// quoWord sets z, which is as long as x and may be x, to x/by. It must divide exactly.
func (z Nat) quoWord(x Nat, by big.Word) {
	if len(x) == 1 {
		z[0] = x[0] / by
		return
	}
	twos := uint(bits.TrailingZeros(uint(by)))
	d := newDivisor(by >> twos)
	var carry uint
	for i, w := range x {
		w >>= twos
		if i+1 < len(x) {
			w |= x[i+1] << 1 << (WordBits - 1 - twos)
		}
		diff, borrow := bits.Sub(uint(w), carry, 0)
		z[i] = big.Word(diff * d.inverse)
		hi, _ := bits.Mul(diff*d.inverse, d.odd)
		carry = hi + borrow
	}
}

// GCDWord returns the greatest common divisor of x and m, which is positive.
func (x Nat) GCDWord(m big.Word) big.Word {
	if len(x) == 0 {
		return m
	}
	if len(x) == 1 {
		return gcdWord(m, x[0])
	}
	twos := bits.TrailingZeros(uint(m))
	odd := m >> twos
	if odd > 1 {
		odd = gcdWord(odd, newDivisor(odd).residue(x))
	}
	return odd << min(twos, bits.TrailingZeros(uint(x[0])))
}

// Times returns x·y, which may be x or y itself. Both are trimmed.
func (x Nat) Times(y Nat) Nat {
	switch {
	case x.IsOne():
		return y
	case y.IsOne():
		return x
	case len(x) == 1 && len(y) == 1:
		hi, lo := bits.Mul(uint(x[0]), uint(y[0]))
		return Nat{big.Word(lo), big.Word(hi)}.Trim()
	}
	return Mul(x, y)
}
