package core

import (
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// Observe keeps the outcomes for which event holds, and discounts the evidence.
func (d Dist[T]) Observe(event func(T) bool) Dist[T] {
	kept, weight := d.keep(event)
	return kept.WithEvidence(Discount(d.Evidence(), weight, d.Total()))
}

// Given keeps the outcomes for which event holds, with evidence 1 if there are any.
func (d Dist[T]) Given(event func(T) bool) Dist[T] {
	kept, _ := d.keep(event)
	return kept
}

func (d Dist[T]) keep(event func(T) bool) (kept Dist[T], weight weights.Nat) {
	var outcomes []T
	var cells []int
	for i, v := range d.Outcomes() {
		if event(v) {
			outcomes, cells = append(outcomes, v), append(cells, i)
		}
	}
	if len(cells) == 0 {
		return Impossible[T](), nil
	}
	ws := d.Weights().Select(cells)
	weight = ws.Sum()
	return New(outcomes, ws.Reduce()), weight
}

// Discount returns evidence × kept/whole.
func Discount(evidence *big.Rat, kept, whole weights.Nat) *big.Rat {
	if kept.Cmp(whole) == 0 {
		return evidence
	}
	return weights.Ratio(weights.Mul(evidence.Num().Bits(), kept), weights.Mul(evidence.Denom().Bits(), whole))
}
