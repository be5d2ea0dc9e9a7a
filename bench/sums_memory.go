package main

import (
	"fmt"
	"math/big"
	"math/bits"

	"github.com/odds/odds/discrete"
)

// peakLimit is how many times its result's size a sum may take at its peak.
const peakLimit = 8

// runOnce reports the time and the peak memory of one run, and checks that
// totals multiply and means add.
func (job sumJob) runOnce(r *race) {
	sum, peak := r.once(job.run)

	total, mean := big.NewInt(1), new(big.Rat)
	for _, d := range job.parts {
		total.Mul(total, d.Total())
		mean.Add(mean, discrete.Mean(d))
	}
	total.Exp(total, big.NewInt(int64(job.n)), nil)
	mean.Mul(mean, big.NewRat(int64(job.n), 1))
	r.check(sum.Total().Cmp(total) == 0 && discrete.Mean(sum).Cmp(mean) == 0, "wrong total or mean")

	size := sizeOf(sum)
	memory := fmt.Sprintf("memory: %s times the result's %s MB", threeFigures(peak/size), threeFigures(size/1e6))
	r.print(memory, "", "", fmt.Sprint("below ", peakLimit), verdict(peak < peakLimit*size))
}

// sizeOf returns the bytes of d's outcomes and of cells that hold its largest weight.
func sizeOf(d discrete.Discrete[int]) float64 {
	words := 0
	for _, w := range d.Weights() {
		words = max(words, len(w.Bits()))
	}
	return float64(d.Len()) * float64(1+words) * bits.UintSize / 8
}
