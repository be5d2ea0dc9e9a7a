package pmf

import (
	"cmp"
	"slices"
	"sort"

	"github.com/odds/odds/internal/weights"
)

// Ascending returns d with its outcomes in ascending order.
func Ascending[T cmp.Ordered](d Dist[T]) Dist[T] {
	if slices.IsSorted(d.outcomes) {
		return d
	}
	order := Order(d.outcomes, cmp.Compare)
	return Dist[T]{Select(d.outcomes, order), BodyWith(d.body.weights.Select(order), d.body.total, d.body.evidence)}
}

// Order returns the positions of vs, which are distinct, from the least up.
func Order[T any](vs []T, compare func(a, b T) int) []int {
	order := weights.Consecutive(0, len(vs))
	slices.SortFunc(order, func(i, j int) int { return compare(vs[i], vs[j]) })
	return order
}

// A ladder has the ascending order of a distribution, and the running sum of its
// weights at every rung.
type ladder struct {
	order []int // nil if the outcomes ascend as they are
	sums  weights.Vec
}

const (
	rung = 16

	// scansPerLadder is how many passes over the weights take as long as a ladder,
	// between one that must sort and one that need not.
	scansPerLadder = 3
)

// ladderOf returns nil until a d of many outcomes has been asked more than a few times.
func ladderOf[T cmp.Ordered](d Dist[T], few int32) *ladder {
	build := func() *ladder {
		if slices.IsSorted(d.outcomes) {
			return d.body.newLadder(nil)
		}
		return d.body.newLadder(Order(d.outcomes, cmp.Compare))
	}
	if d.body.len <= Few {
		return build()
	}
	return d.body.cached().ladder.get(few, build)
}

func (b *Body) newLadder(order []int) *ladder {
	l, ws := &ladder{order, weights.Make(b.len/rung+1, len(b.Total()))}, b.Weights()
	for k := 1; k < l.sums.Len(); k++ {
		copy(l.sums.At(k), l.sums.At(k-1))
		l.climb(l.sums.At(k), ws, (k-1)*rung, k*rung)
	}
	return l
}

// at returns the number of the outcome that has that rank.
func (l *ladder) at(rank int) int {
	if l.order == nil {
		return rank
	}
	return l.order[rank]
}

// climb adds to sum the weights of the ranks from up to to.
func (l *ladder) climb(sum weights.Nat, ws weights.Vec, from, to int) {
	for rank := from; rank < to; rank++ {
		sum.Add(ws.At(l.at(rank)))
	}
}

// WeightBelow returns the weight of the outcomes less than v, and of v if orEqual.
// The caller may write to it. It is as long as the total.
func WeightBelow[T cmp.Ordered](d Dist[T], v T, orEqual bool) weights.Nat {
	below := func(x T) bool { return x < v || orEqual && x == v }
	var l *ladder
	if d.body.len > Few {
		l = ladderOf(d, scansPerLadder)
	}
	if l == nil {
		return WeightWhere(d, below)
	}
	vs := Outcomes(d)
	rank := sort.Search(len(vs), func(rank int) bool { return !below(vs[l.at(rank)]) })
	sum := slices.Clone(l.sums.At(rank / rung))
	l.climb(sum, d.body.Weights(), rank/rung*rung, rank)
	return sum
}

// Reaching returns the least outcome at which the running sum of the weights is
// at least want, which is no more than the total.
func Reaching[T cmp.Ordered](d Dist[T], want weights.Nat) T {
	l, ws := ladderOf(d, 0), d.body.Weights()
	k := sort.Search(l.sums.Len()-1, func(k int) bool { return l.sums.At(k+1).Cmp(want) >= 0 })
	sum := slices.Clone(l.sums.At(k))
	for rank := k * rung; ; rank++ {
		l.climb(sum, ws, rank, rank+1)
		if sum.Cmp(want) >= 0 {
			return Outcomes(d)[l.at(rank)]
		}
	}
}
