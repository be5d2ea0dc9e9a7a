package discretetest

import (
	"iter"
	"math"

	"github.com/odds/odds/internal/weights"
)

// A coin is whether a draw is one given outcome. It keeps the chances of both
// sides and their logarithms, since either may be too small for a float64.
type coin struct{ heads, tails, logHeads, logTails float64 }

func newCoin(weight, total weights.Nat) coin {
	rest := total.Minus(weight)
	return coin{weights.FloatRatio(weight, total), weights.FloatRatio(rest, total), weights.LogRatio(weight, total), weights.LogRatio(rest, total)}
}

func (c coin) turned() coin { return coin{c.tails, c.heads, c.logTails, c.logHeads} }

// surprise returns n·KL(heads/n ‖ c), which is 0 for the mean number of heads.
func (c coin) surprise(heads, n float64) float64 {
	side := func(count, excess, chance, logChance float64) float64 {
		switch mean := n * chance; {
		case count == 0:
			return 0
		case math.Abs(excess) < mean/2: // here the difference of two logarithms would cancel
			return count * math.Log1p(excess/mean)
		}
		return count * (math.Log(count/n) - logChance)
	}
	excess := heads - n*c.heads
	return side(heads, excess, c.heads, c.logHeads) + side(n-heads, -excess, c.tails, c.logTails)
}

// deviate returns a z such that the normal distribution's Φ(z) is between the
// chances of fewer than that many heads in n flips, and of no more than that many
// (Zubkov and Serov).
func (c coin) deviate(heads, n float64) float64 {
	return math.Copysign(math.Sqrt(2*max(0, c.surprise(heads, n))), heads-n*c.heads)
}

// fewerThan bounds the chance of fewer than that many heads in n flips.
func (c coin) fewerThan(heads, n float64) float64 {
	switch heads {
	case 1:
		return math.Exp(n * c.logTails)
	case n:
		return -math.Expm1(n * c.logHeads)
	}
	return math.Erfc(-c.deviate(heads, n)/math.Sqrt2) / 2
}

// moreThan bounds the chance of more than that many heads in n flips.
func (c coin) moreThan(heads, n float64) float64 {
	if heads == 0 {
		return -math.Expm1(n * c.logTails)
	}
	return math.Erfc(c.deviate(heads, n)/math.Sqrt2) / 2
}

// counts yields numbers of heads in n flips, with their chances. Where there are
// many, two points with the same mean and variance stand for them all.
func (c coin) counts(n float64) iter.Seq2[float64, float64] {
	const (
		many       = 16    // past this mean, a logarithm is nearly a parabola across the likely counts
		negligible = 1e-13 // of the chance that remains
		leastTails = 1e-15 // keeps tails^many within a float64
	)
	return func(yield func(count, chance float64) bool) {
		mean := n * c.heads
		if mean > many {
			sd := math.Sqrt(mean * c.tails)
			_ = yield(mean-sd, 0.5) && yield(mean+sd, 0.5)
			return
		}
		chance, odds := math.Exp(n*max(c.logTails, math.Log(leastTails))), c.heads/max(c.tails, leastTails)
		for count := 0.0; (count <= mean || chance > negligible) && yield(count, chance); count++ {
			chance *= odds * (n - count) / (count + 1)
		}
	}
}
