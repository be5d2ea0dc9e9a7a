package pmf

import "slices"

// An Index numbers outcomes in order of first appearance. The outcomes that it
// is given have passed [CheckOutcome]. The zero Index is empty.
type Index[T comparable] struct {
	Outcomes []T
	Expected int // a guess at how many there will be
	slots    numbering
}

// Find returns v's number, or -1 if it has none.
func (x *Index[T]) Find(v T) int { return find(&x.slots, x.Outcomes, v) }

// Slot returns v's number, which is the next one if v is new.
func (x *Index[T]) Slot(v T) int {
	var slot [1]int32
	x.slots.expected = x.Expected
	x.Outcomes = number(&x.slots, x.Outcomes, []T{v}, slot[:])
	return int(slot[0])
}

// AppendSlots appends the number of each of vs to slots.
func (x *Index[T]) AppendSlots(slots []int32, vs []T) []int32 {
	slots, x.slots.expected = slices.Grow(slots, len(vs)), x.Expected
	x.Outcomes = number(&x.slots, x.Outcomes, vs, slots[len(slots):][:len(vs)])
	return slots[:len(slots)+len(vs)]
}

// A Counter is an [Index] that also counts how often it was given each outcome.
type Counter[T comparable, N int | uint64] struct {
	Index[T]
	Counts []N
}

// Count counts v once more.
func (c *Counter[T, N]) Count(v T) {
	slot := c.Slot(v)
	if slot == len(c.Counts) {
		c.Counts = append(c.Counts, 0)
	}
	c.Counts[slot]++
}
