package pmf

import (
	"math/big"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/weights"
)

// Between returns a fair pick from lo to hi.
func Between(lo, hi int) (Dist[int], error) {
	if 0 <= lo && lo <= hi && hi < Few { // a die, which a model may ask for in its inner loop
		return New(naturals[lo:hi+1:hi+1], &fair[hi-lo+1]), nil
	}
	return anyBetween(lo, hi)
}

func anyBetween(lo, hi int) (Dist[int], error) {
	if lo > hi {
		return Dist[int]{}, fault.New(fault.ErrEmpty, "there is no integer from %d up to %d", lo, hi)
	}
	if count := uint(hi - lo); count >= sharedLen {
		if err := weights.CheckSize(float64(count)+1, 0); err != nil {
			return Dist[int]{}, err
		}
	}
	n := hi - lo + 1
	if n <= Few {
		return New(sharedConsecutive(lo, n), &fair[n]), nil
	}
	total := weights.Nat{big.Word(n)}
	if n < leastLazy || 0 <= lo && hi < sharedLen {
		return New(sharedConsecutive(lo, n), BodyWith(Ones(n), total, Evidence{})), nil
	}
	return newLazy(fairPick(total), lo, n, total, nil), nil
}

// A fairPick is the formula for as many outcomes as it says.
type fairPick weights.Nat

func (f fairPick) prob(int) (ways, outOf weights.Nat) { return weights.One, weights.Nat(f) }

func (f fairPick) same(other formula) bool {
	_, isFair := other.(fairPick)
	return isFair
}

func (f fairPick) weights() (weights.Vec, error) { return Ones(int(f[0])), nil }

// Consecutive returns the n integers from least up.
func Consecutive(least, n int) []int {
	vs := make([]int, n)
	for i := range vs {
		vs[i] = least + i
	}
	return vs
}

var naturals = Consecutive(0, sharedLen)

// sharedConsecutive is [Consecutive] for a list to which nothing writes.
func sharedConsecutive(least, n int) []int {
	if 0 <= least && least <= sharedLen-n {
		return naturals[least : least+n : least+n]
	}
	return Consecutive(least, n)
}
