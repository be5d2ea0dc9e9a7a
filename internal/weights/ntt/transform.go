package ntt

import (
	"math/bits"

	"github.com/odds/odds/internal/parallel"
)

// A transform does cyclic convolutions of one length N in one field.
//
// It walks a binary tree of factors of x^N - 1. Node i stands for x^2m - w²,
// where w is twiddles[i], a root of unity, and its children 2i and 2i+1 for x^m - w and x^m + w.
// The remainders of lo + x^m·hi by those are lo ± w·hi. At the leaves they have
// a few terms, which are multiplied pair by pair. The way back up is
// (a, b) → (a + b, (a - b)/w), which doubles everything at each level.
//
// Numbers stay below 12p going down and below 4p going up, so most sums go
// unreduced, as in Harvey's "Faster arithmetic for number-theoretic transforms".
type transform struct {
	*field
	leaf     int          // N is this times a power of 2
	twiddles []multiplier // one for each two leaves
	scale    multiplier   // of the result, times 2^64, over the number of leaves
	minusOne multiplier
}

// Leaves of several sizes keep N within a quarter of any length. Smaller ones
// would spend more on starting loops than they save.
const minLeaf, maxLeaf = 4, 7

// cachedLeaves is the size of a block that is finished level by level, in the
// first cache. It is a power of 4, set by BenchmarkConvolve.
const cachedLeaves = 256

// Set by BenchmarkConvolve.
const (
	butterflyNanos = 1.1 // one step (lo, hi) → lo ± w·hi
	leafNanos      = 4.5 // a point of a leaf, besides a product for each of its terms
)

// convolveNanos estimates the time of a convolution of n points.
func convolveNanos(n uint64, leaf int) float64 {
	levels := float64(bits.TrailingZeros64(n / uint64(leaf)))
	return float64(n) * (3*levels*butterflyNanos/2 + leafNanos + productNanos*float64(leaf))
}

func newTransform(n, leaf int) *transform {
	return &transform{leaf: leaf, twiddles: make([]multiplier, max(1, n/leaf/2))}
}

// use sets t to convolve n points in f, and to multiply the result by scale.
func (t *transform) use(f *field, n int, scale uint64) {
	t.field = f
	overLeaves := f.p - (f.p-1)/uint64(n/t.leaf)
	t.scale = f.multiplier(f.mul(f.mul(scale, overLeaves), f.places[0]))
	t.twiddles[0], t.minusOne = f.multiplier(1), f.multiplier(f.p-1)
	for n, order := 1, 2; n < len(t.twiddles); n, order = 2*n, order+1 {
		root := f.multiplier(f.roots[order])
		for i, m := range t.twiddles[:n] {
			t.twiddles[n+i] = f.multiplier(below(root.times(m.w, f.p), f.p))
		}
	}
}

// undo returns -1/w for a node's w. It is the w of the node's mirror image
// among those whose numbers have as many bits.
func (t *transform) undo(node int) *multiplier {
	if node == 0 {
		return &t.minusOne
	}
	return &t.twiddles[node^(1<<(bits.Len(uint(node))-1)-1)]
}

// convolve replaces x by x·y modulo the node's polynomial. It destroys y, which
// is x itself for a square.
func (t *transform) convolve(x, y []uint64, node int) {
	n, square := len(x), &x[0] == &y[0]
	ways, down, up := 4, (*transform).down4, (*transform).up4
	if leaves := n / t.leaf; bits.TrailingZeros(uint(leaves))%2 == 1 {
		ways, down, up = 2, (*transform).down2, (*transform).up2
	} else if leaves <= cachedLeaves {
		t.convolveByLevels(x, y, node, square)
		return
	}
	down(t, x, n, node)
	if !square {
		down(t, y, n, node)
	}
	size := n / ways
	parallel.Ranges(ways, convolveNanos(uint64(n), t.leaf), func(lo, hi int) {
		for i := lo; i < hi; i++ {
			t.convolve(x[i*size:][:size], y[i*size:][:size], ways*node+i)
		}
	})
	up(t, x, n, node)
}

func (t *transform) convolveByLevels(x, y []uint64, node int, square bool) {
	size := len(x)
	for ; size > t.leaf; size, node = size/4, 4*node {
		t.down4(x, size, node)
		if !square {
			t.down4(y, size, node)
		}
	}
	t.multiplyLeaves(x, y, node)
	for size < len(x) {
		size, node = 4*size, node/4
		t.up4(x, size, node)
	}
}
