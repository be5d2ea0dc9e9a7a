package weights

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"
)

// WordBits is the size of a limb, which is one machine word of a long number: 32 or 64.
const WordBits = bits.UintSize

// A Nat is a natural number as little-endian limbs. Unlike the inside of a
// big.Int it may have leading zeros, so it can be a cell of a [Vec].
type Nat []big.Word

// Trim returns x without its leading zeros.
func (x Nat) Trim() Nat {
	n := len(x)
	for n > 0 && x[n-1] == 0 {
		n--
	}
	return x[:n]
}

// One is the number 1. Nothing may write to it.
var One = Nat{1}

// IsOne reports whether x, which is trimmed, is 1.
func (x Nat) IsOne() bool { return len(x) == 1 && x[0] == 1 }

// IsZero reports whether x is 0.
func (x Nat) IsZero() bool { return len(x.Trim()) == 0 }

// Word returns x as one limb, if it fits in one.
func (x Nat) Word() (w big.Word, ok bool) {
	if len(x) == 0 {
		return 0, true
	}
	return x[0], x[1:].IsZero()
}

// BitLen returns the length of x in bits.
func (x Nat) BitLen() int {
	x = x.Trim()
	if len(x) == 0 {
		return 0
	}
	return (len(x)-1)*WordBits + bits.Len(uint(x[len(x)-1]))
}

// Cmp returns -1, 0 or +1 as x is less than, equal to or more than y.
func (x Nat) Cmp(y Nat) int {
	if len(x) == 1 && len(y) == 1 {
		return cmp.Compare(x[0], y[0])
	}
	var a, b big.Int
	return x.View(&a).Cmp(y.View(&b))
}

// Shifted returns the low 64 bits of ⌊x/2^shift⌋. The shift may be negative.
func (x Nat) Shifted(shift int) (low uint64) {
	for i := max(shift, 0) / WordBits; i < len(x) && i*WordBits-shift < 64; i++ {
		if at := i*WordBits - shift; at >= 0 {
			low |= uint64(x[i]) << at
		} else {
			low |= uint64(x[i]) >> -at
		}
	}
	return low
}

// Int returns a copy of x.
func (x Nat) Int() *big.Int { return new(big.Int).SetBits(slices.Clone(x.Trim())) }

// View points z at x's limbs and returns it. Nothing may then write to z.
func (x Nat) View(z *big.Int) *big.Int { return z.SetBits(x[:len(x):len(x)]) }

// Set stores x, which must fit, in z.
func (z Nat) Set(x Nat) {
	x = x.Trim()
	clear(z[len(x):])
	copy(z, x)
}

// Add adds x to z. The sum must fit.
//
// It and AddMulWord take four limbs at a time, so that the carry can stay in its flag.
func (z Nat) Add(x Nat) { z.addLimbs(x.Trim()) }

// addLimbs is Add for an x that is no longer than z.
func (z Nat) addLimbs(x Nat) {
	var carry uint
	low, i := z[:len(x)], 0
	for ; i+4 <= len(x); i += 4 {
		z, x := (*[4]big.Word)(low[i:]), (*[4]big.Word)(x[i:])
		s0, c := bits.Add(uint(z[0]), uint(x[0]), carry)
		s1, c := bits.Add(uint(z[1]), uint(x[1]), c)
		s2, c := bits.Add(uint(z[2]), uint(x[2]), c)
		s3, c := bits.Add(uint(z[3]), uint(x[3]), c)
		z[0], z[1], z[2], z[3], carry = big.Word(s0), big.Word(s1), big.Word(s2), big.Word(s3), c
	}
	for ; i < len(x); i++ {
		var sum uint
		w := x[i]
		sum, carry = bits.Add(uint(low[i]), uint(w), carry)
		low[i] = big.Word(sum)
	}
	z[len(x):].addWord(carry)
}

