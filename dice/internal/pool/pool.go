// Package pool computes with handfuls of dice or cards, never roll by roll.
//
// It works face by face instead. All that the rest of a roll depends on is what
// is left to place, so there are far fewer cases than there are rolls.
//
// [Evaluate], [ByRank] and [Drop] share one dynamic programme. A
// sweep (sweep.go) visits the faces of a [Group] in order. A die is placed once the sweep
// has come to the face that it shows. The dice that are yet to be placed are the remainder, held as a
// count for each lot (lots.go) of interchangeable ones. The dealer (dealer.go) lists the moves from a
// remainder: how many show this face, and in how many ways. For each remainder, a tally (tally.go)
// counts the ways to reach each state of the rule.
//
// Two cases have formulas of their own: keeping the highest or lowest of dice (keep_best.go), and
// the k-th lowest of many (kth.go).
//
// Whatever is too large, or overflows, gives up by halt.On.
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
	dice   []likeDice[T]
	copies []int // of each face in the deck; nil for dice
}

// A likeDice is n dice that are alike.
type likeDice[T cmp.Ordered] struct {
	n     int
	die   pmf.Dist[T]
	faces []T       // the die's, ascending
	body  *pmf.Body // and their weights
}

func newLikeDice[T cmp.Ordered](n int, die pmf.Dist[T]) likeDice[T] {
	die = pmf.Ascending(die)
	return likeDice[T]{n, die, pmf.Outcomes(die), pmf.BodyOf(die)}
}

// Roll returns n copies of die.
func Roll[T cmp.Ordered](n int, die pmf.Dist[T]) Pool[T] {
	like := newLikeDice(n, die)
	return Pool[T]{size: n, faces: like.faces, dice: []likeDice[T]{like}}
}

// Mixed returns one of each of dice.
func Mixed[T cmp.Ordered](dice []pmf.Dist[T]) Pool[T] {
	p := Pool[T]{size: len(dice)}
	for _, group := range pmf.Group(dice) {
		like := newLikeDice(group.N, group.From)
		p.dice, p.faces = append(p.dice, like), append(p.faces, like.faces...)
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

// towardsFirst yields the elements of a list with one for each face, ascending, in the
// reverse of the order of the sweep.
func towardsFirst[T any](faces []T, descending bool) iter.Seq2[int, T] {
	if descending {
		return slices.All(faces)
	}
	return slices.Backward(faces)
}

func integer(n int) *big.Int { return big.NewInt(int64(n)) }
