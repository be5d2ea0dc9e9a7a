package factor

import (
	"context"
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
	allOnes := new(big.Int).Lsh(big.NewInt(1), uint(weights.WordBits*rapid.IntRange(1, fewLimbs+1).Draw(t, "limbs")))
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
		sums, maxima, pairs := map[uint64]*big.Int{}, map[uint64]*big.Int{}, int64(0)
		for a, xValue := range byKey(xKeys, x) {
			for b, yValue := range byKey(yKeys, y) {
				if (a^b)&xKeys.Mask&yKeys.Mask != 0 {
					continue
				}
				key, product := (a|b)&keep, new(big.Int).Mul(xValue, yValue)
				if sums[key] == nil {
					sums[key], maxima[key] = new(big.Int), product
				}
				if sums[key].Add(sums[key], product); product.Cmp(maxima[key]) > 0 {
					maxima[key] = product
				}
				pairs++
			}
		}
		proptest.Equal(t, space.Match(xKeys, yKeys), pairs)
		keys, terms, _ := space.Join(ctx, keep)
		z := proptest.Must(space.Sum(ctx, len(keys.List), terms, x, y))
		proptest.Equal(t, byKey(keys, z), sums)
		proptest.Equal(t, z.Bits, z.Max().BitLen())
		space.Free(z)
		z, _, _ = Max(ctx, len(keys.List), terms, x, y)
		proptest.Equal(t, byKey(keys, z), maxima)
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
		z := proptest.Must(new(Space).Sum(ctx, entries, terms, ValuesOf(weights.FromInts([]*big.Int{n})), ValuesOf(weights.Ones(1))))
		for _, sum := range z.Ints() {
			proptest.Equal(t, sum, new(big.Int).Mul(n, big.NewInt(each)))
		}
	}
}
