package policy

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/internal/weights"
)

// The lengths put chances and values on both sides of where floats overflow, go
// subnormal and underflow.
func TestAnEstimateIsWithinItsBoundOfTheExactWorth(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	number := func(lengths ...int) *big.Int {
		x := new(big.Int).SetUint64(r.Uint64()>>r.IntN(64) | 1)
		return x.Add(x.Lsh(x, uint(lengths[r.IntN(len(lengths))])), big.NewInt(r.Int64N(2)))
	}
	narrow := 0
	const trials = 3000
	for trial := range trials {
		lengths := [][]int{{0}, {0, 60}, {0, 0, 500, 1000, 1040, 1080, 2100}}[trial%3]
		value := func() *fraction.Value {
			num := number(lengths...)
			return &fraction.Value{Num: *num.Mul(num, big.NewInt(r.Int64N(3)-1)), Den: number(lengths...)}
		}
		n := 2 + r.IntN(1+trial%20)
		g := &Game{Graph: new(markov.Graph), Gains: new(markov.Gains)}
		var targets []int32
		var ws []*big.Int
		for s := range int32(n) {
			targets, ws = append(targets, s), append(ws, number(lengths...))
		}
		vec := weights.FromInts(ws)
		g.Add(targets, weights.Term{Share: weights.One, Over: vec.Sum().Trim(), Weights: vec}, false)
		g.Gains.Add(value())
		for range n {
			g.EndState()
		}
		y := &solver{Game: g, ctx: t.Context(), calc: fraction.NewCalculator(t.Context()), open: []bool{true}}
		y.round(0)
		for range 1 + trial%2 { // the first of two is the toll
			y.valuation = y.newValuation(g.Gains, y.valuation)
			for _, s := range targets {
				y.set(s, value(), 0)
			}
		}

		sum, over := y.worth(new(fraction.Value), 0, 0)
		exact := sum.Rat(t.Context())
		exact.Quo(exact, new(big.Rat).SetInt(over.Int()))
		e := y.estimate(0, 0)
		b := struct{ low, high float64 }{e.worth - e.bound, e.worth + e.bound}
		low, high := new(big.Rat).SetFloat64(b.low), new(big.Rat).SetFloat64(b.high) // nil unless finite
		if low != nil && low.Cmp(exact) > 0 || high != nil && high.Cmp(exact) < 0 || b.low > 0 && low == nil || b.high < 0 && high == nil {
			t.Fatalf("trial %d: %v is not in [%v, %v]", trial, new(big.Float).SetRat(exact), b.low, b.high)
		}
		if b.high-b.low < 1e-10*max(b.high, -b.low) {
			narrow++
		}
	}
	if narrow < trials*2/3 {
		t.Errorf("only %d of %d bounds are narrow", narrow, trials)
	}
}
