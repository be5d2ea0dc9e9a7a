package pmf

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

func TestIndexAgreesWithSearch(t *testing.T) {
	// Runs of neighbours take the shortcut, and the jumps between them leave it.
	run := rapid.Custom(func(t *rapid.T) (vs []int) {
		from := rapid.IntRange(0, 2*scanLimit).Draw(t, "from")
		for i := range rapid.IntRange(0, scanLimit).Draw(t, "length") {
			vs = append(vs, from+i)
		}
		return vs
	})
	proptest.Check(t, func(t *rapid.T) {
		var index Index[int]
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
	})
}

// BenchmarkIndex builds a set of n strings and finds each four times.
func BenchmarkIndex(b *testing.B) {
	for _, n := range []int{8, 16, 32} {
		var vs []string
		for i := range n {
			vs = append(vs, fmt.Sprint("outcome ", i))
		}
		b.Run(fmt.Sprint("scan", n), func(b *testing.B) {
			for b.Loop() {
				for i := range 4 * n {
					_ = slices.Index(vs, vs[i%n])
				}
			}
		})
		b.Run(fmt.Sprint("hash", n), func(b *testing.B) {
			for b.Loop() {
				index := indexOf(vs)
				for i := range 4 * n {
					_ = index.Find(vs[i%n])
				}
			}
		})
	}
}

func TestALargeMixtureNumbersItsOutcomesInOrder(t *testing.T) {
	const n = coldEntries
	scattered := func(i int) int { return i * 7919 % (n - 1) }
	m, one := NewMixture[int](weights.Nat{2 * n}, 1), weights.Term{Share: weights.One, Over: weights.One, Weights: weights.Ones(1)}
	var want []int
	for i := range 2 * (n - 1) {
		if i < n-1 {
			want = append(want, scattered(i))
		}
		if m.Add([]int{scattered(i % (n - 1))}, one) != nil {
			t.Fatal("refused")
		}
	}
	d := proptest.Must(m.Result(Evidence{}))
	proptest.Equal(t, slices.Equal(d.Outcomes(), want), true)
	proptest.Equal(t, d.Total(), weights.Nat{n - 1})
}
