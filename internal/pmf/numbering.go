package pmf

import "reflect"

// scanLimit is the most outcomes that are searched without hashing. Set by
// BenchmarkNumber.
const scanLimit = 16

// number sets slots to the positions of vs in known, and returns that with the new ones
// appended. vs have passed [CheckOutcome], and known may be vs[:0].
//
// The loops over outcomes are in small functions of their own, which give up when they
// run out of room. That keeps their variables in registers.
func number[T comparable](x *numbering, known, vs []T, slots []int32) []T {
	if x.distinct > 0 {
		countFrom(len(known), slots)
		return append(withRoom(known, x.distinct), vs...)
	}
	before, limit := len(known), scanLimit
	if len(vs) > Few { // so many searches repay a hash table sooner
		limit /= 2
	}
	mayScan := x.entries == nil && len(known) <= limit && !IsNumber[T]()
	for done, next := 0, x.nextFirst; done < len(vs); {
		if mayScan {
			known, done = scan(known, vs, slots, done, limit)
			mayScan = len(known) < limit
		} else {
			// Lists mostly come in one order, and each begins just after the last began.
			// While one is in step, with consecutive slots, nothing need be hashed.
			for ; !x.outOfStep && done < len(vs) && next < len(known) && known[next] == vs[done]; done++ {
				slots[done] = int32(next)
				next++
			}
			if done < len(vs) && (x.hashed < len(known) || x.hashed == x.room) {
				x.reserve(len(known), len(known)-before, done, len(vs))
				enter(x, known)
			}
			var hashes []uint32
			if x.isCold() {
				hashes = lookAhead(x, vs[done:], new([batch]uint32))
			}
			known, done = search(x, known, vs, slots, done, hashes)
			next = x.noteSlots(slots[:done])
		}
		if done < len(vs) && slots[done] == noRoom && len(known) == cap(known) {
			known = withRoom(known, x.roomFor(len(known), len(known)-before, done, len(vs), reflect.TypeFor[T]()))
		}
	}
	return known
}

// noRoom is the slot of a new outcome that there was no room for.
const noRoom = -1

// scan numbers vs from position i on, by comparing each with all that are known. It
// stops at a new one that there is no room for within limit, and returns how far it came.
func scan[T comparable](known, vs []T, slots []int32, i, limit int) ([]T, int) {
	for slot := -1; i < len(vs); i++ {
		v := &vs[i]
		if slot++; slot >= len(known) || known[slot] != *v {
			for slot = len(known) - 1; slot >= 0 && known[slot] != *v; slot-- {
			}
		}
		if slot < 0 {
			if slot = len(known); slot >= min(cap(known), limit) {
				slots[i] = noRoom
				break
			}
			known = known[:slot+1]
			known[slot] = *v
		}
		slots[i] = int32(slot)
	}
	return known, i
}

// search is [scan] through the hash table, which has all of known. hashes are those of
// the next few of vs, and it stops after those. If they are nil, it stops once a long
// list seems to be in step.
func search[T comparable](x *numbering, known, vs []T, slots []int32, i int, hashes []uint32) ([]T, int) {
	const worthFollowing = 2 // outcomes that are left
	if hashes != nil {
		vs = vs[:i+len(hashes)]
	}
	for first := i; i < len(vs); i++ {
		var hash uint32
		if hashes != nil {
			hash = hashes[i-first]
		} else {
			hash = Hash(vs[i])
		}
		at := x.home(hash)
		e := x.entries[at]
		for e.next != 0 && (e.hash != hash || known[e.next-1] != vs[i] && !Same(known[e.next-1], vs[i])) {
			at = x.after(at)
			e = x.entries[at]
		}
		if slots[i] = e.next - 1; slots[i] == noRoom {
			slot := len(known)
			if slot == cap(known) || slot == x.room {
				break
			}
			known, x.hashed, x.entries[at], slots[i] = known[:slot+1], slot+1, entry{hash, int32(slot + 1)}, int32(slot)
			known[slot] = vs[i]
		} else if hashes == nil && i+worthFollowing < len(vs) && (i == 0 && !x.outOfStep || i > 0 && slots[i] == slots[i-1]+1) {
			return known, i + 1
		}
	}
	return known, i
}

// find returns the position of v in known, or -1. It writes nothing. x may be nil.
func find[T comparable](x *numbering, known []T, v T) int {
	if x != nil && x.entries != nil && x.hashed == len(known) {
		var slot [1]int32
		search(x, known[:len(known):len(known)], []T{v}, slot[:], 0, nil)
		return int(slot[0])
	}
	byValue := IsNumber[T]()
	for slot := range known {
		if known[slot] == v || byValue && Same(known[slot], v) {
			return slot
		}
	}
	return -1
}

// enter puts in the hash table those of known that it lacks.
func enter[T comparable](x *numbering, known []T) {
	for hashes := new([batch]uint32); x.hashed < len(known); {
		x.enter(lookAhead(x, known[x.hashed:], hashes))
	}
}

// lookAhead returns the hashes of the first batch of vs, in buf.
//
//go:noinline
func lookAhead[T comparable](x *numbering, vs []T, buf *[batch]uint32) []uint32 {
	hashes := buf[:min(len(vs), batch)]
	for i := range hashes {
		hashes[i] = Hash(vs[i])
	}
	x.prefetch(hashes)
	return hashes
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

//go:noinline
func countFrom(first int, slots []int32) {
	for i := range slots {
		slots[i] = int32(first + i)
	}
}
