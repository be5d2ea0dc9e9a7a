package bind_test

import (
	"errors"
	"fmt"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/models"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

// Backwards: kept is the chance of not being rejected, and paid is the cost of just those runs.
func TestMeanCostIsOverTheRunsThatAreNotRejected(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		start, k := chainOf(t, oracle.Observed[int])
		ends := rapid.IntRange(0, 3).Draw(t, "ends")
		done := func(s int) bool { return s >= len(k)-ends }
		mayStop := spread(len(k), func(s int, set []bool) bool {
			return done(s) || k.At(s).Evidence().Cmp(big.NewRat(1, 1)) < 0 || len(k.Measure(s).Observe(func(t int) bool { return set[t] })) > 0
		})
		moves := func(s int) bool { return mayStop[s] && !done(s) }
		price := func(from, to int) *big.Rat {
			if !moves(from) {
				return new(big.Rat)
			}
			return big.NewRat(int64((from+2*to)%5-2), int64(1+to%3))
		}
		a := make([][]*big.Rat, len(k))
		for s := range a {
			for to := range a {
				a[s] = append(a[s], oracle.Certain(s).Observe(is(to)).Mass())
				if moves(s) {
					a[s][to].Sub(a[s][to], k.Measure(s).Observe(is(to)).Mass())
				}
			}
		}
		var stops, owed []*big.Rat
		for s := range a {
			stops = append(stops, oracle.Certain(s).Observe(func(s int) bool { return !moves(s) }).Mass())
		}
		kept := oracle.Solve(a, stops)
		for s := range a {
			owed = append(owed, new(big.Rat))
			for to, chance := range k.Measure(s) {
				term := new(big.Rat).Mul(chance, kept[to])
				owed[s].Add(owed[s], term.Mul(term, price(s, to)))
			}
		}
		paid := oracle.Solve(a, owed)
		want := discrete.Expect(start, func(s int) *big.Rat { return paid[s] })
		chance := discrete.Expect(start, func(s int) *big.Rat { return kept[s] })

		calls := map[[2]int]int{}
		mean, err := bind.MeanCost(t.Context(), start, k.At, done, func(from, to int) *big.Rat {
			calls[[2]int{from, to}]++
			proptest.Equal(t, calls[[2]int{from, to}], 1)
			return price(from, to)
		})
		_, wantErr := bind.Until(t.Context(), start, k.At, done)
		proptest.Equal(t, fmt.Sprint(errors.Unwrap(err)), fmt.Sprint(errors.Unwrap(wantErr)))
		if chance.Sign() == 0 {
			proptest.Fails(t, err, discrete.ErrEmpty, "bind.MeanCost")
			proptest.Equal(t, mean, nil)
		} else {
			proptest.Equal(t, mean, want.Quo(want, chance))
		}
	})
}

// Rolling again until a roll is even would give 12.
func TestTheMeanTotalUntilASixGivenThatAllRollsWereEven(t *testing.T) {
	roll := func(int) discrete.Discrete[int] { return d6.Observe(even) }
	face := func(_, face int) *big.Rat { return big.NewRat(int64(face), 1) }
	proptest.Equal(t, proptest.Must(bind.MeanCost(t.Context(), discrete.Certain(0), roll, is(6), face)), big.NewRat(15, 2))
}

func TestBadCosts(t *testing.T) {
	_, err := bind.MeanCost(t.Context(), d6, discrete.Certain, even, nil)
	proptest.Fails(t, err, discrete.ErrInvalid, "bind.MeanCost", "cost is nil")
	_, err = bind.MeanCost(t.Context(), d6, discrete.Certain, even, func(from, _ int) *big.Rat { return models.OneIf(from == 3) })
	proptest.Fails(t, err, bind.ErrUnbounded, "state 3,")
	proptest.Equal[any](t, proptest.Recovered(func() {
		bind.MeanCost(t.Context(), d6, oracle.Table{d6}.At, even, func(int, int) *big.Rat { panic("mine") })
	}), "mine")
}
