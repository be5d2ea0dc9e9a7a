package pmf

import (
	"math/big"
	"math/bits"
	"reflect"
	"slices"

	"github.com/odds/odds/arith"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/weights"
)

// Collect returns the canonical distribution of vs weighted by ws: repeats
// merged, zeros dropped, the rest reduced. It is ErrEmpty if no weight is
// positive. It keeps neither argument.
func Collect[T comparable](vs []T, ws weights.Vec) (Dist[T], error) {
	if err := CheckOutcomes(vs); err != nil {
		return Dist[T]{}, err
	}
	if kept, positions := withoutZeros(ws); positions != nil {
		vs, ws = Select(vs, positions), kept
	}
	slots := slotsFor(len(vs), make([]int32, Few))
	outcomes := make([]T, 0, min(len(vs), Few))
	if len(vs) <= scanLimit && !IsNumber[T]() { // as for the step of a model, which is built for every state
		outcomes, _ = scan(outcomes, vs, slots, 0, scanLimit)
	} else {
		outcomes = trimmed(number(new(numbering), outcomes, vs, slots))
	}
	b, err := merged(ws, slots, len(outcomes), Evidence{})
	if err != nil {
		outcomes = nil
	}
	return Dist[T]{outcomes, b}, err
}

// Map returns the distribution of f(a) for a drawn from d.
func Map[A, B comparable](d Dist[A], f func(A) B) (Dist[B], error) {
	const tooFewToSpare, mostBytes = 8, 32
	if n := d.body.len; tooFewToSpare < n && n <= Few && reflect.TypeFor[B]().Size() <= mostBytes {
		// With the images on the stack, only the distinct ones are allocated.
		outcomes, b, err := mapInto(make([]B, Few)[:n], d, f)
		return Dist[B]{append([]B(nil), outcomes...), b}, err
	}
	images, err := makeImages[B](d.body.len)
	if err != nil {
		return Dist[B]{}, err
	}
	outcomes, b, err := mapInto(images, d, f)
	return Dist[B]{outcomes, b}, err
}

func mapInto[A, B comparable](images []B, d Dist[A], f func(A) B) ([]B, *Body, error) {
	for i, a := range Outcomes(d) {
		images[i] = f(a)
	}
	if err := CheckOutcomes(images); err != nil {
		return nil, nil, err
	}
	slots := slotsFor(len(images), make([]int32, Few))
	outcomes := trimmed(number(new(numbering), images[:0], images, slots))
	b, err := d.body.mapped(slots, len(outcomes))
	return outcomes, b, err
}

// makeImages returns room for n results of a user's function, unless that would pass a limit that is set.
func makeImages[T comparable](n int) ([]T, error) {
	if n > Few {
		if err := weights.CheckKnown(float64(n), BytesEach([]T(nil)), 0); err != nil {
			return nil, err
		}
	}
	return make([]T, n), nil
}

// mapped returns the Body of n outcomes, when weight i of b goes to slots[i].
func (b *Body) mapped(slots []int32, n int) (*Body, error) {
	if n == b.len {
		return b.ForOtherOutcomes(), nil
	}
	return merged(b.Weights(), slots, n, b.evidence)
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

// withoutZeros returns the weights that are not 0 and their positions, unless that is all.
func withoutZeros(ws weights.Vec) (kept weights.Vec, positions []int) {
	if !slices.Contains(ws.Words(), 0) {
		return kept, nil
	}
	positions = slices.DeleteFunc(Consecutive(0, ws.Len()), func(i int) bool { return ws.At(i).IsZero() })
	if len(positions) == ws.Len() {
		return kept, nil
	}
	return ws.Select(positions), positions
}

// merged returns the Body in which each of n outcomes has the sum of the positive
// weights whose slots name it.
func merged(ws weights.Vec, slots []int32, n int, evidence Evidence) (*Body, error) {
	switch total, fits := wordSum(ws); {
	case n == 0:
		return nil, fault.New(fault.ErrEmpty, "no outcome has a positive weight")
	case fits && n == len(slots):
		return reduceWords(ws.Words(), total, evidence), nil
	case fits && n <= Few:
		var sums [Few]big.Word
		for i, w := range ws.Words() {
			sums[slots[i]] += w
		}
		return reduceWords(sums[:n], total, evidence), nil
	}
	total := ws.Sum()
	if err := weights.CheckSize(float64(n), float64(total.BitLen())); err != nil {
		return nil, err
	}
	sums := weights.Make(n, max(1, len(total)))
	for i, slot := range slots {
		sums.At(int(slot)).Add(ws.At(i))
	}
	sums = sums.Reduce()
	return BodyWith(sums, sums.Sum(), evidence), nil
}

// BigIntegers returns a copy of big weights, none negative.
func BigIntegers(ws []*big.Int) (weights.Vec, error) {
	longest := 0
	for _, w := range ws {
		longest = max(longest, w.BitLen())
	}
	if err := weights.CheckSize(float64(len(ws)), float64(longest)); err != nil {
		return weights.Vec{}, err
	}
	return weights.FromInts(ws), nil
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
