package pool

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/poly"
	"github.com/odds/odds/internal/weights"
)

// kthLowest returns the die of p that has so many before it in ascending order.
//
// That die shows t or less if more than so many dice do. The rolls in which just a
// dice do are counted by the coefficient of x^a in the product, over the dice, of
// (the weight above t) + (the weight of t or less)·x. So unlike dice take polynomial
// time here, where a sweep would split them in 2^n ways.
func kthLowest(p Pool[int], before int) pmf.Dist[int] {
	kth := tally[int]{pmf.Index[int]{Outcomes: slices.Clone(p.faces)}, weights.MakeChecked(len(p.faces), Together(p).bits())}
	cuts, powers := cutsOf(p.dice, true), make([]poly.Poly, len(p.dice))
	var less weights.Nat // the rolls in which it shows less than the face
	for i, face := range p.faces {
		needed := before + 1
		for j := range cuts {
			c := &cuts[j]
			c.pass(face)
			if c.passed == len(c.faces) {
				needed -= c.n
			}
			// If all of a die's weight is on one side, it has a single term.
			sides := slices.DeleteFunc([]*big.Int{new(big.Int).Sub(c.body.Total().Int(), c.worse), c.worse}, func(w *big.Int) bool { return w.Sign() == 0 })
			powers[j] = poly.Power(poly.Poly{Exps: []uint64{0, 1}[:len(sides)], Coefs: weights.FromInts(sides)}, c.n)
		}
		counts := poly.Product(powers...)
		terms := len(counts.Exps)
		atMost := counts.Coefs.Slice(min(max(needed, 0), terms), terms).Sum()
		kth.ways.At(i).Set(atMost.Minus(less))
		less = atMost
	}
	return kth.distribution()
}
