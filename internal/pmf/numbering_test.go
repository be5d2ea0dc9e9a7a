package pmf

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

func TestIndexAgreesWithSearch(t *testing.T) {
	// Runs of neighbours take the shortcut, and the jumps between them leave it.
	run := rapid.Custom(func(t *rapid.T) []int {
		return weights.Consecutive(rapid.IntRange(0, 3*scanLimit).Draw(t, "from"), rapid.IntRange(0, scanLimit).Draw(t, "length"))
	})
	proptest.Check(t, func(t *rapid.T) {
		index := Index[int]{Expected: rapid.IntRange(0, 100).Draw(t, "expected")}
		var seen []int
		var got, want []int32
		for _, runs := range rapid.SliceOf(rapid.SliceOfN(run, 0, 3)).Draw(t, "branches") {
			got = index.AppendSlots(got, slices.Concat(runs...))
			for _, v := range slices.Concat(runs...) {
				if !slices.Contains(seen, v) {
					seen = append(seen, v)
				}
				want = append(want, int32(slices.Index(seen, v)))
			}
		}
		proptest.Equal(t, got, want)
		proptest.Equal(t, index.Outcomes, seen)
		for v := range 4 * scanLimit {
			proptest.Equal(t, index.Find(v), slices.Index(seen, v))
		}
	})
}

func TestAColdIndexAgreesWithAMap(t *testing.T) {
	var index Index[int]
	slots := map[int]int32{}
	for from := 0; from < 2*coldEntries; from += 1000 {
		vs := weights.Consecutive(from/2, 1000)
		for i := 0; i < len(vs); i += 1 + from%7 {
			vs[i] = vs[i] * 7919 % coldEntries
		}
		for i, got := range index.AppendSlots(nil, vs) {
			if _, isKnown := slots[vs[i]]; !isKnown {
				slots[vs[i]] = int32(len(slots))
			}
			if got != slots[vs[i]] {
				t.Fatalf("%d has slot %d, want %d", vs[i], got, slots[vs[i]])
			}
		}
	}
	proptest.Equal(t, index.slots.isCold(), true)
}

func TestNumbersAreToldApartByValue(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		var rats Index[*big.Rat]
		var ints Index[*big.Int]
		var halves Index[int64]
		for _, n := range rapid.SliceOf(rapid.Int64Range(-20, 20)).Draw(t, "numbers") {
			proptest.Equal(t, rats.Find(big.NewRat(n, 2)), halves.Find(n))
			want := halves.Slot(n)
			proptest.Equal(t, rats.Slot(big.NewRat(3*n, 6)), want)
			proptest.Equal(t, ints.Slot(new(big.Int).Lsh(big.NewInt(n), 70)), want)
		}
		proptest.Equal(t, rats.Find(new(big.Rat)), halves.Find(0))
		proptest.Equal(t, rats.Slot(nil), len(halves.Outcomes))
	})
}

// BenchmarkNumber numbers n strings, and finds each three times more.
func BenchmarkNumber(b *testing.B) {
	for _, n := range []int{8, scanLimit, scanLimit + 1, 32} {
		var vs []string
		for i := range 4 * n {
			vs = append(vs, fmt.Sprint("outcome ", i*i*i%n))
		}
		for i := range n {
			vs[i] = fmt.Sprint("outcome ", i)
		}
		slots := make([]int32, len(vs))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				number(new(numbering), nil, vs, slots)
			}
		})
	}
}
