package factor

import (
	"context"
	"math"
	"math/big"
	"runtime"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

var ctx = context.Background()

// drawTable returns a table within mask, whose numbers are of one class of length.
func drawTable(t *rapid.T, mask uint64) (Keys, Values) {
	keys := Keys{Mask: mask & rapid.Uint64().Draw(t, "mask")}
	key := rapid.Map(rapid.Uint64(), func(k uint64) uint64 { return k * golden & keys.Mask })
	keys.List = rapid.SliceOfNDistinct(key, 1, 60, rapid.ID).Draw(t, "keys")
	allOnes := new(big.Int).Lsh(big.NewInt(1), uint(weights.WordBits*rapid.IntRange(1, 4).Draw(t, "limbs")))
	allOnes.Sub(allOnes, big.NewInt(1))
	number := rapid.Map(rapid.OneOf(rapid.Just(allOnes), gen.Weight()), func(w *big.Int) *big.Int { return new(big.Int).And(w, allOnes) })
	if rapid.IntRange(0, 3).Draw(t, "class") == 3 {
		number = gen.Small()
	}
	return keys, ValuesOf(weights.FromInts(rapid.SliceOfN(number, len(keys.List), len(keys.List)).Draw(t, "numbers")))
}

func byKey(keys Keys, values Values) map[uint64]*big.Int {
	table := map[uint64]*big.Int{}
	for i, key := range keys.List {
		table[key] = values.At(i).Int()
	}
	return table
}

func TestProductsAreThoseOfEveryPair(t *testing.T) {
	var space Space // shared, so that what one product leaves behind would show
	check := func(t *rapid.T) {
		mask := rapid.SampledFrom([]uint64{0xff, 0x3f00, 0x8000_0101_0010_00c1}).Draw(t, "bits") // keys as slots, and hashed
		xKeys, x := drawTable(t, mask)
		yKeys, y := drawTable(t, mask)
		keep := (xKeys.Mask | yKeys.Mask) & rapid.Uint64().Draw(t, "keep")
		sums, pairs := map[uint64]*big.Int{}, int64(0)
		for a, xValue := range byKey(xKeys, x) {
			for b, yValue := range byKey(yKeys, y) {
				if (a^b)&xKeys.Mask&yKeys.Mask != 0 {
					continue
				}
				key, product := (a|b)&keep, new(big.Int).Mul(xValue, yValue)
				if sums[key] == nil {
					sums[key] = new(big.Int)
				}
				sums[key].Add(sums[key], product)
				pairs++
			}
		}
		proptest.Equal(t, space.Match(xKeys, yKeys), pairs)
		keys, terms := space.Join(ctx, keep)
		z := Sum(ctx, len(keys.List), terms, x, y)
		proptest.Equal(t, byKey(keys, z), sums)
		proptest.Equal(t, z.Bits, z.Max().BitLen())
		rounded := Sum(ctx, len(keys.List), terms, inFloats(x), inFloats(y))
		for i, sum := range rounded.Floats {
			if exact := z.At(i); !exact.IsZero() && math.Abs(sum.Over(FloatOf(exact)).Float64()-1) > 1e-12 {
				t.Fatalf("floats give %v for %v", sum, exact.Int())
			}
		}
	}
	proptest.Check(t, func(t *rapid.T) {
		for range 4 {
			check(t)
		}
	})
}

func TestCoresShareALongSum(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	const entries, each = 7, 100_000
	terms := new(Space).Pairs(entries*each, 1)
	for i := range terms.Z {
		terms.X[i], terms.Z[i] = 0, int32(i%entries)
	}
	for _, bits := range []uint{1, 200} {
		n := new(big.Int).Lsh(big.NewInt(1), bits)
		z := Sum(ctx, entries, terms, ValuesOf(weights.FromInts([]*big.Int{n})), ValuesOf(weights.Ones(1)))
		for _, sum := range z.Ints() {
			proptest.Equal(t, sum, new(big.Int).Mul(n, big.NewInt(each)))
		}
	}
}

func inFloats(v Values) Values {
	floats := make([]Float, v.Len())
	for i := range floats {
		floats[i] = FloatOf(v.At(i))
	}
	return Values{Floats: floats}
}

func TestFloatsNeitherOverflowNorUnderflow(t *testing.T) {
	number := rapid.Custom(func(t *rapid.T) *big.Int {
		return new(big.Int).Lsh(big.NewInt(rapid.Int64Range(1, math.MaxInt64).Draw(t, "leading")), rapid.UintRange(0, 2000).Draw(t, "shift"))
	})
	proptest.Check(t, func(t *rapid.T) {
		a, b, c := number.Draw(t, "a"), number.Draw(t, "b"), number.Draw(t, "c")
		got := FloatOf(a.Bits()).Over(FloatOf(b.Bits())).Plus(FloatOf(c.Bits()).Over(FloatOf(a.Bits()))).Times(FloatOf(b.Bits()))
		num := new(big.Int).Add(new(big.Int).Mul(a, a), new(big.Int).Mul(b, c))
		if want := weights.LogRatio(num.Bits(), a.Bits()); math.Abs(got.Log()-want) > 1e-11 {
			t.Fatalf("the logarithm is %g, want %g", got.Log(), want)
		}
	})
}

// Added one after another, these tenths would be out by three times as much as is allowed here.
func TestALongSumOfFloatsStaysAccurate(t *testing.T) {
	const n = 4 * longSum
	terms := Terms{make([]int32, n), make([]int32, n), make([]int32, n)}
	sum := Sum(ctx, 1, terms, Values{Floats: []Float{{frac: 0.1}}}, Values{Floats: []Float{{frac: 1.0 / n}}}).Floats[0].Float64()
	if math.Abs(sum/0.1-1) > 2e-11 {
		t.Fatalf("the sum is %v", sum)
	}
}
