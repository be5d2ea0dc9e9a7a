package diagnose

import (
	"cmp"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
)

// A ranking is draws in ascending order, each with the index that it came from.
type ranking []draw

type draw struct {
	x     float64
	index int
}

func (h halves) rank() ranking {
	r := make(ranking, len(h.draws))
	for i, x := range h.draws {
		r[i] = draw{x, i}
	}
	slices.SortFunc(r, func(a, b draw) int { return cmp.Compare(a.x, b.x) })
	return r
}

// normalScores returns, for the draw at each index, the normal quantile of its
// rank, so that heavy tails do no harm. Ties share their mean rank.
func (r ranking) normalScores() []float64 {
	scores := make([]float64, len(r))
	for first, end := 0, 0; first < len(r); first = end {
		for end < len(r) && r[end].x == r[first].x {
			end++
		}
		rank := float64(first+1+end) / 2
		score := numeric.NormalQuantile((rank - 0.375) / (float64(len(r)) + 0.25))
		for _, d := range r[first:end] {
			scores[d.index] = score
		}
	}
	return scores
}
