package pmf

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/odds/odds/arith"
	"github.com/odds/odds/internal/weights"
)

// Collect returns the canonical distribution of vs weighted by ws: repeats
// merged, zeros dropped, the rest reduced. It is impossible if no weight is
// positive. It keeps neither argument.
func Collect[T comparable](vs []T, ws weights.Vec) (Dist[T], error) {
	if err := CheckOutcomes(vs); err != nil {
		return Dist[T]{}, err
	}
	if d, ok := collectFew(vs, ws); ok {
		return d, nil
	}
	outcomes, slots := number(nil, vs, ws)
	return merge(outcomes, slots, ws)
}

// number appends to room each of vs that is new and has weight, and returns the
// place there of each of vs. room may be vs[:0].
func number[T comparable](room, vs []T, ws weights.Vec) (outcomes []T, slots []int32) {
	index := Index[T]{Outcomes: room, Expected: min(len(vs), maxGuess)}
	slots = make([]int32, len(vs))
	for i, v := range vs {
		if i == maxGuess && len(index.Outcomes) == i { // the rest are likely to be distinct too
			index.Reserve(min(len(vs), weights.MaxOutcomes))
		}
		if i%warmBatch == 0 {
			index.warm(vs[i:])
		}
		if !ws.At(i).IsZero() {
			slots[i] = int32(index.Slot(v))
		}
	}
	return index.Take(), slots
}

// merge gives each outcome the sum of the weights whose slots name it.
func merge[T comparable](outcomes []T, slots []int32, ws weights.Vec) (Dist[T], error) {
	if len(outcomes) == 0 {
		return Impossible[T](), nil
	}
	total := ws.Sum()
	if err := weights.CheckSize(float64(len(outcomes)), float64(total.BitLen())); err != nil {
		return Dist[T]{}, err
	}
	sums := weights.Make(len(outcomes), len(total))
	for i, slot := range slots {
		sums.At(int(slot)).Add(ws.At(i))
	}
	return New(outcomes, sums.Reduce()), nil
}

// CollectInts is [Collect] for big weights, none negative.
func CollectInts[T comparable](vs []T, ws []*big.Int) (Dist[T], error) {
	longest := 0
	for _, w := range ws {
		longest = max(longest, w.BitLen())
	}
	if err := weights.CheckSize(float64(len(ws)), float64(longest)); err != nil {
		return Dist[T]{}, err
	}
	return Collect(vs, weights.FromInts(ws))
}

// CollectIntegers is [Collect] for weights of a built-in type, none negative.
func CollectIntegers[T comparable, W arith.Integer](vs []T, ws []W) (Dist[T], error) {
	var all W
	for _, w := range ws {
		all |= w
	}
	width := weights.WidthFor(bits.Len64(uint64(all)))
	limbs := slices.Grow(make([]big.Word, 0, Few), len(ws)*width)
	for _, w := range ws {
		for limb := range width {
			limbs = append(limbs, big.Word(uint64(w)>>(limb*weights.WordBits)))
		}
	}
	return Collect(vs, weights.VecOf(limbs, width))
}

// maxGuess caps the room that is set aside for outcomes which may yet merge.
const maxGuess = 1 << 10

// The step of a model builds a small distribution for every state.
const (
	// Few is the most outcomes that are collected with no working space.
	Few = scanLimit

	// tiny is the most that take a single allocation.
	tiny = 4
)

// withWordTotal returns a distribution whose table is still to be filled in.
func withWordTotal[T comparable](total big.Word) Dist[T] {
	all := &struct {
		body[T]
		sum [1]big.Word
	}{sum: [1]big.Word{total}}
	all.total = all.sum[:]
	return Dist[T]{b: &all.body}
}

// roomFor returns a body, and room for n outcomes and for n+1 words.
func roomFor[T comparable](n int) (*body[T], []T, []big.Word) {
	if n > tiny {
		return new(body[T]), make([]T, n), make([]big.Word, n+1)
	}
	all := new(struct {
		body[T]
		vs [tiny]T
		ws [tiny + 1]big.Word
	})
	return &all.body, all.vs[:], all.ws[:]
}

func collectFew[T comparable](vs []T, ws weights.Vec) (Dist[T], bool) {
	if len(vs) > Few || ws.Width != 1 {
		return Dist[T]{}, false
	}
	b, outcomes, words := roomFor[T](len(vs))
	n, total := 0, uint(0)
	for i, w := range ws.Words() {
		var carry uint
		total, carry = bits.Add(total, uint(w), 0)
		if carry != 0 {
			return Dist[T]{}, false
		}
		if w == 0 {
			continue
		}
		slot := 0
		for slot < n && outcomes[slot] != vs[i] {
			slot++
		}
		if slot == n {
			outcomes[n] = vs[i]
			n++
		}
		words[slot] += w
	}
	if n == 0 {
		return Dist[T]{}, false
	}
	words[n] = big.Word(total)
	gcd := uint64(words[0])
	for i := 1; i < n && gcd > 1; i++ {
		gcd = weights.GCD64(gcd, uint64(words[i]))
	}
	for i := 0; i <= n && gcd > 1; i++ {
		words[i] /= big.Word(gcd)
	}
	b.outcomes, b.weights, b.total = outcomes[:n:n], weights.VecOf(words[:n:n], 1), words[n:n+1:n+1]
	return Dist[T]{b: b}, true
}
