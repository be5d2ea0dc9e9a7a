package main

import (
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"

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

// sparseRows are sums with gaps, which FLINT's polynomials cannot hold.
var sparseRows = []row{
	{"Sum of two, 2000 scattered outcomes", func(r *race) {
		partsFrom(2, func(i int) discrete.Discrete[int] { return scatteredOutcomes(2000, i) }).runOnce(r)
	}},
	{"Sum of a d300 and 3000 scattered outcomes", func(r *race) {
		sumJob{[]discrete.Discrete[int]{discrete.Between(1, 300), scatteredOutcomes(3000, 0)}, 1}.runOnce(r)
	}},
	{"Sum of 150 parts {0, jackpot+i}", func(r *race) {
		partsFrom(150, func(i int) discrete.Discrete[int] { return discrete.Uniform(0, jackpot+i) }).runOnce(r)
	}},
	{"Sum of 30 prizes: a d1000, or else a jackpot", func(r *race) { copiesOf(30, withJackpot(1000, jackpot)).runOnce(r) }},
	{"Sum of two d100000, with a jackpot each", func(r *race) {
		partsFrom(2, func(i int) discrete.Discrete[int] { return withJackpot(100_000, jackpot/(7+4*i)) }).runOnce(r)
	}},
}

// jackpot is about 2^40 where an int has 64 bits.
const jackpot = 1 << (bits.UintSize * 5 / 8)

func scatteredOutcomes(n, seed int) discrete.Discrete[int] {
	src, outcomes := rand.New(rand.NewPCG(1, uint64(seed))), make([]int, n)
	for i := range outcomes {
		outcomes[i] = src.IntN(jackpot)
	}
	return discrete.Uniform(outcomes...)
}

func withJackpot(sides, prize int) discrete.Discrete[int] {
	return discrete.Uniform(append(discrete.Between(1, sides).Support(), prize)...)
}

func partsFrom(n int, part func(i int) discrete.Discrete[int]) sumJob {
	job := sumJob{n: 1}
	for i := range n {
		job.parts = append(job.parts, part(i))
	}
	return job
}
