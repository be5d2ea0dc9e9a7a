package diagnose

import (
	"math"
	"math/bits"
	"math/cmplx"
	"slices"
	"sync"

	"github.com/odds/odds/continuous/internal/vector"
)

// directLags is about how many lags can be summed directly in the time of one
// transform. Chains that mix well need far fewer.
const directLags = 64

// autocovariance returns a function from a lag to the halves' mean
// autocovariance at that lag.
func (h halves) autocovariance() func(lag int) float64 {
	centered := make([]float64, 0, len(h.draws))
	for half := range slices.Chunk(h.draws, h.length) {
		mean, _ := moments(half)
		for _, x := range half {
			centered = append(centered, x-mean)
		}
	}
	all := sync.OnceValue(func() []float64 { return everyLag(centered, h.length) })
	return func(lag int) float64 {
		if lag >= directLags {
			return all()[lag]
		}
		sum := 0.0
		for half := range slices.Chunk(centered, h.length) {
			sum += vector.Dot(half[lag:], half)
		}
		return sum / float64(len(centered))
	}
}

// everyLag returns, for each lag below length, the mean autocovariance of an
// even number of centred series that lie end to end in draws. It is the transform
// of their power spectrum, which takes n log n steps even for stuck chains, whose
// every lag counts.
func everyLag(draws []float64, length int) []float64 {
	size := 2 << bits.Len(uint(length-1)) // padded, so that no lag wraps around
	roots := make([]complex128, size/2)
	for k := range roots {
		roots[k] = cmplx.Rect(1, 2*math.Pi*float64(k)/float64(size))
	}
	signal, power := make([]complex128, size), make([]complex128, size)
	// Two series share one transform: the real part of the autocovariance of
	// a+ib is the sum of theirs.
	for pair := range slices.Chunk(draws, 2*length) {
		a, b := pair[:length], pair[length:]
		clear(signal)
		for i := range a {
			signal[i] = complex(a[i], b[i])
		}
		fourier(signal, roots)
		for k, z := range signal {
			power[k] += z * cmplx.Conj(z)
		}
	}
	fourier(power, roots)
	covariances := make([]float64, length)
	for lag := range covariances {
		covariances[lag] = real(power[lag]) / float64(size) / float64(len(draws))
	}
	return covariances
}

// fourier transforms xs in place. Its length n is a power of two, and roots
// holds the first half of the n-th roots of unity.
func fourier(xs, roots []complex128) {
	shift := bits.LeadingZeros(uint(len(xs))) + 1
	for i := range xs {
		if j := int(bits.Reverse(uint(i)) >> shift); i < j {
			xs[i], xs[j] = xs[j], xs[i]
		}
	}
	for half := 1; half < len(xs); half *= 2 {
		stride := len(roots) / half
		for block := range slices.Chunk(xs, 2*half) {
			for k := range half {
				even, odd := block[k], block[k+half]*roots[k*stride]
				block[k], block[k+half] = even+odd, even-odd
			}
		}
	}
}
