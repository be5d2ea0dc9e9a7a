package bind

import (
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/replay"
	"github.com/odds/odds/internal/weights"
)

// IntN draws a fair pick from 0 to n-1. An n below 1 is [discrete.ErrInvalid].
//
// IntN, [Path.Perm] and [Path.Shuffle] have the signatures of math/rand/v2.Rand.
// Code that takes its randomness through an interface with these methods can
// run under [Do], which then gives its exact distribution, with no sampling, or
// under discretetest.Prove, which also checks that it takes no other randomness.
func (p *Path) IntN(n int) int {
	var misuse error
	if n < 1 {
		misuse = fault.New(discrete.ErrInvalid, "n is %d, want 1 or more", n)
	}
	return pick(p.running("bind.Path.IntN", misuse), n)
}

// Perm draws one of the n! orders of the integers from 0 to n-1, each being as
// likely. A negative n is [discrete.ErrInvalid].
func (p *Path) Perm(n int) []int {
	r := p.running("bind.Path.Perm", checkOrders(n))
	order := weights.Consecutive(0, n)
	shuffle(r, n, func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// Shuffle draws one of the n! orders of n things, each being as likely, and
// puts them in it by calls of swap. A negative n is [discrete.ErrInvalid].
func (p *Path) Shuffle(n int, swap func(i, j int)) {
	misuse := checkOrders(n)
	if swap == nil {
		misuse = fault.Nil("swap")
	}
	shuffle(p.running("bind.Path.Shuffle", misuse), n, swap)
}

// shuffle is that of Fisher and Yates.
func shuffle(r *replay.Cursor, n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, pick(r, i+1))
	}
}

func pick(r *replay.Cursor, n int) int { return replay.Pick(r, struct{}{}, n) }

// checkOrders refuses a number of things whose orders cannot all be drawn.
func checkOrders(n int) error {
	const most = 10 // 11! is past the limit on paths
	if n > most {
		return fault.New(discrete.ErrTooLarge, "%d things have more than %d orders; try %d things or fewer", n, replay.PathLimits.Paths, most)
	}
	return fault.Count("n", n)
}
