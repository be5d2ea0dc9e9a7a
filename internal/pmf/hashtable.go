package pmf

import (
	"reflect"

	"github.com/odds/odds/internal/budget"
)

// A numbering finds outcomes in a list that its user holds. An outcome's position
// there is its slot. The zero numbering is ready, even for a list that is not empty.
//
// It is a hash table with linear probing. A Go map would hold each outcome a second
// time, hash it again on growing, and be compiled for each type of outcome.
type numbering struct {
	// What is known of the final length of the list. Each may be 0.
	expected int // a guess
	ceiling  int // past this, it is likely to be refused
	distinct int // a bound, if no outcome will ever repeat

	entries      []entry // in the order of their hashes, but for collisions
	hashed, room int     // how many outcomes the entries have, and may have
	spare        []entry // if not nil, the first entries, which can then be on the stack
	prefetched   int32   // so that the compiler keeps the reads

	// How the last call of number went.
	outOfStep bool
	nextFirst int // the slot after that of its first outcome
}

type entry struct {
	hash uint32
	next int32 // the slot plus 1, or 0 in a free entry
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

// enter gives the next slots to the outcomes with these hashes.
//
//go:noinline
func (x *numbering) enter(hashes []uint32) {
	for _, hash := range hashes {
		x.hashed++
		x.insert(entry{hash, int32(x.hashed)})
	}
}

// A table of coldEntries is past the processor's nearer caches, where a search spends
// most of its time waiting for memory. Reading the entries of a batch of outcomes
// with no branch between them lets those waits overlap.
const coldEntries, batch = 1 << 17, 64

func (x *numbering) isCold() bool { return len(x.entries) >= coldEntries }

//go:noinline
func (x *numbering) prefetch(hashes []uint32) {
	var read int32
	for i := 0; x.isCold() && i < len(hashes); i++ {
		read += x.entries[x.home(hashes[i])].next
	}
	x.prefetched = read
}

// noteSlots learns from the slots so far of one list whether lists come in step. It
// returns the slot that would keep this one so.
func (x *numbering) noteSlots(slots []int32) (next int) {
	n := len(slots)
	if n == 0 {
		return x.nextFirst
	}
	x.outOfStep, x.nextFirst = n > 1 && slots[n-1] != slots[n-2]+1, int(slots[0])+1
	return int(slots[n-1]) + 1
}

// reserve makes room for more than n outcomes. The rest is as for [numbering.roomFor].
func (x *numbering) reserve(n, fresh, done, all int) {
	if n < x.room {
		return
	}
	if x.entries == nil && x.spare != nil {
		x.entries = x.spare[:]
		x.room = len(x.entries) / 2
		return
	}
	old := x.entries
	x.room = x.roomFor(n, fresh, done, all, reflect.TypeFor[[2]entry]())
	size := x.room + x.room*3/5
	if 3*x.room < coldEntries { // then it is cheap to leave emptier, so that most searches end at once
		size = 3 * x.room
	}
	x.entries = make([]entry, size)
	for _, e := range old {
		if e.next != 0 {
			x.insert(e)
		}
	}
}

// roomFor returns the new capacity of a full list of n things. The present call of
// number has done that many of all its outcomes, and that many of those were fresh.
func (x *numbering) roomFor(n, fresh, done, all int, thing reflect.Type) int {
	const least, cheapBytes, enoughToJudge = 4, 1 << 17, 1 << 10
	size := max(1, int(thing.Size()))
	inCall := n + int(int64(fresh+1)*int64(all-done)/int64(done+1))
	likely := max(x.expected, inCall)
	if int64(likely)*int64(size) > cheapBytes {
		likely = max(cheapBytes/size, trusted(n, likely))
	}
	if fresh == done && done >= enoughToJudge { // then the rest are likely to be distinct too
		likely = max(likely, inCall)
	}
	return budget.Capacity(n, max(least, likely), x.ceiling, size)
}

// trusted caps a guess at how long a list of n will be, since it may be far too high.
func trusted(n, likely int) int {
	const mostGrowth = 8
	return int(min(int64(likely), mostGrowth*int64(n)))
}
