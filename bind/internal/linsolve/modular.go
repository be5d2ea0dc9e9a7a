package linsolve

import (
	"context"
	"math/big"
	"math/bits"
	"sync"

	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A prime is a modulus that fits a limb with a bit to spare.
type prime big.Word

var firstPrime = sync.OnceValue(prime(1 << (weights.WordBits - 1)).below)

// below returns the greatest prime less than p.
func (p prime) below() prime {
	for p--; !new(big.Int).SetUint64(uint64(p)).ProbablyPrime(0); p-- {
	}
	return p
}

// mul multiplies two residues.
func (p prime) mul(a, b big.Word) big.Word { return wideSum{}.plus(a, b).mod(p) }

// inverse divides 1 by a residue other than 0.
func (p prime) inverse(a big.Word) big.Word {
	return new(big.Int).ModInverse(big.NewInt(int64(a)), big.NewInt(int64(p))).Bits()[0]
}

// residue returns x modulo p, for x between -p and p.
func (p prime) residue(x int) big.Word {
	if x < 0 {
		x += int(p)
	}
	return big.Word(x)
}

// A wideSum adds up products of limbs exactly, so that a whole dot product
// takes one reduction.
type wideSum struct{ lo, mid, hi uint }

func (s wideSum) plus(a, b big.Word) wideSum {
	hi, lo := bits.Mul(uint(a), uint(b))
	lo, carry := bits.Add(s.lo, lo, 0)
	mid, carry := bits.Add(s.mid, hi, carry)
	top, _ := bits.Add(s.hi, 0, carry)
	return wideSum{lo, mid, top}
}

func (s wideSum) mod(p prime) big.Word {
	if s.hi != 0 || s.mid >= uint(p) {
		_, s.mid = bits.Div(s.hi, s.mid, uint(p))
	}
	_, rem := bits.Div(s.mid, s.lo, uint(p))
	return big.Word(rem)
}

// gather adds row·x to sum. Inlined, it would run out of registers.
//
//go:noinline
func gather(sum wideSum, cols []int32, row, x []big.Word) wideSum {
	row = row[:len(cols)]
	for k, j := range cols {
		sum = sum.plus(row[k], x[j])
	}
	return sum
}

// scatter adds a multiple of row to sums.
//
//go:noinline
func scatter(sums []wideSum, cols []int32, row []big.Word, multiple big.Word) {
	row = row[:len(cols)]
	for k, j := range cols {
		sums[j] = sums[j].plus(row[k], multiple)
	}
}

// factors holds the LU factors of a system modulo a prime. With the unknowns in the
// order of the pivots, they solve it in two passes, with i ascending and then descending:
//
//	y[i] = inverses[i]·b[i] + Σ lower[k]·y[Lower.Items[k]]
//	x[i] = y[i] + Σ upper[k]·x[Upper.Items[k]]
type factors struct {
	sparse.Fill
	p                      prime
	lower, upper, inverses []big.Word
	byPlace                []big.Word // y, and then x
}

// factor returns nil if p divides a leading minor, such as the determinant.
func (a *System) factor(ctx context.Context, fill sparse.Fill, p prime) *factors {
	words := func(n int) []big.Word { return make([]big.Word, n) }
	n := len(fill.Order)
	f := &factors{fill, p, words(len(fill.Lower.Items)), words(len(fill.Upper.Items)), words(n), words(n)}
	sums := make([]wideSum, n)
	take := func(place int32) big.Word {
		entry := sums[place].mod(p)
		sums[place] = wideSum{}
		return entry
	}
	for i := range int32(n) {
		halt.Check(ctx)
		cols, off := a.row(f.Order[i])
		for k, j := range cols {
			sums[f.Place[j]].lo = uint(off[k].ModWord(big.Word(p)))
		}
		lower, upper := f.lower[f.Lower.Start(i):f.Lower.Ends[i]], f.upper[f.Upper.Start(i):]
		for k, earlier := range f.Lower.At(i) {
			lower[k] = take(earlier)
			scatter(sums, f.Upper.At(earlier), f.upper[f.Upper.Start(earlier):], lower[k])
		}
		pivot := p.residue(int(a.Diagonal[f.Order[i]].ModWord(big.Word(p))) - int(take(i)))
		if pivot == 0 {
			return nil
		}
		f.inverses[i] = p.inverse(pivot)
		for k := range lower {
			lower[k] = p.mul(lower[k], f.inverses[i])
		}
		for k, later := range f.Upper.At(i) {
			upper[k] = p.mul(take(later), f.inverses[i])
		}
	}
	return f
}

// solve replaces b by the x with A·x = b modulo the prime.
func (f *factors) solve(b []big.Word) {
	x := f.byPlace
	for i := range f.Lower.Len() {
		own := wideSum{}.plus(f.inverses[i], b[f.Order[i]])
		x[i] = gather(own, f.Lower.At(i), f.lower[f.Lower.Start(i):], x).mod(f.p)
	}
	for i := f.Upper.Len() - 1; i >= 0; i-- {
		x[i] = gather(wideSum{lo: uint(x[i])}, f.Upper.At(i), f.upper[f.Upper.Start(i):], x).mod(f.p)
		b[f.Order[i]] = x[i]
	}
}
