package weights

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/testkit/proptest"
)

// Each term here puts all of its mass in one cell, so the bounds that keep words
// and cells from overflowing are met with nothing to spare.
func TestMixAtItsBounds(t *testing.T) {
	share := rapid.SampledFrom([]big.Word{1, 3, math.MaxUint / 4, math.MaxUint / 3, math.MaxUint/2 + 1, math.MaxUint})
	term := rapid.Custom(func(t *rapid.T) Term {
		over := Nat{big.Word(rapid.IntRange(1, 7).Draw(t, "over"))}
		return Term{Nat{share.Draw(t, "share")}, over, Vec{over, 1}}
	})
	proptest.Check(t, func(t *rapid.T) {
		rounds := rapid.SliceOfN(rapid.SliceOfN(term, 1, 4), 1, 3).Draw(t, "rounds")
		shares := new(big.Int)
		for _, terms := range rounds {
			for _, term := range terms {
				shares.Add(shares, term.Share.Int())
			}
		}
		m := Mix{Bound: shares.Bits()}
		for _, terms := range rounds {
			m.Rescale(1, m.LCM(terms))
			m.Add(terms, make([]int32, len(terms)))
		}
		proptest.Equal(t, Ratio(m.Cells.At(0), m.Denominator.Bits()), new(big.Rat).SetInt(shares))
	})
}

func TestARescaleForgetsTheLastQuotient(t *testing.T) {
	wide := Nat{0, 1}
	half, third, fifth := Term{wide, Nat{2}, Ones(1)}, Term{wide, Nat{3}, Ones(1)}, Term{wide, Nat{5}, Ones(1)}
	m := Mix{Bound: Nat{0, 2}}
	for _, terms := range [][]Term{{third, half}, {half, fifth}} {
		m.Rescale(2, m.LCM(terms))
		m.Add(terms, []int32{0, 1})
	}
	proptest.Equal(t, m.Cells.Reduce().limbs, []big.Word{25, 21})
}

func TestLCMGivesUpEarly(t *testing.T) {
	xs := make([]Nat, 1<<16)
	for i := range xs {
		xs[i] = Nat{1}
	}
	xs[0] = proptest.Pow2(1 << 20).Bits()
	err := halt.Catch(func() { LCM(xs) })
	proptest.Fails(t, err, fault.ErrTooLarge, "65536 weights")
}
