// Package draw draws indices in exact proportion to weights of any size.
//
// The words of a source are read as the digits of a real number U in [0, 1),
// and only as many are read as it takes to settle the answer. Almost always
// that is one.
package draw

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"math/rand/v2"

	"github.com/odds/odds/internal/weights"
)

// patience is how many words [below] reads past the length of n before it stops waiting for ⌊U·n⌋ to settle.
// A random source gets that far once in 2^4096 draws. One that is stuck, as on the
// digits of 1/3, would never settle, and gets the lower of the two answers.
const patience = 64

// below returns ⌊U·n⌋, which is uniform on [0, n), where U starts with first.
func below(src rand.Source, first uint64, n *big.Int) *big.Int {
	if n.IsUint64() {
		least, rest := bits.Mul64(first, n.Uint64())
		if rest <= -n.Uint64() {
			return new(big.Int).SetUint64(least)
		}
	}
	// The digits so far put U·n in [lo, lo+n) / 2^known.
	lo, term := new(big.Int).SetUint64(first), new(big.Int)
	lo.Mul(lo, n)
	for known := uint(64); ; known += 64 {
		least := new(big.Int).Rsh(lo, known)
		term.Add(lo, n).Sub(term, big.NewInt(1)).Rsh(term, known)
		if term.Cmp(least) == 0 || int(known) > n.BitLen()+64*patience {
			return least
		}
		// Digits are read in one go as far as n's length, where most draws settle.
		more := max(1, (n.BitLen()-int(known))/64+1)
		digits := make([]byte, 0, 8*more)
		for range more {
			digits = binary.BigEndian.AppendUint64(digits, src.Uint64())
		}
		lo.Lsh(lo, uint(64*more)).Add(lo, term.Mul(term.SetBytes(digits), n))
		known += uint(64 * (more - 1))
	}
}

// Pick returns the index at which the running sum of ws first passes U·total.
//
// It sums only the leading 62 bits of the weights. Each of those is short by
// less than 1, so it can tell when that is too coarse and the whole is needed.
func Pick(src rand.Source, ws weights.Vec, total weights.Nat) int {
	first, shift := src.Uint64(), total.BitLen()-62
	target, _ := bits.Mul64(first, total.Shifted(shift)) // short by less than 3
	i, before := passing(ws, shift, target+3)
	if i < ws.Len() && before+uint64(i) <= target {
		return i
	}
	return pickExactly(src, first, ws, total)
}

// passing returns the first index at which the running sum of the weights'
// leading bits reaches target, and that sum before it.
func passing(ws weights.Vec, shift int, target uint64) (i int, before uint64) {
	if ws.Width == 1 && shift <= 0 { // nothing is cut off, so the target can be shifted instead
		left := (target - 1) >> -shift
		for i, w := range ws.Words() {
			if uint64(w) > left {
				return i, ((target-1)>>-shift - left) << -shift
			}
			left -= uint64(w)
		}
		return ws.Len(), 0
	}
	for n := ws.Len(); i < n; i++ {
		sum := before + ws.At(i).Shifted(shift)
		if sum >= target {
			break
		}
		before = sum
	}
	return i, before
}

func pickExactly(src rand.Source, first uint64, ws weights.Vec, total weights.Nat) int {
	var view big.Int
	left := below(src, first, total.Int())
	for i := 0; ; i++ {
		if left.Sub(left, ws.At(i).View(&view)).Sign() < 0 {
			return i
		}
	}
}
