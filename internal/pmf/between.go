package pmf

import (
	"math/big"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/weights"
)

// Between returns a fair pick from lo to hi.
func Between(op fault.Op, lo, hi int) Dist[int] {
	switch {
	case 0 <= lo && lo <= hi && hi < Few: // a die, which a model may ask for in its inner loop
		return New(naturals[lo:hi+1:hi+1], &fair[hi-lo+1])
	case lo > hi:
		panic(op.New(fault.ErrEmpty, "there is no integer from %d up to %d", lo, hi))
	}
	op.Check(weights.CheckSize(float64(uint(hi-lo))+1, 0))
	n := hi - lo + 1
	if n <= Few {
		return New(sharedConsecutive(lo, n), &fair[n])
	}
	total := weights.Nat{big.Word(n)}
	if n < leastLazy || 0 <= lo && hi < sharedLen {
		return New(sharedConsecutive(lo, n), BodyWith(Ones(n), total, Evidence{}))
	}
	return newLazy(fairPick(total), lo, n, total, nil)
}

// A fairPick is the formula for as many outcomes as it says.
type fairPick weights.Nat

func (f fairPick) prob(int) (ways, outOf weights.Nat) { return weights.One, weights.Nat(f) }

func (f fairPick) same(other formula) bool {
	_, isFair := other.(fairPick)
	return isFair
}

func (f fairPick) weights() weights.Vec { return Ones(int(f[0])) }

var naturals = weights.Consecutive(0, sharedLen)

// sharedConsecutive is [weights.Consecutive] for a list to which nothing writes.
func sharedConsecutive(least, n int) []int {
	if 0 <= least && least <= sharedLen-n {
		return naturals[least : least+n : least+n]
	}
	return weights.Consecutive(least, n)
}
