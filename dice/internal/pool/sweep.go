package pool

import (
	"encoding/binary"
	"math/big"
	"slices"
)

// A layer holds the remainders before one face, in order of first appearance. Each has a
// cargo, which the sweep carries along: a [tally], or the [ends] of some sums.
type layer[C any] struct {
	numbers map[string]int // of the remainders, as varints
	key     []byte
	lefts   []int // the remainders, side by side
	cargoes []C
	ways    []*big.Int // to complete each, if the sweep has a reach
}

// number returns the number of a remainder, and gives a new one an empty cargo. That has the
// memory of the cargo that was in its place two faces ago, if there was one.
func (l *layer[C]) number(left []int, empty func(*C)) int {
	l.key = l.key[:0]
	for _, n := range left {
		l.key = binary.AppendUvarint(l.key, uint64(n))
	}
	i, known := l.numbers[string(l.key)]
	if !known {
		i = len(l.cargoes)
		l.numbers[string(l.key)], l.lefts, l.cargoes = i, append(l.lefts, left...), slices.Grow(l.cargoes, 1)[:i+1]
		empty(&l.cargoes[i])
	}
	return i
}

// sweep takes start through every sequence of moves, and returns the cargo that
// reaches the end. Sequences that leave the same remainder go on as one: carry
// adds to the cargo after a move what becomes of the cargo before it. empty readies a
// cargo to be used again.
//
// Once d.reach dice are placed, the rest of the roll does not matter. So all the moves
// from one remainder that get that far are a single move, straight to the end, in which
// everything left shows the face. Its ways are found by subtraction: all the ways to place
// the remainder (its completions), less those that begin with another move.
func sweep[C any](d *dealer, start C, empty func(*C), carry func(m *move, from, to *C)) (end C) {
	d.check()
	if d.faces == 0 {
		return start
	}
	numbers := map[string]int{} // only the next layer needs them
	current, next := layer[C]{numbers: numbers, lefts: d.whole(), cargoes: []C{start}}, layer[C]{numbers: numbers}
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
		to := next.number(m.left, empty)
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
		clear(numbers)
		current, next = next, layer[C]{numbers, next.key, current.lefts[:0], current.cargoes[:0], current.ways[:0]}
	}
	return end
}
