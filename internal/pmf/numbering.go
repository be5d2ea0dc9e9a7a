package pmf

import (
	"reflect"

	"github.com/odds/odds/internal/budget"
)

// scanLimit is the most outcomes that are searched without hashing. Set by
// BenchmarkNumber.
const scanLimit = 16

// A numbering finds outcomes in a list that its user holds. An outcome's position
// there is its slot. The zero numbering is ready, even for a list that is not empty.
//
// It is a hash table with linear probing. A Go map would hold each outcome a second
// time, hash it again on growing, and be compiled for each type of outcome.
type numbering struct {
	expected int // a guess at how long the list will be
	distinct int // a bound on its length, if no outcome will ever repeat
	ceiling  int // a length past which it is likely to be refused; 0 for none

	entries      []entry // in the order of their hashes, but for collisions
	hashed, room int     // how many outcomes the entries have, and may have
	ahead        *lookahead

	// How the last call of number went.
	outOfStep bool
	nextFirst int // the slot after that of its first outcome
}

type entry struct {
	hash uint32
	next int32 // the slot plus 1, or 0 in a free entry
}

// number sets slots to those of vs, which have passed [CheckOutcome]. It returns
// known with the new ones appended. known may be vs[:0].
//
// Lists mostly come in one order, and each begins just after the last began. So
// while they keep in step, it tries the slot after the last one before it searches.
func number[T comparable](x *numbering, known, vs []T, slots []int32) []T {
	if x.distinct > 0 {
		countFrom(len(known), slots)
		return append(withRoom(known, x.distinct), vs...)
	}
	inStep, next, byValue := !x.outOfStep, x.nextFirst, IsNumber[T]()
	before, aheadFrom, aheadTo := len(known), 0, 0
	for i := 0; i < len(vs); i++ {
		for ; inStep && i < len(vs) && next < len(known) && known[next] == vs[i]; i++ {
			slots[i] = int32(next)
			next++
		}
		if i == len(vs) {
			break
		}
		v, slot := vs[i], len(known)-1
		if len(known) <= scanLimit && !byValue {
			for slot >= 0 && known[slot] != v {
				slot--
			}
		} else {
			if x.hashed < len(known) || x.hashed == x.room {
				catchUp(x, known, x.likely(len(known), before, i, len(vs)))
			}
			if x.isCold() && i >= aheadTo && (!inStep || next >= len(known)) {
				aheadFrom, aheadTo = i, i+lookAhead(x, vs[i:])
			}
			var hash uint32
			if i < aheadTo {
				hash = x.ahead.hashes[i-aheadFrom]
			} else {
				hash = Hash(v)
			}
			var free *entry
			if slot, free = probe(x, known, v, hash); slot < 0 {
				x.hashed++
				*free = entry{hash, int32(x.hashed)}
			}
		}
		if slot < 0 {
			if slot = len(known); slot == cap(known) {
				known = withRoom(known, x.roomFor(slot, x.likely(slot, before, i, len(vs)), reflect.TypeFor[T]()))
			}
			known = known[:slot+1]
			known[slot] = v
		}
		slots[i], inStep, next = int32(slot), slot == next || i == 0 && inStep, slot+1
	}
	if len(vs) > 0 {
		x.outOfStep, x.nextFirst = !inStep, int(slots[0])+1
	}
	return known
}

func countFrom(first int, slots []int32) {
	for i := range slots {
		slots[i] = int32(first + i)
	}
}

// withRoom returns list, in new memory unless it has room for just n.
//
//go:noinline
func withRoom[T comparable](list []T, n int) []T {
	if n == cap(list) {
		return list
	}
	roomy := make([]T, n)
	return roomy[:copy(roomy, list)]
}

// find returns the slot of v, or -1. It hashes only if x has all of known.
func find[T comparable](x *numbering, known []T, v T) (slot int) {
	if x != nil && x.entries != nil && x.hashed == len(known) {
		slot, _ = probe(x, known, v, Hash(v))
		return slot
	}
	byValue := IsNumber[T]()
	for slot = range known {
		if known[slot] == v || byValue && Same(known[slot], v) {
			return slot
		}
	}
	return -1
}

// probe returns the slot of v, or else -1 and the free entry where it belongs.
func probe[T comparable](x *numbering, known []T, v T, hash uint32) (slot int, free *entry) {
	for at := x.home(hash); ; at = x.after(at) {
		e := &x.entries[at]
		if e.next == 0 {
			return -1, e
		}
		if e.hash == hash && (known[e.next-1] == v || Same(known[e.next-1], v)) {
			return int(e.next - 1), nil
		}
	}
}

// catchUp enters all of known in x, and leaves room for more.
func catchUp[T comparable](x *numbering, known []T, likely int) {
	x.reserve(len(known), likely)
	for x.hashed < len(known) {
		x.enter(lookAhead(x, known[x.hashed:]))
	}
}

func (x *numbering) home(hash uint32) int { return int(uint64(hash) * uint64(len(x.entries)) >> 32) }

func (x *numbering) after(at int) int {
	if at++; at == len(x.entries) {
		return 0
	}
	return at
}

func (x *numbering) insert(e entry) {
	at := x.home(e.hash)
	for x.entries[at].next != 0 {
		at = x.after(at)
	}
	x.entries[at] = e
}

// enter gives the next slots to the first n hashes that were taken ahead.
func (x *numbering) enter(n int) {
	for _, hash := range x.ahead.hashes[:n] {
		x.hashed++
		x.insert(entry{hash, int32(x.hashed)})
	}
}

// reserve makes room for more than n outcomes.
func (x *numbering) reserve(n, likely int) {
	if n < x.room {
		return
	}
	old := x.entries
	x.room = x.roomFor(n, likely, reflect.TypeFor[[2]entry]())
	size := x.room + x.room*3/5
	if 3*x.room < coldEntries { // then it is cheap to leave emptier, so that most probes end at once
		size = 3 * x.room
	}
	x.entries = make([]entry, size)
	for _, e := range old {
		if e.next != 0 {
			x.insert(e)
		}
	}
}

// likely guesses how long a list of n will be. It was before outcomes long when the
// present call of number began, which has done that many of all its outcomes.
func (x *numbering) likely(n, before, done, all int) int {
	return max(x.expected, n+int(float64(n+1-before)/float64(done+1)*float64(all-done)))
}

// trusted caps a guess at how long a list of n will be, since it may be far too high.
func trusted(n, likely int) int {
	const mostGrowth = 8
	return int(min(int64(likely), mostGrowth*int64(n)))
}

// roomFor returns the new capacity of a full list of n things, given its likely length.
func (x *numbering) roomFor(n, likely int, thing reflect.Type) int {
	const least, cheapBytes = 4, 1 << 17
	size := max(1, int(thing.Size()))
	return budget.Capacity(n, max(least, min(likely, cheapBytes/size), trusted(n, likely)), x.ceiling, size)
}
