package pmf

import (
	"hash/maphash"
	"math/bits"
	"reflect"
	"slices"

	"github.com/odds/odds/internal/weights"
)

// scanLimit is the most outcomes that are searched without hashing. Set by
// BenchmarkIndex.
const scanLimit = 16

// An Index numbers outcomes in order of first appearance. The outcomes that it
// is given have passed [CheckOutcome]. The zero Index is empty.
//
// It is an open hash table of numbers. A map would hold each outcome a second
// time, and be several times as large.
type Index[T comparable] struct {
	Outcomes []T
	Expected int // a guess at how many there will be

	// The length is a power of 2, and at least half are 0. The bits below the
	// length hold a number plus 1, and the rest are those of its outcome's hash.
	entries []uint32
	warmed  uint32 // so that the compiler keeps the reads of warm

	// How the last call of AppendSlots went.
	inStep    bool
	lastFirst int
}

var seed = maphash.MakeSeed()

// indexOf returns the index of distinct outcomes, which it keeps.
func indexOf[T comparable](outcomes []T) *Index[T] {
	x := &Index[T]{Outcomes: outcomes}
	x.rehash(len(outcomes))
	return x
}

// Find returns v's number, or -1 if it has none.
func (x *Index[T]) Find(v T) int {
	if x.entries == nil {
		return slices.Index(x.Outcomes, v)
	}
	slot, _, _ := x.probe(v)
	return slot
}

// probe returns v's number, or else -1, the free entry for it, and its hash bits.
func (x *Index[T]) probe(v T) (slot int, free *uint32, tag uint32) {
	hash, mask := maphash.Comparable(seed, v), uint32(len(x.entries)-1)
	tag = uint32(hash>>32) &^ mask
	for i := uint32(hash); ; i++ {
		entry := &x.entries[i&mask]
		if *entry == 0 {
			return -1, entry, tag
		}
		if number := *entry ^ tag; number <= mask && x.Outcomes[number-1] == v {
			return int(number - 1), nil, 0
		}
	}
}

// Slot returns v's number, which is the next one if v is new.
func (x *Index[T]) Slot(v T) int {
	next := len(x.Outcomes)
	if x.entries == nil {
		if i := slices.Index(x.Outcomes, v); i >= 0 {
			return i
		}
		if next < scanLimit {
			x.Outcomes = append(x.Outcomes, v)
			return next
		}
		x.Reserve(max(x.Expected, 2*next))
	}
	slot, free, tag := x.probe(v)
	if slot >= 0 {
		return slot
	}
	if 2*next >= len(x.entries) {
		x.grow()
		_, free, tag = x.probe(v)
	}
	*free, x.Outcomes = tag|uint32(next+1), append(x.Outcomes, v)
	return next
}

// grow doubles the room. Large outcomes are left to append, which adds less at a time.
func (x *Index[T]) grow() {
	room := 2 * len(x.Outcomes)
	if float64(room)*float64(reflect.TypeFor[T]().Size()) <= weights.MostDoubledBytes {
		x.Reserve(room)
	} else {
		x.rehash(room)
	}
}

// Reserve makes room for n outcomes in all.
func (x *Index[T]) Reserve(n int) {
	if n > cap(x.Outcomes) {
		x.Outcomes = append(make([]T, 0, n), x.Outcomes...)
	}
	if 2*n > len(x.entries) {
		x.rehash(n)
	}
}

// expectLookups leaves the table emptier if its outcomes are each to be found many
// times, so that most probes end at once.
func (x *Index[T]) expectLookups(lookups int) {
	const often, spareRoom = 16, 4
	room := spareRoom * len(x.Outcomes)
	if x.entries != nil && lookups > often*len(x.Outcomes) && 2*room > len(x.entries) {
		x.rehash(room)
	}
}

func (x *Index[T]) rehash(room int) {
	x.entries = make([]uint32, 2<<bits.Len(uint(max(room, len(x.Outcomes))-1)))
	for i, v := range x.Outcomes {
		if i%warmBatch == 0 {
			x.warm(x.Outcomes[i:])
		}
		_, free, tag := x.probe(v)
		*free = tag | uint32(i+1)
	}
}

// A table of coldEntries is past the processor's caches, where a probe spends
// nearly all its time waiting for memory.
const coldEntries, warmBatch = 1 << 18, 64

func (x *Index[T]) isCold() bool { return len(x.entries) >= coldEntries }

// warm reads the entries for a batch of vs. With no branch between them, the waits overlap.
func (x *Index[T]) warm(vs []T) {
	if !x.isCold() {
		return
	}
	var places [warmBatch]uint32
	vs = vs[:min(len(vs), warmBatch)]
	for i, v := range vs {
		places[i] = uint32(maphash.Comparable(seed, v)) & uint32(len(x.entries)-1)
	}
	for _, place := range places[:len(vs)] {
		x.warmed += x.entries[place]
	}
}

// AppendSlots appends the number of each of vs to slots.
//
// Supports mostly come in one order, and each begins just after the last began. So
// while they do, it tries the slot after the last one before it hashes.
func (x *Index[T]) AppendSlots(slots []int32, vs []T) []int32 {
	slots = slices.Grow(slots, len(vs))
	added := slots[len(slots):][:len(vs)]
	inStep, next := x.inStep, x.lastFirst+1
	for i, warmTo := 0, 0; i < len(vs); i++ {
		for known := x.Outcomes; inStep && i < len(vs) && next < len(known) && known[next] == vs[i]; i++ {
			added[i] = int32(next)
			next++
		}
		if x.isCold() && i >= warmTo && (!inStep || next >= len(x.Outcomes)) {
			x.warm(vs[i:])
			warmTo = i + warmBatch
		}
		if i < len(vs) {
			slot := x.Slot(vs[i])
			added[i], inStep, next = int32(slot), slot == next || i == 0 && inStep, slot+1
		}
	}
	if len(vs) > 0 {
		x.inStep, x.lastFirst = inStep, int(added[0])
	}
	return slots[:len(slots)+len(vs)]
}

// Take returns the outcomes without much spare room, for a result to keep.
func (x *Index[T]) Take() []T {
	if cap(x.Outcomes) > 2*len(x.Outcomes)+scanLimit {
		return slices.Clone(x.Outcomes)
	}
	return x.Outcomes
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
