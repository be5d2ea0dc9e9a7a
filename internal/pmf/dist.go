// Package pmf is the representation behind discrete.Discrete. Sibling
// packages convert to [Dist] to reach the weights.
//
// Nothing here copies what it hands out, and errors carry no function name:
// both are the job of the public packages.
//
// Every method of Dist is compiled for every type of outcome in a program, so what
// few calls need is a function.
package pmf

import (
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/weights"
)

// A Dist is an immutable distribution with its evidence. Its outcomes are
// distinct and equal to themselves. Its weights are positive, have GCD 1, and
// are no wider than they need be. It has no outcomes just when its evidence is
// 0. The zero Dist is no distribution: ask [Dist.Check] before all but Len.
// Only [Steps.Prior] may have weights with a common factor, or too wide.
type Dist[T comparable] struct {
	_ [0]func() // == would compare identities, so it must not compile
	b *body[T]
}

type body[T comparable] struct {
	table[T]
	lazy     *lazy[T] // if not nil, it stands in for the weights, and for the outcomes if those are nil
	total    weights.Nat
	evidence Evidence
	cache    atomic.Pointer[cache[T]]
}

type table[T comparable] struct {
	outcomes []T
	weights  weights.Vec
}

// New returns the distribution with evidence 1 of outcomes and weights that
// already meet the rules of [Dist]. It keeps both.
func New[T comparable](outcomes []T, ws weights.Vec) Dist[T] {
	return withTotal(outcomes, ws, ws.Sum())
}

func withTotal[T comparable](outcomes []T, ws weights.Vec, total weights.Nat) Dist[T] {
	return Dist[T]{b: &body[T]{table: table[T]{outcomes, ws}, total: total}}
}

var noEvidence = EvidenceOf(new(big.Rat))

// Impossible returns the distribution with no outcomes.
func Impossible[T comparable]() Dist[T] { return Dist[T]{b: &body[T]{evidence: noEvidence}} }

// WithEvidence returns d with another evidence, unless it is impossible.
func (d Dist[T]) WithEvidence(evidence Evidence) Dist[T] {
	if evidence.IsZero() {
		return Impossible[T]()
	}
	if evidence == d.b.evidence || d.Len() == 0 {
		return d
	}
	return Dist[T]{b: &body[T]{table: d.b.table, lazy: d.b.lazy, total: d.b.total, evidence: evidence}}
}

// IsZero reports whether d is the zero Dist.
func (d Dist[T]) IsZero() bool { return d.b == nil }

// Check is ErrInvalid if d, which the message calls what, is the zero Dist.
func (d Dist[T]) Check(what string) error {
	if d.b == nil {
		return Missing(what)
	}
	return nil
}

// Missing reports that what is the zero Dist.
func Missing(what string) error {
	return fault.New(fault.ErrInvalid, "%s is the zero Discrete, which is no distribution", what)
}

// CheckPossible is [Dist.Check], and ErrEmpty if d has no outcomes.
func (d Dist[T]) CheckPossible(what string) error {
	if d.b != nil && d.Len() == 0 {
		return fault.New(fault.ErrEmpty, "%s is impossible: its evidence is 0", what)
	}
	return d.Check(what)
}

// Len returns the number of outcomes.
func (d Dist[T]) Len() int {
	switch {
	case d.b == nil:
		return 0
	case d.b.lazy != nil:
		return d.b.lazy.len
	}
	return len(d.b.outcomes)
}

// Outcomes returns the outcomes in order.
func (d Dist[T]) Outcomes() []T {
	if d.b.outcomes != nil {
		return d.b.outcomes
	}
	return d.table().outcomes
}

// Weights returns the weights in the order of the outcomes.
func (d Dist[T]) Weights() weights.Vec { return d.table().weights }

// Weight returns the weight of outcome i, trimmed.
func (d Dist[T]) Weight(i int) weights.Nat { return d.table().weights.At(i).Trim() }

func (d Dist[T]) table() *table[T] {
	if d.b.lazy != nil {
		return d.b.lazy.built()
	}
	return &d.b.table
}

// Total returns the sum of the weights, trimmed.
func (d Dist[T]) Total() weights.Nat { return d.b.total }

// Evidence returns the evidence.
func (d Dist[T]) Evidence() Evidence { return d.b.evidence }

// Equal reports whether d and e have the same weights and evidence, in any order.
func (d Dist[T]) Equal(e Dist[T]) bool {
	if d.b == e.b || d.b == nil || e.b == nil {
		return d.b == e.b
	}
	if d.Len() != e.Len() || !slices.Equal(d.b.total, e.b.total) || !d.b.evidence.Equal(e.b.evidence) {
		return false
	}
	if d.b.lazy != nil && e.b.lazy != nil && d.b.lazy.same(e.b.lazy.formula) {
		return true
	}
	if vs, ws := d.Outcomes(), e.Outcomes(); sameCells(vs, ws) || slices.Equal(vs, ws) {
		return sameCells(d.Weights().Words(), e.Weights().Words()) || d.Weights().Compare(e.Weights()) == 0
	}
	for i, v := range d.Outcomes() {
		if !slices.Equal(d.Weight(i), e.WeightOf(v)) {
			return false
		}
	}
	return true
}

// sameCells reports whether xs and ys are one stretch of memory.
func sameCells[E any](xs, ys []E) bool {
	return len(xs) == len(ys) && len(xs) > 0 && &xs[0] == &ys[0]
}
