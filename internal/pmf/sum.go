package pmf

import (
	"math/big"
	"slices"

	"github.com/odds/odds/arith"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/poly"
	"github.com/odds/odds/internal/weights"
)

// A sum of independent draws is a product of polynomials, in which the power of
// x is an outcome's distance from the least one. By Gauss's lemma the product of
// reduced polynomials is reduced already.

// Sum returns the sum of draws from plus less the sum of draws from minus, in
// ascending order.
func Sum[N arith.Integer](plus, minus []Dist[N]) Dist[N] {
	all := slices.Concat(plus, minus)
	evidence := jointEvidence(all)
	if evidence.IsZero() {
		return Impossible[N]()
	}
	var least, greatest, n big.Int
	factors := make([]poly.Poly, len(all))
	for i, d := range all {
		d = Ascending(d)
		lo, hi := Outcomes(d)[0], Outcomes(d)[d.body.Len()-1]
		factors[i] = Polynomial(Outcomes(d), d.body.Weights())
		if i < len(plus) {
			least.Add(&least, setInteger(&n, lo))
			greatest.Add(&greatest, setInteger(&n, hi))
		} else {
			least.Sub(&least, setInteger(&n, hi))
			greatest.Sub(&greatest, setInteger(&n, lo))
			factors[i] = factors[i].Reversed()
		}
	}
	return fromPolynomial(FitEnds[N](&least, &greatest), poly.Product(factors...), evidence)
}

// Shift returns d with by added to every outcome, in ascending order. The step of
// a model often ends with one, so it makes no product.
func Shift[N arith.Integer](d Dist[N], by N) Dist[N] {
	d = Ascending(d)
	outcomes := make([]N, d.body.Len())
	for i, v := range Outcomes(d) {
		outcomes[i] = v + by
		if wrapped := (outcomes[i] < v) != (by < 0); wrapped {
			return Sum([]Dist[N]{d, Certain(fault.Inner, by)}, nil) // which names the overflow
		}
	}
	return New(outcomes, d.body.ForOtherOutcomes())
}

// SumN returns the sum of n draws from d, in ascending order.
func SumN[N arith.Integer](n int, d Dist[N]) Dist[N] {
	halt.On(fault.Count("n", n))
	switch {
	case n == 0:
		return Certain[N](fault.Inner, 0)
	case d.body.Len() == 0:
		return d
	}
	d = Ascending(d)
	var least, greatest big.Int
	times := big.NewInt(int64(n))
	least.Mul(setInteger(&least, Outcomes(d)[0]), times)
	greatest.Mul(setInteger(&greatest, Outcomes(d)[d.body.Len()-1]), times)
	first, evidence := FitEnds[N](&least, &greatest), d.body.evidence.power(n)
	return fromPolynomial(first, poly.Power(Polynomial(Outcomes(d), d.body.Weights()), n), evidence)
}

// fromPolynomial returns the distribution that p stands for, given its least outcome.
func fromPolynomial[N arith.Integer](least N, p poly.Poly, evidence Evidence) Dist[N] {
	return New(Exponents(least, p), BodyWith(p.Coefs, p.Coefs.Sum(), evidence))
}

func jointEvidence[T comparable](ds []Dist[T]) (joint Evidence) {
	for _, d := range ds {
		joint = joint.Times(d.body.Evidence())
	}
	return joint
}

// Polynomial returns the polynomial of ascending outcomes. It and [Exponents]
// rely on wrap-around, which makes the distances right for signed outcomes too.
func Polynomial[N arith.Integer](ascending []N, ws weights.Vec) poly.Poly {
	exps := make([]uint64, len(ascending))
	for i, v := range ascending {
		exps[i] = uint64(v) - uint64(ascending[0])
	}
	return poly.Poly{Exps: exps, Coefs: ws}
}

// Exponents returns the outcomes that p stands for, given the least.
func Exponents[N arith.Integer](least N, p poly.Poly) []N {
	outcomes := make([]N, len(p.Exps))
	for i, exp := range p.Exps {
		outcomes[i] = least + N(exp)
	}
	return outcomes
}

// FitEnds returns least as an N. It halts with ErrOverflow unless both ends fit one.
func FitEnds[N arith.Integer](least, greatest *big.Int) (n N) {
	var back big.Int
	for _, exact := range []*big.Int{greatest, least} {
		if n = N(exact.Uint64()); exact.Sign() < 0 {
			n = N(exact.Int64())
		}
		if setInteger(&back, n).Cmp(exact) != 0 {
			halt.With(fault.ErrOverflow, "%s does not fit %T", exact.String(), n)
		}
	}
	return n
}

func setInteger[N arith.Integer](z *big.Int, n N) *big.Int {
	if n < 0 {
		return z.SetInt64(int64(n))
	}
	return z.SetUint64(uint64(n))
}
