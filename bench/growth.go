package main

import (
	"context"
	"fmt"
	"math/big"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
)

// growthRows run workloads of the other rows at ten times their size. Each is
// checked against a closed form.
var growthRows = []row{
	{"Bind 10,000 × 1000, shifted supports (ten times the size)", func(r *race) {
		prior, kernel := tenBit(10_000, 2), tenBit(1000, 1)
		var branches []discrete.Discrete[int]
		for a := range prior.Len() {
			branches = append(branches, discrete.Shift(kernel, a))
		}
		got := r.grown(func() discrete.Discrete[int] {
			return bind.Bind(prior, func(a int) discrete.Discrete[int] { return branches[a] })
		})
		r.check(got.Equal(discrete.Sum(prior, kernel)), "Sum disagrees")
	}},
	{"Until, gambler's ruin, 4,999 states (ten times the size)", func(r *race) {
		got := r.grown(func() discrete.Discrete[int] {
			bet := func(chips int) discrete.Discrete[int] { return discrete.Weighted([]int{chips + 1, chips - 1}, 18, 19) }
			end, err := bind.Until(context.Background(), discrete.Certain(2500), bet, func(chips int) bool { return chips%5000 == 0 })
			r.check(err == nil, "%v", err)
			return end.Final
		})
		r.check(got.Weight(5000).Cmp(power(18, 2500)) == 0 && got.Weight(0).Cmp(power(19, 2500)) == 0, "wrong odds")
	}},
	{"Highest 10 of 1000d100 (ten times the dice)", func(r *race) { r.grownPool(10, 1000, 100) }},
	{"Highest 10 of 100d1000 (ten times the faces)", func(r *race) { r.grownPool(10, 100, 1000) }},
	{"Highest 500 of 1000d10 (ten times the dice, and those kept)", func(r *race) { r.grownPool(500, 1000, 10) }},
}

func power(base, exp int64) *big.Int { return new(big.Int).Exp(big.NewInt(base), big.NewInt(exp), nil) }

func (r *race) grownPool(keep, n, sides int) {
	got := r.grown(func() discrete.Discrete[int] { return dice.Highest(dice.Roll(n, dice.D(sides)), keep) })
	allTop := discrete.AtLeast(discrete.Binomial(n, discrete.Bernoulli(1, sides)), keep)
	r.check(got.Prob(keep*sides).Cmp(allTop) == 0, "wrong chance of the greatest sum")
}

// grown reports the time and the peak memory of one run of f.
func (r *race) grown(f func() discrete.Discrete[int]) discrete.Discrete[int] {
	d, peak := r.once(f)
	r.print(fmt.Sprintf("memory: %.1f MB", peak/1e6), "", "", "", "")
	return d
}

// once times one run of f, and returns its result and its peak memory.
func (r *race) once(f func() discrete.Discrete[int]) (d discrete.Discrete[int], peak float64) {
	peak = peakHeap(func() {
		start := time.Now()
		d = f()
		r.ops, r.seconds = 1, time.Since(start).Seconds()
	})
	return d, peak
}

// peakHeap returns the most bytes by which f grows the heap, counting garbage
// and free pages that have not gone back to the system.
func peakHeap(f func()) float64 {
	debug.FreeOSMemory()
	before, peak := heapHeld(), 0.0
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	for tick := time.Tick(time.Millisecond); ; {
		select {
		case <-tick:
			peak = max(peak, heapHeld())
		case <-done:
			return max(peak, heapHeld()) - before
		}
	}
}

func heapHeld() (bytes float64) {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/unused:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
	}
	metrics.Read(samples)
	for _, s := range samples {
		bytes += float64(s.Value.Uint64())
	}
	return bytes
}
