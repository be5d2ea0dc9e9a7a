package pmf

import (
	"context"
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// Observe keeps the outcomes for which event holds, and discounts the evidence.
func Observe[T comparable](d Dist[T], event func(T) bool) Dist[T] {
	all, kept := Outcomes(d), make([]int, 0, Few)
	if len(all) > Few {
		kept = make([]int, 0, len(all))
	}
	for i, v := range all {
		if event(v) {
			kept = append(kept, i)
		}
	}
	return Dist[T]{Select(all, kept), d.body.observed(kept)}
}

// observed returns the Body of the weights at the given positions.
func (b *Body) observed(kept []int) *Body {
	all, total := b.Weights(), b.Total()
	if len(total) == 1 && len(kept) <= Few {
		var ws [Few]big.Word
		for i, at := range kept {
			ws[i] = all.Words()[at]
		}
		return reduceWords(ws[:len(kept)], total[0], b.evidence)
	}
	return Unreduced{Weights: all.Select(kept), Whole: total, Evidence: b.evidence}.Reduce(context.Background())
}

// WeightWhere returns the weight of the outcomes for which event holds.
func WeightWhere[T comparable](d Dist[T], event func(T) bool) weights.Nat {
	outcomes := Outcomes(d)
	return d.body.weightWhere(func(i int) bool { return event(outcomes[i]) })
}

func (b *Body) weightWhere(holds func(i int) bool) weights.Nat {
	sum, ws := make(weights.Nat, len(b.Total())), b.Weights()
	for i := range b.len {
		if holds(i) {
			sum.Add(ws.At(i))
		}
	}
	return sum
}

// An Unreduced is how conditioning leaves a distribution: positive weights, which
// fall short of a whole by what was observed away.
type Unreduced struct {
	Weights  weights.Vec
	Whole    weights.Nat
	Evidence Evidence // from before

	Scale  weights.Nat // if not nil, the whole is Whole·Scale
	Primes weights.Nat // if not nil, every prime of the weights' GCD divides it
}

// Reduce returns u in lowest terms, with its evidence. It consumes u, and halts if ctx ends.
func (u Unreduced) Reduce(ctx context.Context) *Body {
	if u.Weights.Len() == 0 {
		return Empty
	}
	c := Change{Before: u.Whole.Trim(), Scale: u.Scale}
	if c.Scale == nil {
		c.Scale = weights.One
	}
	var ws weights.Vec
	if u.Primes != nil {
		ws, c.GCD = u.Weights.FactorOver(u.Primes)
	} else {
		ws, c.GCD = u.Weights.Factor(ctx)
	}
	c.After = ws.Sum()
	return BodyWith(ws, c.After, u.Evidence.After(c))
}
