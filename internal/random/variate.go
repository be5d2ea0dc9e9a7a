package random

import (
	"math"
	"math/rand/v2"
)

// Least is the smallest number that Unit returns; 1-Least is the largest.
const Least = 0x1p-53

// Unit returns a uniform draw from the open interval (0, 1).
func Unit(src rand.Source) float64 {
	return float64(int64(OrGlobal(src).Uint64()>>11|1)) * Least
}

// Accept returns true with chance exp(logChance), and false for NaN.
func Accept(src rand.Source, logChance float64) bool {
	return logChance >= 0 || Below(Unit(src), logChance)
}

// Below reports whether u < exp(x), for x of at most about 0.
func Below(u, x float64) bool {
	// 1+x ≤ exp(x) ≤ 1/(1-x+x²/2) for x ≤ 0 settles most draws without Exp.
	return u < 1+x || u*(1-x+x*x/2) < 1 && u < math.Exp(x)
}
