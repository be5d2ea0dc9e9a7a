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
	before, done := len(known), 0
	for len(known) <= scanLimit && x.entries == nil && !IsNumber[T]() {
		if known, done = scan(known, vs, slots, done); done == len(vs) {
			return known
		}
		if len(known) == scanLimit {
			break
		}
		known = withRoom(known, x.roomFor(len(known), len(known)-before, done, len(vs), reflect.TypeFor[T]()))
	}
	for next := x.nextFirst; done < len(vs); next = int(slots[done-1]) + 1 {
		// Lists mostly come in one order, and each begins just after the last began.
		// While they keep in step, nothing need be hashed.
		for ; !x.outOfStep && done < len(vs) && next < len(known) && known[next] == vs[done]; done++ {
			slots[done] = int32(next)
			next++
		}
		for from := done; done == from && done < len(vs); {
			if x.hashed < len(known) || x.hashed == x.room {
				x.reserve(len(known), len(known)-before, done, len(vs))
				enter(x, known)
			}
			if x.isCold() {
				var hashes [batch]uint32
				known, done = search(x, known, vs[:done+lookAhead(x, vs[done:], &hashes)], slots, done, hashes[:])
			} else {
				known, done = search(x, known, vs, slots, done, nil)
			}
			if done == from && len(known) == cap(known) {
				known = withRoom(known, x.roomFor(len(known), len(known)-before, done, len(vs), reflect.TypeFor[T]()))
			}
		}
		x.outOfStep = done > 1 && slots[done-1] != slots[done-2]+1
	}
	if len(vs) > 0 {
		x.nextFirst = int(slots[0]) + 1
	}
	return known
}

// scan numbers vs from position i on, by comparing each with all that are known. It
// stops at a new one that there is no room for, and returns how far it came.
func scan[T comparable](known, vs []T, slots []int32, i int) ([]T, int) {
	for slot := -1; i < len(vs); i++ {
		v := &vs[i]
		if slot++; slot >= len(known) || known[slot] != *v {
			for slot = len(known) - 1; slot >= 0 && known[slot] != *v; slot-- {
			}
		}
		if slot < 0 {
			if slot = len(known); slot >= min(cap(known), scanLimit) {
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
// vs[i:], or nil. Without them, it also stops once a long list seems to be in step.
func search[T comparable](x *numbering, known, vs []T, slots []int32, i int, hashes []uint32) ([]T, int) {
	const worthFollowing = 2 // outcomes that are left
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
		if slots[i] = e.next - 1; e.next == 0 {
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
	slot, known := [1]int32{-1}, known[:len(known):len(known)]
	if x == nil || x.entries == nil || x.hashed < len(known) {
		if !IsNumber[T]() {
			scan(known, []T{v}, slot[:], 0)
			return int(slot[0])
		}
		x = new(numbering)
		x.reserve(len(known), 0, 0, 0)
		enter(x, known)
	}
	search(x, known, []T{v}, slot[:], 0, nil)
	return int(slot[0])
}

// enter puts in the hash table those of known that it lacks.
func enter[T comparable](x *numbering, known []T) {
	for hashes := new([batch]uint32); x.hashed < len(known); {
		x.enter(hashes[:lookAhead(x, known[x.hashed:], hashes)])
	}
}

// lookAhead hashes the first batch of vs, and returns how many that is.
//
//go:noinline
func lookAhead[T comparable](x *numbering, vs []T, hashes *[batch]uint32) int {
	n := min(len(vs), batch)
	for i := range n {
		hashes[i] = Hash(vs[i])
	}
	x.prefetch(hashes[:n])
	return n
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

func countFrom(first int, slots []int32) {
	for i := range slots {
		slots[i] = int32(first + i)
	}
}
