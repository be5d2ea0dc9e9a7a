package pmf

import (
	"context"
	"slices"

	"github.com/odds/odds/internal/weights"
)

// Observe keeps the outcomes for which event holds, and discounts the evidence.
func (d Dist[T]) Observe(event func(T) bool) Dist[T] { return d.keep(event).Observed() }

// Given keeps the outcomes for which event holds, with evidence 1 if there are any.
func (d Dist[T]) Given(event func(T) bool) Dist[T] { return d.keep(event).Normalized() }

func (d Dist[T]) keep(event func(T) bool) Unreduced[T] {
	all := d.Outcomes()
	cells := slices.Grow(make([]int, 0, Few), len(all))
	for i, v := range all {
		if event(v) {
			cells = append(cells, i)
		}
	}
	return Unreduced[T]{Outcomes: selected(all, cells), Weights: d.Weights().Select(cells), Whole: d.Total(), Evidence: d.Evidence()}
}

func selected[T comparable](vs []T, cells []int) []T {
	chosen := make([]T, len(cells))
	for i, cell := range cells {
		chosen[i] = vs[cell]
	}
	return chosen
}

// An Unreduced is how conditioning leaves a distribution: distinct outcomes with
// positive weights, which fall short of a whole by what was observed away.
type Unreduced[T comparable] struct {
	Outcomes []T
	Weights  weights.Vec
	Whole    weights.Nat
	Evidence Evidence // from before

	scale  weights.Nat // if not nil, the whole is Whole·scale
	primes weights.Nat // if not nil, every prime of the weights' GCD divides it
}

// Normalized returns u with evidence 1, unless it is impossible. It consumes u.
func (u Unreduced[T]) Normalized() Dist[T] {
	if len(u.Outcomes) == 0 {
		return Impossible[T]()
	}
	return New(u.Outcomes, u.Weights.Reduce())
}

// Observed returns u with its evidence. It consumes u.
func (u Unreduced[T]) Observed() Dist[T] {
	d, _ := u.ObservedContext(context.Background())
	return d
}

// ObservedContext is [Unreduced.Observed], given up with ctx's error if that ends first.
func (u Unreduced[T]) ObservedContext(ctx context.Context) (d Dist[T], err error) {
	if len(u.Outcomes) == 0 {
		return Impossible[T](), nil
	}
	c := change{before: u.Whole.Trim(), scale: u.scale}
	if c.scale == nil {
		c.scale = weights.One
	}
	var ws weights.Vec
	if u.primes != nil {
		ws, c.gcd = u.Weights.FactorOver(u.primes)
	} else {
		ws, c.gcd, err = u.Weights.FactorContext(ctx)
	}
	if err != nil {
		return Dist[T]{}, err
	}
	d = New(u.Outcomes, ws)
	c.after = d.Total()
	d.b.evidence = u.Evidence.after(c)
	return d, nil
}