// Sub takes x, which is no greater, from z.
func (z Nat) Sub(x Nat) {
	x = x.Trim()
	var borrow uint
	for i := 0; i < len(x) || borrow != 0; i++ {
		var w, diff uint
		if i < len(x) {
			w = uint(x[i])
		}
		diff, borrow = bits.Sub(uint(z[i]), w, borrow)
		z[i] = big.Word(diff)
	}
}

// Minus returns x - y, for a y that is no greater. It is as long as x.
func (x Nat) Minus(y Nat) Nat {
	rest := slices.Clone(x)
	rest.Sub(y)
	return rest
}

func (z Nat) addWord(w uint) {
	for i := 0; w != 0; i++ {
		var sum uint
		sum, w = bits.Add(uint(z[i]), w, 0)
		z[i] = big.Word(sum)
	}
}

// AddMulWord adds x·y to z. The sum must fit, and x be no longer than z.
func (z Nat) AddMulWord(x Nat, y big.Word) {
	if y == 1 && len(x) > 4 {
		z.addLimbs(x)
		return
	}
	var carry uint
	low, i := z[:len(x)], 0
	for ; i+4 <= len(x); i += 4 {
		z, x := (*[4]big.Word)(low[i:]), (*[4]big.Word)(x[i:])
		h0, l0 := bits.Mul(uint(x[0]), uint(y))
		h1, l1 := bits.Mul(uint(x[1]), uint(y))
		h2, l2 := bits.Mul(uint(x[2]), uint(y))
		h3, l3 := bits.Mul(uint(x[3]), uint(y))
		l0, c := bits.Add(l0, carry, 0)
		l1, c = bits.Add(l1, h0, c)
		l2, c = bits.Add(l2, h1, c)
		l3, c = bits.Add(l3, h2, c)
		h3, _ = bits.Add(h3, 0, c)
		l0, c = bits.Add(l0, uint(z[0]), 0)
		l1, c = bits.Add(l1, uint(z[1]), c)
		l2, c = bits.Add(l2, uint(z[2]), c)
		l3, c = bits.Add(l3, uint(z[3]), c)
		carry, _ = bits.Add(h3, 0, c)
		z[0], z[1], z[2], z[3] = big.Word(l0), big.Word(l1), big.Word(l2), big.Word(l3)
	}
	for ; i < len(x); i++ {
		hi, lo := bits.Mul(uint(x[i]), uint(y))
		lo, c := bits.Add(lo, uint(low[i]), 0)
		hi, _ = bits.Add(hi, 0, c)
		lo, c = bits.Add(lo, carry, 0)
		carry, _ = bits.Add(hi, 0, c)
		low[i] = big.Word(lo)
	}
	z[len(x):].addWord(carry)
}

// AddMulShifted adds x·y·2^shift to z. The sum must fit, and x be trimmed.
func (z Nat) AddMulShifted(x Nat, y uint64, shift uint) {
	at := shift / WordBits
	for up := shift % WordBits; y != 0; at, up = at+1, 0 {
		z[at:].AddMulWord(x, big.Word(y<<up))
		y >>= WordBits - up
	}
}

// math/big repays the cost of calling it when the shorter factor has this many
// limbs, and the two lengths multiply to this much. Set by BenchmarkAddMul.
const bigFactorLimbs, bigProductLimbs = 4, 128

// AddMul adds x·y to z. The sum must fit. It may use scratch for the product.
func (z Nat) AddMul(x, y Nat, scratch *big.Int) {
	x, y = x.Trim(), y.Trim()
	if len(x) < len(y) {
		x, y = y, x
	}
	if len(y) >= bigFactorLimbs && len(x) >= bigProductLimbs/len(y) {
		z.addMulBig(x, y, scratch)
	} else {
		z.addMulLimbs(x, y)
	}
}

func (z Nat) addMulBig(x, y Nat, scratch *big.Int) {
	var a, b big.Int
	z.Add(MulInts(scratch, x.View(&a), y.View(&b)).Bits())
}

func (z Nat) addMulLimbs(x, y Nat) {
	for i, w := range y {
		z[i:].AddMulWord(x, w)
	}
}
