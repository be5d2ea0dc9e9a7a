package discrete

import (
	"math"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// TotalVariation returns the most by which p and q differ on the probability of
// any event: 0 if they agree, and 1 if they have no outcome in common.
func TotalVariation[T comparable](p, q Discrete[T]) *big.Rat {
	a, b, inB := bothPossible("discrete.TotalVariation", p, q)

	// The event is that of the outcomes which p makes likelier.
	inP, inQ := make(weights.Nat, len(a.Total())), make(weights.Nat, len(b.Total()))
	var cross weights.Cross
	for i := range a.Len() {
		w := inB(i)
		if cross.Exceeds(a.Weight(i), a.Total(), w, b.Total()) {
			inP.Add(a.Weight(i))
			inQ.Add(w)
		}
	}
	excess := weights.Mul(inP, b.Total()).Minus(weights.Mul(inQ, a.Total()))
	return weights.Ratio(excess, weights.Mul(a.Total(), b.Total()))
}

// KL returns the Kullback-Leibler divergence of p from q, Σ p·log₂(p/q), in
// bits. It is +Inf if p has an outcome that q lacks.
func KL[T comparable](p, q Discrete[T]) float64 {
	a, b, inB := bothPossible("discrete.KL", p, q)

	// Adding Σ(q - p), which is 0, makes every term p·ln(p/q) - p + q positive,
	// so nothing cancels when the two are close.
	nats, onlyInQ := 0.0, slices.Clone(b.Total())
	var cross weights.Cross
	for i := range a.Len() {
		w := inB(i)
		if w.IsZero() {
			return math.Inf(1)
		}
		onlyInQ.Sub(w)
		inP, inQ := cross.Products(a.Weight(i), a.Total(), w, b.Total())
		pv, qv := weights.FloatRatio(a.Weight(i), a.Total()), weights.FloatRatio(w, b.Total())
		if excess := weights.Excess(inP, inQ); math.Abs(excess) < 1.0/8 {
			nats += qv * divergenceNear(excess)
		} else {
			nats += pv*weights.LogRatio(inP, inQ) - pv + qv
		}
	}
	return (nats + weights.FloatRatio(onlyInQ, b.Total())) / math.Ln2
}

// divergenceNear returns (1+x)·ln(1+x) - x for |x| < 1/8, by its power series.
func divergenceNear(x float64) float64 {
	sum := 0.0
	for k := 20.0; k >= 2; k-- {
		sum = 1/(k*(k-1)) - x*sum
	}
	return x * x * sum
}

// bothPossible returns the Bodies of p and q, and the weight in q of each outcome of p.
func bothPossible[T comparable](op fault.Op, p, q Discrete[T]) (a, b *pmf.Body, inB func(i int) weights.Nat) {
	a, b = pmf.BodyOf(p), pmf.BodyOf(q)
	op.Check(a.CheckPossible("p"))
	op.Check(b.CheckPossible("q"))
	return a, b, pmf.Beside(op, p, q)
}
