package dice

import (
	"cmp"
	"strconv"

	"github.com/odds/odds/dice/internal/pool"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
)

// A Pool is a handful of dice or a hand of cards, in no order. It is immutable,
// and costs next to nothing until it is summed or evaluated. The zero Pool holds
// nothing.
type Pool[T cmp.Ordered] pool.Pool[T]

// Roll returns a pool of n dice like d.
func Roll[T cmp.Ordered](n int, d discrete.Discrete[T]) Pool[T] {
	defer halt.Panic("dice.Roll")
	halt.On(fault.Count("n", n))
	return Pool[T](pool.Roll(n, die("the die", d)))
}

// Mixed returns a pool with one of each of ds.
func Mixed[T cmp.Ordered](ds ...discrete.Discrete[T]) Pool[T] {
	defer halt.Panic("dice.Mixed")
	dice := make([]pmf.Dist[T], len(ds))
	for i, d := range ds {
		dice[i] = die("the die at index "+strconv.Itoa(i), d)
	}
	return Pool[T](pool.Mixed(dice))
}

// Deal returns a hand of n of the cards, without replacement. Cards may repeat.
// It panics with [discrete.ErrInvalid] if there are fewer than n.
//
// Each call has a deck to itself. For several hands from one deck, use [Hands].
func Deal[T cmp.Ordered](cards []T, n int) Pool[T] {
	defer halt.Panic("dice.Deal")
	halt.On(pmf.CheckOutcomes(cards))
	return Pool[T](pool.Deal(cards, within("n", n, len(cards))))
}

// Len returns the number of dice or cards in p.
func (p Pool[T]) Len() int { return pool.Pool[T](p).Len() }

// String returns how many dice or cards p holds.
func (p Pool[T]) String() string { return "pool of " + strconv.Itoa(p.Len()) }

// Highest returns the sum of the keep highest in p, in ascending order. It panics
// with [discrete.ErrInvalid] unless keep is from 0 to p.Len().
func Highest(p Pool[int], keep int) discrete.Discrete[int] {
	defer halt.Panic("dice.Highest")
	return pool.Drop(pool.Pool[int](p), p.Len()-within("keep", keep, p.Len()), 0)
}

// Lowest is [Highest] for the lowest.
func Lowest(p Pool[int], keep int) discrete.Discrete[int] {
	defer halt.Panic("dice.Lowest")
	return pool.Drop(pool.Pool[int](p), 0, p.Len()-within("keep", keep, p.Len()))
}

// Drop returns the sum of p without so many of its lowest and highest, in
// ascending order. It panics with [discrete.ErrInvalid] if that is more than p has.
//
// Drop(p, k-1, p.Len()-k) is the k-th lowest, such as the k-th fastest of n replies.
func Drop(p Pool[int], lowest, highest int) discrete.Discrete[int] {
	defer halt.Panic("dice.Drop")
	return pool.Drop(pool.Pool[int](p), within("lowest", lowest, p.Len()), within("highest", highest, p.Len()-lowest))
}

// ByRank returns the sum of weights[i] × the die or card of rank i, in ascending
// order. Rank 0 is the lowest, so ByRank(p, -1, 0, 1) is the highest of three less
// the lowest. It panics with [discrete.ErrInvalid] unless there is one weight for
// each in p, and with [discrete.ErrOverflow] if a possible sum does not fit an int.
func ByRank(p Pool[int], weights ...int) discrete.Discrete[int] {
	defer halt.Panic("dice.ByRank")
	if len(weights) != p.Len() {
		halt.Invalid("%d weights for a %v, want one for each, from the lowest", len(weights), p)
	}
	return pool.ByRank(pool.Pool[int](p), weights)
}

// within returns n, and halts unless it is from 0 to most.
func within(what string, n, most int) int {
	if n < 0 || n > most {
		halt.Invalid("%s is %d, want from 0 to the %d there are", what, n, most)
	}
	return n
}
