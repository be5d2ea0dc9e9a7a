package weights

import (
	"math/big"
	"math/bits"
	"slices"
)

// byLeadingWords is [pair.byLeadingBits] for two words' worth of bits, whose
// matrix fits in words, as in Lehmer's algorithm. It leaves both numbers at 2^floor or more.
func (p *pair) byLeadingWords(floor int) (shrank bool) {
	lowest := max(0, p.bitLen()-2*WordBits, floor-WordBits)
	m := halveWords(leadingWords(p.v[0].Bits(), lowest), leadingWords(p.v[1].Bits(), lowest))
	if m[0][1]|m[1][0] == 0 {
		return false
	}
	a, b := alike(&p.v[0], &p.v[1], 0)
	m.undo(a, b)
	p.v[0].SetBits(a)
	p.v[1].SetBits(b)
	for i := 0; p.m != nil && i < len(p.m); i++ {
		a, b := alike(&p.m[i][0], &p.m[i][1], 1)
		m.extend(a, b)
		p.m[i][0].SetBits(a)
		p.m[i][1].SetBits(b)
	}
	return true
}

// alike returns the limbs of x and y at one length, with spare zeros on top.
func alike(x, y *big.Int, spare int) (a, b Nat) {
	n := max(len(x.Bits()), len(y.Bits())) + spare
	pad := func(limbs []big.Word) Nat {
		padded := slices.Grow(limbs, n-len(limbs))[:n]
		clear(padded[len(limbs):])
		return padded
	}
	return pad(x.Bits()), pad(y.Bits())
}

type twoWords struct{ hi, lo uint }

func leadingWords(x Nat, lowest int) twoWords {
	return twoWords{uint(x.Shifted(lowest + WordBits)), uint(x.Shifted(lowest))}
}

// A wordMatrix has entries below 2^(WordBits-1).
type wordMatrix [2][2]uint

// halveWords returns the matrix of Euclid's steps on a and b, for as long as both high words stay at 2 or more.
func halveWords(a, b twoWords) wordMatrix {
	m00, m01, m10, m11 := uint(1), uint(0), uint(0), uint(1)
	for a.hi >= 2 && b.hi >= 2 {
		fromA := a.take(b)
		m01, m11 = m01+fromA*m00, m11+fromA*m10
		fromB := b.take(a)
		m00, m10 = m00+fromB*m01, m10+fromB*m11
		if fromA|fromB == 0 {
			break
		}
	}
	return wordMatrix{{m00, m01}, {m10, m11}}
}

// take subtracts y from x about as often as leaves a high word of 2 or more,
// and returns how often. Too few is safe, so the high words decide.
func (x *twoWords) take(y twoWords) (times uint) {
	if y.hi+1 == 0 {
		return 0
	}
	times = (x.hi - 2) / (y.hi + 1)
	carry, lo := bits.Mul(times, y.lo)
	lo, borrow := bits.Sub(x.lo, lo, 0)
	x.hi, x.lo = x.hi-times*y.hi-carry-borrow, lo
	return times
}

// undo multiplies (a, b) by m's inverse, which leaves neither negative.
func (m *wordMatrix) undo(a, b Nat) {
	m00, m01, m10, m11 := m[0][0], m[0][1], m[1][0], m[1][1]
	var carryA, carryB uint // in two's complement
	b = b[:len(a)]
	for i := range a {
		x, y := uint(a[i]), uint(b[i])
		a[i], carryA = mulSub(m11, x, m01, y, carryA)
		b[i], carryB = mulSub(m00, y, m10, x, carryB)
	}
}

// mulSub returns p·x - q·y + carry, where carry and the high word are signed.
func mulSub(p, x, q, y, carry uint) (lo big.Word, hi uint) {
	plusHi, plusLo := bits.Mul(p, x)
	minusHi, minusLo := bits.Mul(q, y)
	low, c := bits.Sub(plusLo, minusLo, 0)
	hi, _ = bits.Sub(plusHi, minusHi, c)
	low, c = bits.Add(low, carry, 0)
	hi, _ = bits.Add(hi, uint(int(carry)>>(WordBits-1)), c)
	return big.Word(low), hi
}

// extend multiplies the row (a, b) by m. The result must fit.
func (m *wordMatrix) extend(a, b Nat) {
	m00, m01, m10, m11 := m[0][0], m[0][1], m[1][0], m[1][1]
	var carryA, carryB uint
	b = b[:len(a)]
	for i := range a {
		x, y := uint(a[i]), uint(b[i])
		a[i], carryA = mulAdd(m00, x, m10, y, carryA)
		b[i], carryB = mulAdd(m01, x, m11, y, carryB)
	}
}

// mulAdd returns p·x + q·y + carry.
func mulAdd(p, x, q, y, carry uint) (lo big.Word, hi uint) {
	hi, low := bits.Mul(p, x)
	moreHi, moreLo := bits.Mul(q, y)
	low, c := bits.Add(low, moreLo, 0)
	hi, _ = bits.Add(hi, moreHi, c)
	low, c = bits.Add(low, carry, 0)
	hi, _ = bits.Add(hi, 0, c)
	return big.Word(low), hi
}
