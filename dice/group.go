package dice

import (
	"cmp"
	"strconv"

	"github.com/odds/odds/dice/internal/pool"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
)

// A Group is several pools or hands, for [EvaluateGroup] to read side by side. It
// is immutable. The zero Group has none.
type Group[T cmp.Ordered] pool.Group[T]

// Together returns a group of independent pools. Each that was made by [Deal] has
// a deck to itself; for several hands from one deck, use [Hands].
func Together[T cmp.Ordered](pools ...Pool[T]) Group[T] {
	inner := make([]pool.Pool[T], len(pools))
	for i, p := range pools {
		inner[i] = pool.Pool[T](p)
	}
	return Group[T](pool.Together(inner...))
}

// Hands returns hands of the given sizes, dealt from one deck without
// replacement. Cards may repeat, and some may be left over. It panics with
// [discrete.ErrInvalid] if the hands need more cards than there are.
func Hands[T cmp.Ordered](cards []T, sizes ...int) Group[T] {
	defer halt.Panic("dice.Hands")
	left := len(cards)
	for i, size := range sizes {
		if size < 0 || size > left {
			halt.Invalid("the size at index %d is %d, want from 0 to the %d cards that are left of %d", i, size, left, len(cards))
		}
		left -= size
	}
	halt.On(pmf.CheckOutcomes(cards))
	return Group[T](pool.Hands(cards, sizes))
}

// Len returns the number of pools or hands in g.
func (g Group[T]) Len() int { return pool.Group[T](g).Len() }

// String returns how many pools or hands g has.
func (g Group[T]) String() string { return "group of " + strconv.Itoa(g.Len()) }
