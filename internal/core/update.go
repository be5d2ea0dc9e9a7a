package core

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/weights"
)

// Odds gives the chance of each distinct observation under one hypothesis, as
// Ways[k]/OutOf.
type Odds struct {
	Ways  []weights.Nat
	OutOf weights.Nat
}

// OddsOf returns the chance that d gives each of vs, its evidence included.
func (d Dist[T]) OddsOf(vs []T) Odds {
	term := d.Times(weights.Nat{1})
	ways := make([]weights.Nat, len(vs))
	for k, v := range vs {
		ways[k] = weights.Mul(term.Share, d.WeightOf(v)) // a copy, so that d can be freed
	}
	return Odds{ways, term.Over}
}

// An Update is a prior times a likelihood, in weights out of whole. Its
// evidence costs a long GCD, so that waits until it is asked for.
type Update[T comparable] struct {
	outcomes []T
	weights  weights.Vec
	whole    weights.Nat
	evidence *big.Rat // of the prior
}

// Unchanged returns the update of d by no observation. It shares d's weights,
// which reducing again does not write to.
func (d Dist[T]) Unchanged() Update[T] {
	return Update[T]{d.Outcomes(), d.Weights(), d.Total(), d.Evidence()}
}

// Update multiplies the weight of outcome i by the chance, under odds[i], of
// making each observation k counts[k] > 0 times.
//
// Over the LCM of the OutOfs every chance is an integer, so n observations come
// to a few powers, over LCM^n.
func (d Dist[T]) Update(odds []Odds, counts []int) (Update[T], error) {
	var alive []int
	var totals []weights.Nat
	for i, o := range odds {
		if !slices.ContainsFunc(o.Ways, weights.Nat.IsZero) {
			alive, totals = append(alive, i), append(totals, o.OutOf)
		}
	}
	if len(alive) == 0 {
		return Update[T]{evidence: new(big.Rat)}, nil
	}
	n := 0
	for _, count := range counts {
		n += count
	}
	lcm, err := weights.LCM(totals)
	if err == nil {
		err = weights.CheckSize(float64(len(alive)), d.Total().Log2()+float64(n)*weights.Nat(lcm.Bits()).Log2())
	}
	if err != nil {
		return Update[T]{}, err
	}

	whole := weights.Mul(d.Total(), weights.Pow(lcm.Bits(), n).Bits())
	u := Update[T]{make([]T, len(alive)), weights.Make(len(alive), len(whole)), whole, d.Evidence()}
	var factors []*big.Int
	for cell, i := range alive {
		scale := new(big.Int).Quo(lcm, odds[i].OutOf.Int())
		factors = factors[:0]
		for k, ways := range odds[i].Ways {
			factors = append(factors, weights.Pow(ways, counts[k]))
		}
		factors = append(factors, d.Weight(i).Int(), weights.Pow(scale.Bits(), n))
		u.outcomes[cell] = d.Outcomes()[i]
		u.weights.At(cell).Set(weights.Product(factors).Bits())
	}
	return u, nil
}

// Normalized returns the posterior with evidence 1, unless it is impossible.
// It consumes u.
func (u Update[T]) Normalized() Dist[T] {
	if len(u.outcomes) == 0 {
		return Impossible[T]()
	}
	return New(u.outcomes, u.weights.Reduce())
}

// Observed returns the posterior with its evidence. It consumes u.
func (u Update[T]) Observed() Dist[T] {
	evidence := Discount(u.evidence, u.weights.Sum(), u.whole)
	return u.Normalized().WithEvidence(evidence)
}
