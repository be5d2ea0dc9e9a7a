package diagnose

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/vector"
)

// halves holds the two halves of each chain, end to end. Taking them as
// separate chains makes a drift look like a disagreement.
type halves struct {
	draws  []float64
	length int
}

func split(chains [][]float64) halves {
	h := halves{length: len(chains[0]) / 2}
	h.draws = make([]float64, 0, 2*len(chains)*h.length)
	for _, chain := range chains {
		h.draws = append(append(h.draws, chain[:h.length]...), chain[len(chain)-h.length:]...)
	}
	return h
}

func (h halves) apply(f func(float64) float64) halves {
	return halves{vector.Map(h.draws, f), h.length}
}

func (h halves) atMost(limit float64) halves {
	return h.apply(func(x float64) float64 {
		if x <= limit {
			return 1
		}
		return 0
	})
}

// frozen reports whether some half never moves.
func (h halves) frozen() bool {
	for half := range slices.Chunk(h.draws, h.length) {
		if !slices.ContainsFunc(half, func(x float64) bool { return x != half[0] }) {
			return true
		}
	}
	return false
}

// mostESS bounds the effective sample size by how long the chains stay in one
// place. Autocorrelations miss a stay at the mean, which adds nothing to them.
// Each stay counts as one draw, weighted by its length (Kish's formula).
func (h halves) mostESS() float64 {
	// Independent draws of a discrete value repeat too. This leaves their ESS
	// alone unless nearly nine in ten are the same.
	const allowance = 16
	var squares, stay float64
	for i, x := range h.draws {
		if i == 0 || x != h.draws[i-1] {
			stay = 0
		}
		squares += 2*stay + 1
		stay++
	}
	n := float64(len(h.draws))
	return allowance * n * n / squares
}

// variances returns the mean variance within a half, and the estimate of the
// target's variance that also counts how far apart the halves are.
func (h halves) variances() (within, pooled float64) {
	var means []float64
	for half := range slices.Chunk(h.draws, h.length) {
		mean, variance := moments(half)
		means, within = append(means, mean), within+variance
	}
	_, between := moments(means)
	within /= float64(len(means))
	return within, within*(1-1/float64(h.length)) + between
}

func (h halves) rHat() float64 {
	within, pooled := h.variances()
	return math.Sqrt(pooled / within)
}

// ess returns how many independent draws would estimate the mean as well. It
// sums autocorrelations in pairs, for as long as those are positive, and never
// lets one exceed the last (Geyer's initial monotone sequence).
func (h halves) ess() float64 {
	n := float64(len(h.draws))
	within, pooled := h.variances()
	if pooled == 0 {
		return n
	}
	covariance := h.autocovariance()
	rho := func(lag int) float64 { return 1 - (within-covariance(lag))/pooled }
	time, pair, even := -1.0, math.Inf(1), 1.0
	for lag := 0; lag+4 < h.length; lag += 2 {
		sum := even + rho(lag+1)
		if !(sum > 0) {
			break
		}
		pair = min(pair, sum)
		time += 2 * pair
		even = rho(lag + 2)
	}
	time += max(even, 0)
	return n / max(time, 1/math.Log10(n))
}
