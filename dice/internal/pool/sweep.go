package pool

import (
	"encoding/binary"
	"math/big"
)

// A cargo is what a sweep carries along for each remainder: a [tally], or the [ends] of some sums.
type cargo[C any] interface {
	*C
	empty() // keeping its memory, to be used again
}

// A layer holds the remainders before one face, in order of first appearance.
type layer[C any, P cargo[C]] struct {
	numbers map[string]int // of the remainders, as varints
	key     []byte
	lefts   []int // the remainders, side by side
	cargoes []C
	ways    []*big.Int // to complete each, if the sweep has a reach
}

func (l *layer[C, P]) empty() {
	clear(l.numbers)
	l.lefts, l.cargoes, l.ways = l.lefts[:0], l.cargoes[:0], l.ways[:0]
}

// number returns the number of a remainder, and gives a new one an empty cargo.
func (l *layer[C, P]) number(left []int) int {
	l.key = l.key[:0]
	for _, n := range left {
		l.key = binary.AppendUvarint(l.key, uint64(n))
	}
	i, known := l.numbers[string(l.key)]
	if known {
		return i
	}
	i = len(l.cargoes)
	l.numbers[string(l.key)], l.lefts = i, append(l.lefts, left...)
	if i == cap(l.cargoes) {
		l.cargoes = append(l.cargoes, *new(C))
	}
	l.cargoes = l.cargoes[:i+1]
	P(&l.cargoes[i]).empty()
	return i
}

// sweep takes start through every sequence of moves, and returns the cargo that
// reaches the end. Sequences that leave the same remainder go on as one: carry
// adds to the cargo after a move what becomes of the cargo before it.
//
// Once d.reach dice are placed, the rest of the roll does not matter. So all the moves
// from one remainder that get that far are a single move, straight to the end, in which
// everything left shows the face. Its ways are found by subtraction: all the ways to place
// the remainder (its completions), less those that begin with another move.
func sweep[C any, P cargo[C]](d *dealer, start C, carry func(m *move, from, to *C)) (end C) {
	d.check()
	if d.faces == 0 {
		return start
	}
	current, next := &layer[C, P]{numbers: map[string]int{}}, &layer[C, P]{numbers: map[string]int{}}
	current.lefts, current.cargoes = d.whole(), []C{start}
	if d.reach != everything {
		current.ways = []*big.Int{d.completions(d.lots, current.lefts)}
	}

	var from *C
	var passing, product big.Int // passing counts the completions that pass the reach at this face
	visit := func(m *move) {
		if m.face == d.faces-1 {
			carry(m, from, &end)
			return
		}
		to := next.number(m.left)
		if d.reach != everything {
			if to == len(next.ways) {
				next.ways = append(next.ways, d.completions(d.next, m.left))
			}
			passing.Sub(&passing, product.Mul(m.ways, next.ways[to]))
		}
		carry(m, from, &next.cargoes[to])
	}
	for face := range d.faces {
		d.turnTo(face)
		for i := range current.cargoes {
			from = &current.cargoes[i]
			if d.reach != everything {
				passing.Set(current.ways[i])
			}
			d.deal(current.lefts[i*len(d.lots):][:len(d.lots)], visit)
			if passing.Sign() > 0 {
				carry(&move{face: face, placed: d.placed, counts: []int{d.size - d.placed}, ways: &passing}, from, &end)
			}
		}
		current, next = next, current
		next.empty()
	}
	return end
}
