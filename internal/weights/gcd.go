package weights

import (
	"context"
	"math/big"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/parallel"
)

// The greatest common divisor in less than quadratic time, after Möller, "On
// Schönhage's algorithm and subquadratic integer GCD computation" (2008).
//
// A step takes a multiple of one number from the other, which keeps the GCD. Many
// steps make a matrix M, with no negative entry and determinant 1, that leads back
// from the smaller pair to the first: (a, b) = M·(α, β).
//
// Let a and b have n bits, and stop while α and β are at least 2^s, for s > n/2.
// The entries of M are then below 2^(s-1). So if a and b are only the leading
// bits of longer numbers, with p more bits below, M's inverse turns those into
// α·2^p and β·2^p, give or take half. The steps that halve the leading bits thus
// serve for the whole numbers, and two such calls on half the length halve them.

// Set by BenchmarkGCD.
const (
	ownGCDLimbs   = 24  // below it, math/big is as fast
	halvingLimbs  = 96  // the fewest leading limbs that repay a recursive call
	quadraticUpTo = 512 // limbs; up to here Lehmer's steps alone are faster, if no matrix is wanted
)

// GCD returns the greatest common divisor of x and y.
func GCD(x, y *big.Int) *big.Int { return GCDContext(context.Background(), x, y) }

// GCDContext is [GCD], and halts if ctx ends.
func GCDContext(ctx context.Context, x, y *big.Int) *big.Int {
	if len(y.Bits()) == 1 {
		return Nat{Nat(x.Bits()).GCDWord(y.Bits()[0])}.View(new(big.Int))
	}
	if min(len(x.Bits()), len(y.Bits())) < ownGCDLimbs {
		return new(big.Int).GCD(nil, nil, x, y)
	}
	p := &pair{ctx: ctx}
	twos := [2]uint{x.TrailingZeroBits(), y.TrailingZeroBits()}
	p.v[0].Rsh(x, twos[0]).Abs(&p.v[0])
	p.v[1].Rsh(y, twos[1]).Abs(&p.v[1])
	for {
		large, small := &p.v[p.larger()], &p.v[1-p.larger()]
		if len(small.Bits()) < ownGCDLimbs {
			gcd := new(big.Int).GCD(nil, nil, large, small)
			return gcd.Lsh(gcd, min(twos[0], twos[1]))
		}
		shrank := len(small.Bits()) > quadraticUpTo && p.byLeadingBits(large.BitLen()/2) || p.byLeadingWords(0)
		if !shrank {
			QuoRem(ctx, &p.scratch[0], large, large, small)
		}
	}
}

// Shorten is rational reconstruction. It runs Euclid's algorithm on modulus and num,
// where 2^bits ≤ |num| < modulus, until num is less than 2^bits in size. It returns the
// den > 0 for which the new num ≡ den × the old one. It halts if ctx ends.
func Shorten(ctx context.Context, num, modulus *big.Int, bits int) (den *big.Int) {
	p := newPairWithMatrix(ctx)
	p.v[0].Set(modulus)
	p.v[1].Abs(num)
	p.shrinkTo(bits)

	// No step is left, so the two differ by less than 2^bits. By m's inverse,
	// v[1] ≡ m[0][0]·|num| and v[0] ≡ -m[0][1]·|num|.
	sign := big.NewInt(int64(num.Sign()))
	num.Sub(&p.v[1], &p.v[0]).Mul(num, sign)
	return new(big.Int).Add(&p.m[0][0], &p.m[0][1])
}

// A pair is two positive numbers on their way down to their GCD.
type pair struct {
	v       [2]big.Int
	m       *matrix // m·v is what v began as; nil if no one will ask
	scratch [4]big.Int
	ctx     context.Context
}

type matrix [2][2]big.Int

// newPairWithMatrix returns a pair that keeps the matrix of its steps.
func newPairWithMatrix(ctx context.Context) *pair {
	halt.Check(ctx)
	p := &pair{m: new(matrix), ctx: ctx}
	p.m[0][0].SetUint64(1)
	p.m[1][1].SetUint64(1)
	return p
}

func (p *pair) larger() int {
	if p.v[0].Cmp(&p.v[1]) < 0 {
		return 1
	}
	return 0
}

func (p *pair) bitLen() int { return max(p.v[0].BitLen(), p.v[1].BitLen()) }

// shrinkTo takes steps for as long as both numbers stay at 2^floor or more.
func (p *pair) shrinkTo(floor int) (shrank bool) {
	n := p.bitLen()
	if min(p.v[0].BitLen(), p.v[1].BitLen()) <= floor {
		return false
	}
	for ; ; shrank = true {
		size := p.bitLen()
		leading := min(2*(size-floor), n/2+1)
		stepped := leading >= halvingLimbs*WordBits && p.byLeadingBits(size-leading) ||
			p.byLeadingWords(floor) || p.byQuotient(floor)
		if !stepped {
			return shrank
		}
	}
}

// byLeadingBits takes the steps that halve what lies above the lowest bits.
func (p *pair) byLeadingBits(lowest int) (shrank bool) {
	top := newPairWithMatrix(p.ctx)
	for i := range p.v {
		top.v[i].Rsh(&p.v[i], uint(lowest))
	}
	if shrank = top.shrinkTo(top.bitLen()/2 + 1); !shrank {
		return false
	}
	m, t := top.m, &p.scratch
	for i := range p.v {
		p.v[i].Sub(&p.v[i], t[0].Lsh(t[0].Rsh(&p.v[i], uint(lowest)), uint(lowest)))
	}
	p.multiply([4][2]*big.Int{{&m[1][1], &p.v[0]}, {&m[0][1], &p.v[1]}, {&m[0][0], &p.v[1]}, {&m[1][0], &p.v[0]}})
	for i := range p.v {
		p.v[i].Lsh(&top.v[i], uint(lowest)).Add(&p.v[i], &t[2*i]).Sub(&p.v[i], &t[2*i+1])
	}
	if p.m == nil {
		return true
	}
	for i := range p.m {
		row := &p.m[i]
		p.multiply([4][2]*big.Int{{&row[0], &m[0][0]}, {&row[1], &m[1][0]}, {&row[0], &m[0][1]}, {&row[1], &m[1][1]}})
		row[0].Add(&t[0], &t[1])
		row[1].Add(&t[2], &t[3])
	}
	return true
}

// multiply puts four products in p.scratch.
func (p *pair) multiply(factors [4][2]*big.Int) {
	limbs := min(len(factors[0][0].Bits()), len(factors[0][1].Bits()))
	parallel.Ranges(len(factors), 4*MulNanos(float64(limbs), float64(limbs)), func(lo, hi int) {
		for i := lo; i < hi; i++ {
			MulInts(&p.scratch[i], factors[i][0], factors[i][1])
		}
	})
}

// byQuotient takes the smaller number from the larger as often as leaves 2^floor.
func (p *pair) byQuotient(floor int) (shrank bool) {
	i := p.larger()
	least, quotient, rest := &p.scratch[0], &p.scratch[1], &p.scratch[2]
	least.Lsh(least.SetUint64(1), uint(floor))
	quotient.QuoRem(rest.Sub(&p.v[i], least), &p.v[1-i], rest)
	if quotient.Sign() == 0 {
		return false
	}
	p.v[i].Add(rest, least)
	for r := range p.m {
		p.m[r][1-i].Add(&p.m[r][1-i], MulInts(rest, quotient, &p.m[r][i]))
	}
	return true
}
