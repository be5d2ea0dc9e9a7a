package fraction

import (
	"context"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

func TestCancelAgreesWithRat(t *testing.T) {
	var m Matcher
	proptest.Check(t, func(t *rapid.T) {
		shared := gen.Weight().Draw(t, "shared")
		x, y := gen.Weight().Draw(t, "x"), gen.Weight().Draw(t, "y")
		x.Mul(x, shared).Mul(x, big.NewInt(rapid.Int64Range(-1, 1).Draw(t, "sign")))
		y.Mul(y, shared)
		num, den, want := new(big.Int), new(big.Int), new(big.Rat).SetFrac(x, y)
		m.Cancel(context.Background(), num, den, x, y.Bits())
		proptest.Equal(t, []*big.Int{num, den}, []*big.Int{want.Num(), want.Denom()})
	})
}

func TestCommonScalesShortAndLongDenominators(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		var vs []*Value
		lcm := big.NewInt(1)
		for _, factor := range rapid.SliceOfN(gen.Weight(), 1, 6).Draw(t, "factors") {
			den := weights.Pow(weights.Nat{3}, rapid.SampledFrom([]int{0, 1, 1500, 1501, 4000}).Draw(t, "threes"))
			vs = append(vs, &Value{Num: *One, Den: den.Mul(den, factor)})
			lcm.Mul(lcm, new(big.Int).Quo(den, new(big.Int).GCD(nil, nil, lcm, den)))
		}
		got := Gather(context.Background(), vs)
		proptest.Equal(t, got.Den, lcm)
		for i, v := range vs {
			proptest.Equal(t, &got.Nums[i], new(big.Int).Quo(lcm, v.Den))
		}
	})
}
