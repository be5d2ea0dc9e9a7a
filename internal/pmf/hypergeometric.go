package pmf

import "github.com/odds/odds/internal/weights"

// Hypergeometric returns the number of marked items among draws from a population.
// Both counts are from 0 to the population.
func Hypergeometric(population, marked, draws int) Dist[int] {
	// The two counts play like parts. The one that is nearer an end gives the shorter total.
	if min(draws, population-draws) > min(marked, population-marked) {
		marked, draws = draws, marked
	}
	steps := min(draws, population-draws)
	bits := weights.Log2Combinations(population, steps)
	checkFormula(float64(steps)+1, bits)
	h := hypergeometric{marked, population - marked, draws}
	return newLazy(h, h.least(), steps+1, nil, weights.CheckSize(float64(steps)+1, bits))
}

// A hypergeometric is the formula C(marked, k)·C(plain, draws-k) / C(marked+plain, draws).
// Its weights have a common factor that only the table shows.
type hypergeometric struct{ marked, plain, draws int }

func (h hypergeometric) least() int { return max(0, h.draws-h.plain) }

func (h hypergeometric) same(other formula) bool { return other == formula(h) }

func (h hypergeometric) prob(i int) (ways, outOf weights.Nat) {
	k := h.least() + i
	ways = weights.Mul(weights.Combinations(h.marked, k).Bits(), weights.Combinations(h.plain, h.draws-k).Bits())
	return ways, weights.Combinations(h.marked+h.plain, h.draws).Bits()
}

func (h hypergeometric) weights() weights.Vec {
	return weights.Hypergeometric(h.marked, h.plain, h.draws)
}
