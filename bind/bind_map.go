package bind

import (
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
)

// Map returns the distribution of f(a) for a drawn from d.
//
// f is called for one outcome after another, so it must not change a variable
// that it captures, or what an outcome points to. To move a state s on, begin f
// with s := s.
func Map[A, B comparable](d discrete.Discrete[A], f func(A) B) discrete.Discrete[B] {
	const op fault.Op = "bind.Map"
	op.Need("f", f != nil)
	op.Check(pmf.BodyOf(d).Check("the distribution"))
	return pmf.Map(op, d, f)
}

// Map2 returns the distribution of f(x, y) for independent draws from a and b.
// It visits every pair; for sums and extremes, [discrete.Sum] and [discrete.Max]
// are far faster.
func Map2[A, B, C comparable](a discrete.Discrete[A], b discrete.Discrete[B], f func(A, B) C) discrete.Discrete[C] {
	const op fault.Op = "bind.Map2"
	op.Need("f", f != nil)
	op.Check(pmf.BodyOf(a).Check("a"))
	op.Check(pmf.BodyOf(b).Check("b"))
	return pmf.Map2(op, a, b, f)
}

// SelectMany draws a from prior, then b from likelihood(a), and returns the
// distribution of project(a, b). It is [Bind] with both draws in view.
func SelectMany[A, B, C comparable](prior discrete.Discrete[A], likelihood func(A) discrete.Discrete[B], project func(A, B) C) discrete.Discrete[C] {
	const op fault.Op = "bind.SelectMany"
	op.Need("likelihood", likelihood != nil)
	op.Need("project", project != nil)
	op.Check(pmf.BodyOf(prior).Check("prior"))
	return pmf.SelectMany(op, prior, likelihood, project)
}

// Joint draws a from prior, then b from likelihood(a), and keeps both.
func Joint[A, B comparable](prior discrete.Discrete[A], likelihood func(A) discrete.Discrete[B]) discrete.Discrete[discrete.Pair[A, B]] {
	const op fault.Op = "bind.Joint"
	op.Need("likelihood", likelihood != nil)
	op.Check(pmf.BodyOf(prior).Check("prior"))
	return pmf.Joint(op, prior, likelihood, func(a A, b B) discrete.Pair[A, B] { return discrete.Pair[A, B]{First: a, Second: b} })
}
