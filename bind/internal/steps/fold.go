// Package steps carries a distribution through a counted number of steps.
//
// [Fold] is one Bind after another. Where the step is always the same, [Iterate],
// [Within] and [Duration] number the states, remember the transitions from each, and
// then only push weights along those. Either way the weights are reduced only now and then.
// All four fail by halting.
package steps

import (
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// Fold takes n steps from start, each a Bind. step is told which it is.
func Fold[S comparable, D ~pmf.Dist[S]](start pmf.Dist[S], n int, step func(s S, i int) D) pmf.Dist[S] {
	m, now := newMass(pmf.BodyOf(start)), start
	var link pmf.Link
	var trend trend
	for i := 0; i < n && pmf.BodyOf(now) != pmf.Empty; i++ {
		link.Left = n - 1 - i
		next := pmf.Bind(fault.Inner, now, func(s S) D { return step(s, i) }, &link)
		now = pmf.New(pmf.Outcomes(next), m.take(pmf.BodyOf(next), link.Scale))
		trend.check(m.ws, link.Left)
	}
	return pmf.New(pmf.Outcomes(now), m.result())
}

// take moves on to the unreduced weights of a mixture over lcm, and returns the prior of the next.
func (m *mass) take(b *pmf.Body, lcm weights.Nat) (prior *pmf.Body) {
	if m.ws = b.Weights(); b == pmf.Empty {
		return b
	}
	m.scaleBy(lcm)
	if m.reduceIfDue(); m.stepped {
		return b
	}
	return pmf.BodyWith(m.ws, m.before, pmf.Evidence{})
}
