package pool

import (
	"math"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/pmf"
)

// ByRank returns the sum of weights[i] × the die or card of rank i, from the
// lowest. There is a weight for each. The sums ascend.
func ByRank(p Pool[int], weights []int) pmf.Dist[int] {
	counts := func(w int) bool { return w != 0 }
	lowest := slices.IndexFunc(weights, counts)
	if lowest < 0 {
		return pmf.Sum[int](nil, nil)
	}
	highest := slices.IndexFunc(inOrder(weights, true), counts)
	if window := weights[lowest : p.size-highest]; slices.Min(window) == 1 && slices.Max(window) == 1 {
		return Drop(p, lowest, highest)
	}

	r := newRanking(p, lowest, highest)
	exact, wrapped := make([]big.Int, p.size+1), make([]int, p.size+1) // the weight of the first so many
	for i, w := range inOrder(weights, r.descending) {
		exact[i+1].Add(&exact[i], integer(w))
		wrapped[i+1] = wrapped[i] + w
	}
	if mayOverflow(p.faces, weights) {
		r.checkEnds(exact)
	}
	return r.sums(func(first int) int { return wrapped[first] })
}

// A ranking is a sweep in which the place of a die in the order decides what it is worth.
type ranking struct {
	pool        Pool[int]
	descending  bool
	skip, reach int // only the places in [skip, reach) of the sweep have weights other than 0
}

// newRanking starts from the end at which fewer of p are worth nothing.
func newRanking(p Pool[int], lowest, highest int) ranking {
	if len(p.dice) <= 1 && lowest < highest { // mixed dice mostly merge from the top
		return ranking{p, false, lowest, p.size - highest}
	}
	return ranking{p, true, highest, p.size - lowest}
}

func (r ranking) dealer() *dealer { return newDealer(Together(r.pool), r.descending, r.reach) }

// sums returns the weighted sums in ascending order, given the weight of the
// first so many in the sweep. The sums must fit an int; the arithmetic on the
// way to them is then free to wrap around.
func (r ranking) sums(weightOf func(first int) int) pmf.Dist[int] {
	faces := inOrder(r.pool.faces, r.descending)
	sums := sweepStates(r.dealer(), 0, func(sums []int, m *move) {
		addToEach(sums, faces[m.face]*(weightOf(m.placed+m.counts[0])-weightOf(m.placed)))
	})
	return pmf.Ascending(sums)
}

// mayOverflow is false if no sum can come near the ends of int.
func mayOverflow(faces, weights []int) bool {
	var weight float64
	for _, w := range weights {
		weight += math.Abs(float64(w))
	}
	return weight*max(-float64(faces[0]), float64(faces[len(faces)-1])) > math.MaxInt/2
}

// ends are the least and greatest of some sums, or nil if there are none yet.
type ends struct{ least, greatest *big.Int }

// checkEnds halts with ErrOverflow unless every sum fits an int. With weights of both
// signs, the least and greatest need not come from the lowest and highest rolls.
func (r ranking) checkEnds(weightOfFirst []big.Int) {
	faces := inOrder(r.pool.faces, r.descending)
	all := sweep(r.dealer(), ends{new(big.Int), new(big.Int)}, func(e *ends) { *e = ends{} }, func(m *move, from, to *ends) {
		gain := new(big.Int).Sub(&weightOfFirst[m.placed+m.counts[0]], &weightOfFirst[m.placed])
		gain.Mul(gain, integer(faces[m.face]))
		if least := new(big.Int).Add(from.least, gain); to.least == nil || least.Cmp(to.least) < 0 {
			to.least = least
		}
		if greatest := new(big.Int).Add(from.greatest, gain); to.greatest == nil || greatest.Cmp(to.greatest) > 0 {
			to.greatest = greatest
		}
	})
	pmf.FitEnds[int](all.least, all.greatest)
}
