package ntt

import (
	"fmt"
	"testing"
)

// Run these with -cpu 1: the estimates are for one core.

func BenchmarkConvolve(b *testing.B) {
	for _, size := range [][2]int{{4, 6}, {7, 6}, {4, 11}, {5, 11}, {7, 11}, {4, 16}, {4, 20}} {
		leaf, n := size[0], size[0]<<size[1]
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			t := newTransform(n, leaf)
			t.use(&fields()[0], n, 1)
			x, y := make([]uint64, n), make([]uint64, n)
			for b.Loop() {
				t.convolve(x, y, 0)
			}
			reportEstimate(b, convolveNanos(uint64(n), leaf))
		})
	}
}

func BenchmarkPieces(b *testing.B) {
	for _, size := range []struct{ terms, bits int }{{30, 20}, {100_000, 20}, {4000, 960}, {2500, 1300}, {1000, 10_000}} {
		x, shape := allOnes(size.terms, size.bits)
		y, _ := allOnes(size.terms, size.bits-1)
		for _, piece := range []int{1, 2, 3, 4, 5, 6} {
			if scheme := schemeWith(shape, shape, piece); piece <= x.Coefs.Width {
				b.Run(fmt.Sprintf("%dx%dbits/piece=%d", size.terms, size.bits, piece), func(b *testing.B) {
					for b.Loop() {
						scheme.Multiply(zeros(2*size.terms-1, 2*x.Coefs.Width+1), x, y)
					}
					reportEstimate(b, scheme.Nanos)
				})
			}
		}
	}
}

func reportEstimate(b *testing.B, nanos float64) {
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/nanos, "actual/estimate")
}
