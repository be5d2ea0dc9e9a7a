package pool

import (
	"cmp"
	"slices"

	"github.com/odds/odds/internal/weights"
)

// A Group is several pools that are revealed side by side. The zero Group has none.
type Group[T cmp.Ordered] struct {
	pools   []Pool[T]
	faces   []T  // ascending
	oneDeck bool // the pools are hands, and no card is in two of them
}

// Together returns a group of independent pools. It keeps the slice.
func Together[T cmp.Ordered](pools ...Pool[T]) Group[T] {
	var faces []T
	for _, p := range pools {
		faces = append(faces, p.faces...)
	}
	slices.Sort(faces)
	return Group[T]{pools: pools, faces: slices.Compact(faces)}
}

// Hands returns hands from one deck, whose sizes add up to no more than len(cards).
func Hands[T cmp.Ordered](cards []T, sizes []int) Group[T] {
	hand := Deal(cards, 0)
	g := Group[T]{faces: hand.faces, oneDeck: true}
	for _, size := range sizes {
		hand.size = size
		g.pools = append(g.pools, hand)
	}
	return g
}

// Len returns the number of pools.
func (g Group[T]) Len() int { return len(g.pools) }

// bits estimates, from above, the length of the number of ways that g can fall.
func (g Group[T]) bits() (bits float64) {
	dealt := 0
	for _, p := range g.pools {
		if p.copies != nil {
			bits += weights.Log2Combinations(sum(p.copies)-dealt, p.size)
		}
		if g.oneDeck {
			dealt += p.size
		}
		for _, like := range p.dice {
			bits += float64(like.n) * like.body.Total().Log2()
		}
	}
	return bits
}
