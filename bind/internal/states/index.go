package states

import "github.com/odds/odds/internal/pmf"

// An Index numbers states in order of first appearance. They must pass [pmf.CheckOutcome],
// so none holds a NaN or a value that cannot be hashed. The zero Index is empty.
//
// A Go map would hold a second copy of each state, and hash it again whenever it
// grew. Here a slot holds only a hash and a number.
//
// pmf.Index does the same job for the outcomes of a distribution, which must end up
// in one slice. That slice is copied as it grows, and the old copies stay until they are
// collected. This one keeps its states in pages, which decides whether a model of
// millions of large states fits the memory budget, and so has an answer.
type Index[S comparable] struct {
	list  List[S]
	slots []slot // a power of two of them, searched linearly from a state's hash
}

type slot struct {
	hash uint32
	next int32 // the state's number plus one, or 0 in a free slot
}

// Len returns the number of states.
func (x *Index[S]) Len() int32 { return x.list.Len() }

// At returns state i.
func (x *Index[S]) At(i int32) S { return x.list.At(i) }

// Bytes returns the memory that x takes.
func (x *Index[S]) Bytes() int64 { return x.list.Bytes() + 8*int64(len(x.slots)) }

// Number returns the number of s, and gives it the next one if it is new.
func (x *Index[S]) Number(s S) int32 {
	// Searches stay short while three slots in eight are free.
	if int(x.Len()) >= len(x.slots)/8*5 {
		x.grow()
	}
	at, hash := x.search(s)
	if at.next == 0 {
		x.list.Append(s)
		*at = slot{hash, x.Len()}
	}
	return at.next - 1
}

// Find returns the number of s, if it has one. x is not empty.
func (x *Index[S]) Find(s S) (number int32, ok bool) {
	at, _ := x.search(s)
	return at.next - 1, at.next != 0
}

// search returns the slot that has s, or else the free one that should.
func (x *Index[S]) search(s S) (*slot, uint32) {
	hash := pmf.Hash(s)
	for i := hash; ; i++ {
		at := &x.slots[i&uint32(len(x.slots)-1)]
		if at.next == 0 || at.hash == hash && pmf.Same(*x.list.at(at.next - 1), s) {
			return at, hash
		}
	}
}

func (x *Index[S]) grow() {
	old := x.slots
	x.slots = make([]slot, max(16, 2*len(old)))
	mask := uint32(len(x.slots) - 1)
	for _, moved := range old {
		if moved.next == 0 {
			continue
		}
		i := moved.hash & mask
		for x.slots[i].next != 0 {
			i = (i + 1) & mask
		}
		x.slots[i] = moved
	}
}
