package fraction

import (
	"context"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestSumsAndComparisonsAgreeWithRat(t *testing.T) {
	ctx := context.Background()
	c := NewCalculator(ctx)
	proptest.Check(t, func(t *rapid.T) {
		dens := rapid.SampledFrom([]*rapid.Generator[*big.Int]{gen.Small(), gen.Weight()}).Draw(t, "dens")
		var sums [2]Value
		var want [2]big.Rat
		over := rapid.SliceOfN(gen.Weight(), 2, 2).Draw(t, "over")
		for range rapid.IntRange(0, 6).Draw(t, "terms") {
			i, w := rapid.IntRange(0, 1).Draw(t, "sum"), gen.Weight().Draw(t, "w")
			num, den := big.NewInt(rapid.Int64Range(-9, 9).Draw(t, "num")), dens.Draw(t, "den")
			c.AddTimes(&sums[i], w.Bits(), num, den)
			c.Trim(&sums[i])
			want[i].Add(&want[i], new(big.Rat).SetFrac(num.Mul(num, w), den))
			proptest.Equal(t, sums[i].Rat(ctx), &want[i])
		}
		for i := range want {
			want[i].Quo(&want[i], new(big.Rat).SetInt(over[i]))
		}
		proptest.Equal(t, c.Compare(&sums[0], over[0].Bits(), &sums[1], over[1].Bits()), want[0].Cmp(&want[1]))
	})
}

func TestOneLongDenominatorAmongManyIsRefused(t *testing.T) {
	const n = 1 << 12
	vs := make([]*Value, n)
	for i := range vs {
		vs[i] = &Value{Num: *big.NewInt(1), Den: One}
	}
	vs[n-1].Den = proptest.Pow2(uint(8*NewRoom()/n - 1))
	proptest.Equal(t, halt.Catch(func() { commonOf(t.Context(), vs, NewRoom().CheckFor) }), nil)
	vs[n-1].Den = proptest.Pow2(uint(8 * NewRoom() / n))
	proptest.Fails(t, halt.Catch(func() { commonOf(t.Context(), vs, NewRoom().CheckFor) }), fault.ErrTooLarge, "exact numbers", "GOMEMLIMIT")
}
