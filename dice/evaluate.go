package dice

import (
	"cmp"

	"github.com/odds/odds/dice/internal/pool"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/halt"
)

// An Order is the direction in which [Evaluate], [Versus] and [EvaluateGroup] go
// through the faces.
type Order int

// The two orders.
const (
	Ascending Order = iota
	Descending
)

// Evaluate scores p by any rule that can read a roll one face at a time. From
// start, next sees every face of the dice or cards in order, with how many show
// it, 0 included. The result is the distribution of the last state.
//
// Rolls that reach the same state merge, so the cost grows with the number of
// states: keep in a state only what the rest of the rule needs. next must depend
// on nothing but its arguments. For dice of different sizes, [Descending] is the
// faster order.
func Evaluate[T cmp.Ordered, S comparable](p Pool[T], o Order, start S, next func(s S, face T, count int) S) discrete.Discrete[S] {
	defer halt.Panic("dice.Evaluate")
	halt.Need("next", next != nil)
	return evaluate(Together(p), o, start, func(states []S, face T, counts []int) {
		for i, s := range states {
			states[i] = next(s, face, counts[0])
		}
	})
}

// Versus is [Evaluate] for two independent pools. next sees every face of
// either, with how many show it in each. Two pools made by [Deal] come from two
// decks; for two hands from one deck, use [Hands].
func Versus[T cmp.Ordered, S comparable](a, b Pool[T], o Order, start S, next func(s S, face T, inA, inB int) S) discrete.Discrete[S] {
	defer halt.Panic("dice.Versus")
	halt.Need("next", next != nil)
	return evaluate(Together(a, b), o, start, func(states []S, face T, counts []int) {
		for i, s := range states {
			states[i] = next(s, face, counts[0], counts[1])
		}
	})
}

// EvaluateGroup is [Evaluate] for a group. next sees every face of its dice or
// cards, with how many show it in each pool or hand, in the order that they were
// given. The slice is reused: next may change it, as by sorting, but not keep it.
//
// The cost grows with the number of states, and with the product of the sizes of
// the pools or hands.
func EvaluateGroup[T cmp.Ordered, S comparable](g Group[T], o Order, start S, next func(s S, face T, counts []int) S) discrete.Discrete[S] {
	defer halt.Panic("dice.EvaluateGroup")
	halt.Need("next", next != nil)
	shown := make([]int, g.Len())
	return evaluate(g, o, start, func(states []S, face T, counts []int) {
		for i, s := range states {
			copy(shown, counts)
			states[i] = next(s, face, shown)
		}
	})
}

func evaluate[T cmp.Ordered, S comparable](g Group[T], o Order, start S, rule func(states []S, face T, counts []int)) discrete.Discrete[S] {
	if o != Ascending && o != Descending {
		halt.Invalid("the order is %d, want Ascending or Descending", o)
	}
	return pool.Evaluate(pool.Group[T](g), o == Descending, start, rule)
}
