// Package pool computes with handfuls of dice or cards, never roll by roll.
//
// It works face by face instead. All that the rest of a roll depends on is what
// is left to place, so there are far fewer cases than there are rolls.
//
// One sweep over the faces of a [Group] serves [Evaluate], [ByRank] and [Drop].
// Keeping the highest or lowest of dice has a formula of its own.
package pool

import (
	"cmp"
	"iter"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/pmf"
)

// A Pool is dice, or else a hand of cards. The zero Pool has neither.
type Pool[T cmp.Ordered] struct {
	size   int
	faces  []T // ascending
	dice   []group[T]
	copies []int // of each face in the deck; nil for dice
}

// A group is n dice that are alike.
type group[T cmp.Ordered] struct {
	n   int
	die pmf.Dist[T] // ascending
}

// Roll returns n copies of die.
func Roll[T cmp.Ordered](n int, die pmf.Dist[T]) Pool[T] {
	die = pmf.Ascending(die)
	return Pool[T]{size: n, faces: pmf.Outcomes(die), dice: []group[T]{{n, die}}}
}

// Mixed returns one of each of dice.
func Mixed[T cmp.Ordered](dice []pmf.Dist[T]) Pool[T] {
	p := Pool[T]{size: len(dice)}
	for _, die := range dice {
		if i := slices.IndexFunc(p.dice, func(g group[T]) bool { return pmf.Equal(g.die, die) }); i >= 0 {
			p.dice[i].n++
			continue
		}
		p.dice, p.faces = append(p.dice, group[T]{1, pmf.Ascending(die)}), append(p.faces, pmf.Outcomes(die)...)
	}
	slices.Sort(p.faces)
	p.faces = slices.Compact(p.faces)
	return p
}

// Deal returns a hand of n ≤ len(cards).
func Deal[T cmp.Ordered](cards []T, n int) Pool[T] {
	p := Pool[T]{size: n}
	for i, card := range slices.Sorted(slices.Values(cards)) {
		if i == 0 || card != p.faces[len(p.faces)-1] {
			p.faces, p.copies = append(p.faces, card), append(p.copies, 0)
		}
		p.copies[len(p.copies)-1]++
	}
	return p
}

// Len returns the number of dice or cards.
func (p Pool[T]) Len() int { return p.size }

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}

// inOrder returns ascending faces in the order asked for.
func inOrder[T any](faces []T, descending bool) []T {
	if descending {
		faces = slices.Clone(faces)
		slices.Reverse(faces)
	}
	return faces
}

// towardsFirst yields what belongs to ascending faces, from the last face in the
// order asked for to the first.
func towardsFirst[T any](faces []T, descending bool) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for i := range faces {
			if !descending {
				i = len(faces) - 1 - i
			}
			if !yield(i, faces[i]) {
				return
			}
		}
	}
}

func integer(n int) *big.Int { return big.NewInt(int64(n)) }
