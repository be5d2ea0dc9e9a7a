package weights

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/proptest"
)

// nats favours limbs of all ones, which carry furthest.
func nats(most int) *rapid.Generator[Nat] {
	limb := rapid.OneOf(rapid.Just[uint](math.MaxUint), rapid.Uint())
	return rapid.Map(rapid.SliceOfN(limb, 0, most), func(limbs []uint) (x Nat) {
		for _, w := range limbs {
			x = append(x, big.Word(w))
		}
		return x
	})
}

func TestNatAgreesWithBigInt(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		x, y, start := nats(30).Draw(t, "x"), nats(30).Draw(t, "y"), nats(30).Draw(t, "z")
		want := new(big.Int).Mul(x.Int(), y.Int())
		want.Add(want, start.Int())
		z := make(Nat, len(want.Bits()))
		z.Set(start)
		z.AddMul(x, y, new(big.Int))
		proptest.Equal(t, z.Int(), want)
		z.Sub(Mul(x, y))
		proptest.Equal(t, z.Int(), start.Int())

		m := rapid.UintMin(1).Draw(t, "m")
		proptest.Equal(t, uint64(x.ModWord(big.Word(m))), new(big.Int).Mod(x.Int(), new(big.Int).SetUint64(uint64(m))).Uint64())

		shift := rapid.IntRange(-70, 300).Draw(t, "shift")
		shifted := new(big.Int).Lsh(x.Int(), 70)
		shifted.Rsh(shifted, uint(shift+70)).Mod(shifted, proptest.Pow2(64))
		proptest.Equal(t, x.Shifted(shift), shifted.Uint64())
	})
}

func TestAddMulAtItsThreshold(t *testing.T) {
	const short, long = bigFactorLimbs, bigProductLimbs / bigFactorLimbs
	for _, size := range [][2]int{{long, short}, {long - 1, short}, {2 * long, short - 1}} {
		x, y := slices.Repeat(Nat{math.MaxUint}, size[0]), slices.Repeat(Nat{math.MaxUint}, size[1])
		z := make(Nat, len(x)+len(y))
		z.AddMul(x, y, new(big.Int))
		proptest.Equal(t, z.Int(), new(big.Int).Mul(x.Int(), y.Int()))
	}
}

func TestReduceUndoesAnyScale(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		ws := rapid.SliceOfN(gen.Weight(), 1, 6).Draw(t, "ws")
		ws = append(ws, new(big.Int), new(big.Int).Add(ws[0], big.NewInt(1)))
		scale := gen.Weight().Draw(t, "scale")
		var scaled []*big.Int
		for _, w := range ws {
			scaled = append(scaled, new(big.Int).Mul(w, scale))
		}
		proptest.Equal(t, FromInts(scaled).Reduce().Cells(), FromInts(ws).Cells())
	})
}

func TestCheckSizeAtTheLimits(t *testing.T) {
	most := float64(budget.Outcomes.Count())
	bits := 8 * float64(budget.ResultBytes()) / most
	proptest.Equal(t, CheckSize(most, bits), nil)
	proptest.Fails(t, CheckSize(most+1, 1), fault.ErrTooLarge, fmt.Sprintf("%.0f outcomes", most+1))
	proptest.Fails(t, CheckSize(most, bits+1), fault.ErrTooLarge, "GOMEMLIMIT")
}

func BenchmarkAddMul(b *testing.B) {
	for _, size := range [][2]int{{4, 4}, {8, 8}, {12, 12}, {16, 16}, {32, 32}, {128, 2}, {128, 4}, {128, 8}, {128, 16}} {
		x, y := slices.Repeat(Nat{12345}, size[0]), slices.Repeat(Nat{54321}, size[1])
		z, scratch := make(Nat, len(x)+len(y)+1), new(big.Int)
		b.Run(fmt.Sprint("limbs", size), func(b *testing.B) {
			for b.Loop() {
				z.addMulLimbs(x, y)
			}
		})
		b.Run(fmt.Sprint("big", size), func(b *testing.B) {
			for b.Loop() {
				z.addMulBig(x, y, scratch)
			}
		})
	}
}

func TestFractionsAgreeWithRat(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		draw := func() *big.Int { return gen.Weight().Draw(t, "n") }
		x, y := new(big.Rat).SetFrac(draw(), draw()), new(big.Rat).SetFrac(draw(), draw())
		proptest.Equal(t, MulRats(x, y), new(big.Rat).Mul(x, y))

		// Beside a tie, and down through the subnormal numbers.
		num := new(big.Int).Add(proptest.Pow2(200), proptest.Pow2(rapid.UintRange(146, 199).Draw(t, "tie")))
		num.Add(num, big.NewInt(rapid.Int64Range(-1, 1).Draw(t, "hair")))
		for _, den := range []*big.Int{proptest.Pow2(201), proptest.Pow2(rapid.UintRange(1220, 1280).Draw(t, "scale")), new(big.Int).Add(num, draw())} {
			want, _ := new(big.Rat).SetFrac(num, den).Float64()
			proptest.Equal(t, Nearest(num.Bits(), den.Bits()), want)
		}
	})
}

// Each number lacks one factor, so the first guesses at the GCD are too large.
func TestReduceGivesBackWhatItTookTooMuch(t *testing.T) {
	lcm := Pow(Nat{2 * 3 * 5 * 7 * 11 * 13}, 20)
	for _, odd := range []int{0, 1, 5, 11} {
		var ws, scaled []*big.Int
		for i := range 12 {
			w := new(big.Int).Mul(lcm, big.NewInt(int64(i+1)))
			if i == odd {
				w.Add(w, big.NewInt(1))
			}
			ws, scaled = append(ws, w), append(scaled, new(big.Int).Mul(w, proptest.Pow2(200)))
		}
		v := FromInts(scaled)
		gcd := v.divideByMost(t.Context(), Mul(lcm.Bits(), proptest.Pow2(200).Bits()))
		proptest.Equal(t, gcd.Int(), proptest.Pow2(200))
		proptest.Equal(t, v.Ints(), ws)
		proptest.Equal(t, FromInts(scaled).Reduce().Ints(), ws)
	}
}

func TestChooseAgreesWithBigInt(t *testing.T) {
	for _, c := range [][2]int{{5, -1}, {5, 6}, {0, 0}, {200, 64}, {1024, 512}, {1031, 513}, {4000, 2900}, {math.MaxInt, 0}, {math.MaxInt, 3}} {
		want := new(big.Int)
		if c[1] >= 0 {
			want.Binomial(int64(c[0]), int64(c[1]))
		}
		proptest.Equal(t, Combinations(c[0], c[1]), want)
	}
}

func TestFloatsAsPrintedAgreeWithRat(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		xs := append(rapid.SliceOfN(rapid.Float64Range(0, math.MaxFloat64), 0, 4).Draw(t, "xs"), 250)
		v := AllAsPrinted(xs)
		for i, x := range xs {
			want, _ := new(big.Rat).SetString(fmt.Sprint(x))
			proptest.Equal(t, AsPrinted(-x), new(big.Rat).Neg(want))
			proptest.Equal(t, Ratio(Mul(v.At(i), Nat{250}), v.At(len(xs)-1)), want)
		}
	})
}
