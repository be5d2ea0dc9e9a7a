package pmf

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/odds/odds/arith"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/weights"
)

// Collect returns the canonical distribution of vs weighted by ws: repeats
// merged, zeros dropped, the rest reduced. It panics under op with ErrEmpty if no
// weight is positive. It keeps neither argument, but consumes a ws that has a 0.
func Collect[T comparable](op fault.Op, vs []T, ws weights.Vec) Dist[T] {
	op.Check(CheckOutcomes(vs))
	if slices.Contains(ws.Words(), 0) {
		kept, positive := ws.Positive()
		vs, ws = Select(vs, kept), positive
	}
	slots := slotsFor(len(vs), make([]int32, Few))
	outcomes := make([]T, 0, min(len(vs), Few))
	if len(vs) <= scanLimit && !IsNumber[T]() { // as for the step of a model, which is built for every state
		outcomes, _ = scan(outcomes, vs, slots, 0, scanLimit)
	} else {
		outcomes = trimmed(number(new(numbering), outcomes, vs, slots))
	}
	return Dist[T]{outcomes, merged(op, ws, slots, len(outcomes), Evidence{})}
}

// Map returns the distribution of f(a) for a drawn from d.
func Map[A, B comparable](op fault.Op, d Dist[A], f func(A) B) Dist[B] {
	images := makeImages[B](op, d.body.len)
	for i, a := range Outcomes(d) {
		images[i] = f(a)
	}
	op.Check(CheckOutcomes(images))
	slots := slotsFor(len(images), make([]int32, Few))
	outcomes := trimmed(number(new(numbering), images[:0], images, slots))
	if len(outcomes) == len(images) {
		return Dist[B]{outcomes, d.body.ForOtherOutcomes()}
	}
	return Dist[B]{outcomes, merged(op, d.body.Weights(), slots, len(outcomes), d.body.evidence)}
}

// makeImages returns room for n results of a user's function, unless that would pass a limit that is set.
func makeImages[T comparable](op fault.Op, n int) []T {
	if n > Few {
		op.Check(weights.CheckKnown(float64(n), BytesEach([]T(nil)), 0))
	}
	return make([]T, n)
}

// slotsFor returns n slots, in buf if that is long enough.
func slotsFor(n int, buf []int32) []int32 {
	if n > len(buf) {
		return make([]int32, n)
	}
	return buf[:n]
}

// trimmed returns outcomes without much spare room, for a result to keep.
func trimmed[T comparable](outcomes []T) []T {
	if cap(outcomes) > 2*len(outcomes)+Few {
		return withRoom(outcomes, len(outcomes))
	}
	return outcomes
}

// merged returns the Body in which each of n outcomes has the sum of the positive
// weights whose slots name it.
func merged(op fault.Op, ws weights.Vec, slots []int32, n int, evidence Evidence) *Body {
	switch total, fits := wordSum(ws); {
	case n == 0:
		panic(op.New(fault.ErrEmpty, "no outcome has a positive weight"))
	case fits && n == len(slots):
		return reduceWords(ws.Words(), total, evidence)
	case fits && n <= Few:
		var sums [Few]big.Word
		for i, w := range ws.Words() {
			sums[slots[i]] += w
		}
		return reduceWords(sums[:n], total, evidence)
	}
	total := ws.Sum()
	op.Check(weights.CheckSize(float64(n), float64(total.BitLen())))
	sums := weights.Make(n, max(1, len(total)))
	for i, slot := range slots {
		sums.At(int(slot)).Add(ws.At(i))
	}
	sums = sums.Reduce()
	return BodyWith(sums, sums.Sum(), evidence)
}

// Integers returns weights of a built-in type, none negative. It uses buf if that has room.
func Integers[W arith.Integer](buf []big.Word, ws []W) weights.Vec {
	var all W
	for _, w := range ws {
		all |= w
	}
	width := weights.WidthFor(bits.Len64(uint64(all)))
	limbs := slices.Grow(buf[:0], len(ws)*width)
	for _, w := range ws {
		for limb := range width {
			limbs = append(limbs, big.Word(uint64(w)>>(limb*weights.WordBits)))
		}
	}
	return weights.VecOf(limbs, width)
}
