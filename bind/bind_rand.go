package bind

import (
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/replay"
)

// IntN draws a fair pick from 0 to n-1. An n below 1 is [discrete.ErrInvalid].
//
// IntN, [Path.Perm] and [Path.Shuffle] have the signatures of math/rand/v2.Rand.
// Code that takes its randomness through an interface with these methods can
// run under [Do], which then gives its exact distribution, with no sampling, or
// under discretetest.Prove, which also checks that it takes no other randomness.
func (p *Path) IntN(n int) int {
	return pick(p.runningWith("bind.Path.IntN", n, 1), n)
}

// Perm draws one of the n! orders of the integers from 0 to n-1, each being as
// likely. A negative n is [discrete.ErrInvalid].
func (p *Path) Perm(n int) []int {
	r := p.ordering("bind.Path.Perm", n)
	order := pmf.Consecutive(0, n)
	shuffle(r, n, func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// Shuffle draws one of the n! orders of n things, each being as likely, and
// puts them in it by calls of swap. A negative n is [discrete.ErrInvalid].
func (p *Path) Shuffle(n int, swap func(i, j int)) {
	const op fault.Op = "bind.Path.Shuffle"
	r := p.ordering(op, n)
	if swap == nil {
		r.Fail(op.Wrap(fault.Nil("swap")))
	}
	shuffle(r, n, swap)
}

// shuffle is that of Fisher and Yates.
func shuffle(r *replay.Cursor, n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, pick(r, i+1))
	}
}

func pick(r *replay.Cursor, n int) int { return replay.Pick(r, struct{}{}, n) }

// runningWith is running for a call whose argument n must be least or more.
func (p *Path) runningWith(op fault.Op, n, least int) *replay.Cursor {
	r := p.running(op)
	if n < least {
		r.Fail(op.New(discrete.ErrInvalid, "n is %d, want %d or more", n, least))
	}
	return r
}

// ordering is running for a call that draws an order of n things.
func (p *Path) ordering(op fault.Op, n int) *replay.Cursor {
	const most = 10 // 11! is past the limit on paths
	r := p.runningWith(op, n, 0)
	if n > most {
		r.Fail(op.New(discrete.ErrTooLarge, "%d things have more than %d orders; try %d things or fewer", n, replay.PathLimits.Paths, most))
	}
	return r
}
