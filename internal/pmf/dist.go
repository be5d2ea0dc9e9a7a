// Package pmf is the representation behind discrete.Discrete: a probability mass
// function, as a list of outcomes and a [Body] that holds everything else.
//
// Go compiles a generic function again for each type of outcome in a program, and
// with a generic type it compiles all that its methods reach. So the Body, which
// knows outcomes only by their positions, does the work. The generic functions
// here only call the user's code, compare outcomes and copy them. What may not be inlined
// would otherwise be copied into each of them.
//
// Nothing here copies what it hands out: that is the job of the public packages. A check
// returns an error. Any other function that fails gives up through package halt, unless it
// takes a [fault.Op] other than [fault.Inner], and then it panics under that name. Those
// are the ones in a model's inner loop, which is so spared a deferred call.
package pmf

import (
	"slices"

	"github.com/odds/odds/internal/fault"
)

// A Dist is an immutable distribution. Its outcomes are distinct and equal to
// themselves. The zero Dist is no distribution: its Body is nil.
//
// It is an alias of a struct with no name, so it has no methods to compile, and a
// Discrete is assignable to it and from it.
type Dist[T comparable] = struct {
	outcomes []T // nil if the body is lazy
	body     *Body
}

// BodyOf returns all of d but its outcomes.
func BodyOf[T comparable](d Dist[T]) *Body { return d.body }

// Outcomes returns the outcomes of d in order.
func Outcomes[T comparable](d Dist[T]) []T {
	outcomes := d.outcomes
	if outcomes == nil {
		outcomes, _ = d.body.lazyOutcomes().([]T)
	}
	return outcomes
}

// New returns the distribution of distinct outcomes, one for each weight of b. It
// keeps both, and no other list of outcomes may have b: see [Body.ForOtherOutcomes].
func New[T comparable](outcomes []T, b *Body) Dist[T] { return Dist[T]{outcomes, b} }

// Impossible returns the distribution with no outcomes.
func Impossible[T comparable]() Dist[T] { return Dist[T]{body: Empty} }

// Certain returns the distribution that is always v.
func Certain[T comparable](op fault.Op, v T) Dist[T] {
	outcomes := []T{v}
	op.Check(CheckOutcomes(outcomes))
	return Dist[T]{outcomes, &fair[1]}
}

// WithEvidence returns d with another evidence, unless it is impossible.
//
//go:noinline
func WithEvidence[T comparable](d Dist[T], evidence Evidence) Dist[T] {
	if d.body = d.body.WithEvidence(evidence); d.body == Empty {
		d.outcomes = nil
	}
	return d
}

// Identical is a quick test that only [Equal] distributions pass: that they share their memory.
func Identical[T comparable](d, e Dist[T]) bool {
	return d.body == e.body && len(d.outcomes) > 0 && len(e.outcomes) > 0 && &d.outcomes[0] == &e.outcomes[0]
}

// Equal reports whether d and e have the same weights and evidence, in any order.
func Equal[T comparable](d, e Dist[T]) bool {
	if equal, isSure := d.body.plainlyEqual(e.body); isSure {
		return equal
	}
	vs, others, alike := Outcomes(d), Outcomes(e), 0
	if &vs[0] == &others[0] {
		alike = len(vs)
	}
	for alike < len(vs) && vs[alike] == others[alike] {
		alike++
	}
	for i := alike; i < len(vs); i++ {
		if !d.body.weighsAs(i, e.body, Position(e, vs[i])) {
			return false
		}
	}
	return d.body.startsAs(e.body, alike)
}

// plainlyEqual compares two distributions as far as it can without their outcomes.
func (b *Body) plainlyEqual(c *Body) (equal, isSure bool) {
	switch {
	case b.Len() == 0 || c.Len() == 0:
		return b == c, true
	case b.len != c.len || !b.evidence.Equal(c.evidence):
		return false, true
	case b.lazy != nil && c.lazy != nil:
		return b.lazy.equal(c.lazy), true
	}
	return false, !slices.Equal(b.Total(), c.Total())
}

// weighsAs reports whether weight i of b is weight j of c, where j may be -1.
func (b *Body) weighsAs(i int, c *Body, j int) bool {
	return j >= 0 && slices.Equal(b.Weight(i), c.Weight(j))
}

// startsAs reports whether the first n weights of b are those of c.
func (b *Body) startsAs(c *Body, n int) bool {
	x, y := b.Weights(), c.Weights()
	return x.Width == y.Width && (&x.Words()[0] == &y.Words()[0] || x.Slice(0, n).Compare(y.Slice(0, n)) == 0)
}

// Draws is N draws from one distribution.
type Draws[T comparable] struct {
	From Dist[T]
	N    int
}

// Group puts equal distributions together, in order of first appearance.
func Group[T comparable](ds []Dist[T]) (groups []Draws[T]) {
	byHash, latest := map[uint32][]int{}, 0 // places in groups
	for _, d := range ds {
		if len(groups) == 0 || !Identical(groups[latest].From, d) && !Equal(groups[latest].From, d) {
			hash := hashNumber(d.body.evidence.Rat())
			for i, v := range Outcomes(d) {
				hash += hashLimbs(Hash(v), d.body.Weight(i)) // a sum, so that the order does not count
			}
			i := slices.IndexFunc(byHash[hash], func(i int) bool { return Equal(groups[i].From, d) })
			if i < 0 {
				i, byHash[hash], groups = len(byHash[hash]), append(byHash[hash], len(groups)), append(groups, Draws[T]{From: d})
			}
			latest = byHash[hash][i]
		}
		groups[latest].N++
	}
	return groups
}

// Select returns the outcomes of vs at the given positions.
//
//go:noinline
func Select[T comparable, N int | int32](vs []T, positions []N) []T {
	chosen := make([]T, len(positions))
	for i, at := range positions {
		chosen[i] = vs[at]
	}
	return chosen
}
