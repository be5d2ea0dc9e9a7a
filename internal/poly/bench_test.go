package poly

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/odds/odds/internal/weights"
)

// reportRate gives the time for each megabyte of exponents and coefficients.
func reportRate(b *testing.B, p Poly) {
	megabytes := float64(p.bytes()) / 1e6
	b.ReportMetric(megabytes, "MB")
	b.ReportMetric(b.Elapsed().Seconds()*1e3/float64(b.N)/megabytes, "ms/MB")
}

func BenchmarkPower(b *testing.B) {
	ramp := weights.Make(20, 1)
	for i := range ramp.Len() {
		ramp.At(i)[0] = big.Word(i + 1)
	}
	for _, c := range []struct {
		name string
		p    Poly
		n    int
	}{
		{"d6", die(6), 2}, {"d6", die(6), 3}, {"d6", die(6), 10}, {"d6", die(6), 1000}, {"d6", die(6), 10_000},
		{"d100", die(100), 100}, {"d1000000", die(1e6), 2},
		{"ramp", Poly{die(20).Exps, ramp}, 1000},
		{"loaded d300", loaded(300, 10), 200}, {"wide d20", loaded(20, 64), 200}, {"wide d100", loaded(100, 300), 50},
		{"coin", die(2), 30_000}, {"60-bit coin", loaded(2, 60), 3000},
		{"5000-bit coin", loaded(2, 5000), 200}, {"100000-bit coin", loaded(2, 100_000), 40},
		{"strided", die(6).stretch(1000), 1000},
		{"0,1,2^40", ones(0, 1, 1<<40), 100}, {"0,1,2^40", ones(0, 1, 1<<40), 600},
		{"scattered 10", ones(scattered(1, 10, 1<<40)...), 12}, {"scattered 100", ones(scattered(1, 100, 1<<40)...), 3},
		{"holed 100", ones(scattered(1, 100, 200)...), 40},
		{"d100 with jackpot", ones(withJackpot(die(100).Exps, 1<<40)...), 60},
		{"d1000 with jackpot", ones(withJackpot(die(1000).Exps, 1<<40)...), 30},
		{"d100000 with jackpot", ones(withJackpot(die(1e5).Exps, 1<<40)...), 3},
	} {
		b.Run(fmt.Sprint(c.name, "/", c.n), func(b *testing.B) {
			var q Poly
			for b.Loop() {
				q = Power(c.p, c.n)
			}
			reportRate(b, q)
		})
	}
}

func BenchmarkProduct(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		name  string
		parts []Poly
	}{
		{"d6+d8", []Poly{die(6), die(8)}},
		{"narrow", each(2, func(i int) Poly { return loaded(100_000+i, 20) })},
		{"wide", each(2, func(i int) Poly { return loaded(2500+i, 1300) })},
		{"long+d6", []Poly{loaded(1e6, 20), die(6)}},
		{"long+d300", []Poly{loaded(1e6, 60), die(300)}},
		{"narrow+very wide", []Poly{loaded(1000, 20), loaded(100, 100_000)}},
		{"equal parts", each(3000, func(i int) Poly { return die(4 + 2*(i%3)) })},
		{"coins", each(2000, func(i int) Poly { return random(i, 10, 0, 1) })},
		{"steps 1 to 700", each(700, func(i int) Poly { return ones(0, uint64(i+1)) })},
		{"2000 steps below 100", each(2000, func(int) Poly { return ones(0, 1+rng.Uint64N(100)) })},
		{"60 steps below 100000", each(60, func(int) Poly { return ones(0, 1+rng.Uint64N(1e5)) })},
		{"20 steps below 2^40", each(20, func(int) Poly { return ones(0, 1+rng.Uint64N(1<<40)) })},
		{"150 steps near 2^40", each(150, func(i int) Poly { return ones(0, 1<<40+uint64(i)) })},
		{"scattered", each(2, func(i int) Poly { return ones(scattered(i, 1000, 1<<40)...) })},
		{"d300+scattered", []Poly{die(300), ones(scattered(1, 3000, 1<<30)...)}},
		{"holed", each(2, func(i int) Poly { return ones(scattered(i, 10_000, 200)...) })},
		{"jackpots", each(2, func(i int) Poly { return ones(withJackpot(scattered(i, 100_000, 3), 1<<(40+i))...) })},
		{"lattices", each(2, func(i int) Poly { return Power(ones(0, 1, 1<<40), 100+i) })},
		{"scattered lattices", each(2, func(i int) Poly { return Power(ones(0, 1_000_003, 1<<40), 60+i) })},
	} {
		b.Run(c.name, func(b *testing.B) {
			var q Poly
			for b.Loop() {
				q = Product(c.parts...)
			}
			reportRate(b, q)
		})
	}
}

// The benchmarks below set the estimates. Run them with -cpu 1.

func reportEstimate(b *testing.B, nanos float64) {
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/nanos, "actual/estimate")
}

func BenchmarkKernels(b *testing.B) {
	for _, bits := range []int{10, 60, 1000, 10_000} {
		for _, terms := range []int{2, 8, 128} {
			long, short := random(1, bits, scattered(1, 2e6/(100+bits), 3)...), loaded(terms, bits)
			farLong, farShort := Poly{scattered(1, long.terms(), 1<<30), long.Coefs}, Poly{scattered(2, terms, 1<<40), short.Coefs}
			x, y := long.shape(), short.shape()
			run := func(name string, k kernel, long, short Poly, nanos float64) {
				b.Run(fmt.Sprintf("%dbits/%dterms/%s", bits, terms, name), func(b *testing.B) {
					for b.Loop() {
						k.times(long, short, long.shape(), short.shape())
					}
					reportEstimate(b, nanos)
				})
			}
			_, sparseNanos := fastestKernel(farLong.shape(), farShort.shape(), 0)
			run("sparse", sparse, farLong, farShort, sparseNanos)
			run("dense", dense, long, short, pairs(x, y)*pairNanos(x, y))
			run("transform", transform, long, short, transformNanos(x, y))
		}
	}
}

func BenchmarkPowerKernels(b *testing.B) {
	for _, c := range []struct{ sides, bits, n int }{
		{6, 3, 4}, {6, 3, 10}, {2, 3, 12}, {6, 3, 30}, {2, 3, 2000}, {20, 5, 200}, {100, 5, 40}, {2, 60, 500}, {20, 60, 50}, {2, 10_000, 30},
	} {
		p, name := loaded(c.sides, c.bits), fmt.Sprintf("%dd%d/%dbits/", c.n, c.sides, c.bits)
		b.Run(name+"recurrence", func(b *testing.B) {
			for b.Loop() {
				powerByRecurrence(p, c.n, 0)
			}
			reportEstimate(b, recurrenceNanos(p, c.n))
		})
		b.Run(name+"halves", func(b *testing.B) {
			for b.Loop() {
				powerByHalves(p, c.n)
			}
			reportEstimate(b, squaringNanos(p, c.n))
		})
	}
}

func BenchmarkRecurrenceInWords(b *testing.B) {
	for _, p := range []Poly{die(2), die(6), loaded(20, 5)} {
		q, r := power(p, 300), newRecurrence(p, 300)
		for name, fill := range map[string]func(end, int){"words": r.fillWords, "big": r.fillBig} {
			b.Run(fmt.Sprintf("d%d/%s", p.terms(), name), func(b *testing.B) {
				for b.Loop() {
					fill(end{q, false}, q.terms()/2)
				}
			})
		}
	}
}
