package pmf

import (
	"math/big"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/weights"
)

// Between returns a fair pick from lo to hi.
func Between(lo, hi int) (Dist[int], error) {
	if lo > hi {
		return Dist[int]{}, fault.New(fault.ErrEmpty, "there is no integer from %d up to %d", lo, hi)
	}
	if err := weights.CheckSize(float64(uint(hi-lo))+1, 0); err != nil {
		return Dist[int]{}, err
	}
	n := hi - lo + 1
	switch {
	case 0 <= lo && hi < sharedLen:
		d := withWordTotal[int](big.Word(n))
		d.b.table = table[int]{shared.outcomes[lo : hi+1 : hi+1], weights.VecOf(shared.weights.Words()[:n:n], 1)}
		return d, nil
	case n < leastLazy:
		d := withWordTotal[int](big.Word(n))
		d.b.table = span{lo, hi}.table()
		return d, nil
	}
	return newLazy(span{lo, hi}, n, weights.Nat{big.Word(n)}), nil
}

// Everyday dice are slices of one table of this length.
const sharedLen = 1<<10 + 1

var shared = span{0, sharedLen - 1}.table()

type span struct{ lo, hi int }

func (s span) same(other formula[int]) bool { return other == formula[int](s) }

func (s span) weightOf(v int) (weights.Nat, bool) {
	if v < s.lo || v > s.hi {
		return nil, true
	}
	return weights.One, true
}

func (s span) table() table[int] {
	return table[int]{Consecutive(s.lo, s.hi-s.lo+1), weights.Ones(s.hi - s.lo + 1)}
}

// Consecutive returns the n integers from least up.
func Consecutive(least, n int) []int {
	vs := make([]int, n)
	for i := range vs {
		vs[i] = least + i
	}
	return vs
}
