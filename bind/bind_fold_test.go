package bind_test

import (
	"math"
	"math/big"
	"math/bits"
	"runtime"
	"runtime/debug"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

func bindTimes[S comparable](d discrete.Discrete[S], n int, step func(S) discrete.Discrete[S]) discrete.Discrete[S] {
	for range n {
		d = bind.Bind(d, step)
	}
	return d
}

// Iterate and Fold put off reducing, and past 16 steps Iterate may square the matrix.
func TestLongRunsEqualOneBindAtATime(t *testing.T) {
	short := rapid.Custom(func(t *rapid.T) discrete.Discrete[int] {
		d := discrete.Uniform(rapid.SliceOfN(rapid.IntRange(0, 4), 1, 3).Draw(t, "next")...)
		return rapid.SampledFrom([]discrete.Discrete[int]{d, d, d, d.Observe(even)}).Draw(t, "observed")
	})
	proptest.Check(t, func(t *rapid.T) {
		start, k, n := observed.Draw(t, "start"), sensors.Draw(t, "k"), rapid.IntRange(0, 40).Draw(t, "n")
		if rapid.Bool().Draw(t, "long") {
			k, n = oracle.Kernel(short).Draw(t, "short"), rapid.IntRange(100, 700).Draw(t, "many")
		}
		want, asked := bindTimes(start, n, k.At), map[int]int{}
		got := bind.Iterate(start, n, func(s int) discrete.Discrete[int] { asked[s]++; return k.At(s) })
		folded := bind.Fold(start, make([]bool, n), func(s int, _ bool) discrete.Discrete[int] { return k.At(s) })
		for _, d := range []discrete.Discrete[int]{got, folded} {
			proptest.Equal(t, d, want)
			proptest.Equal(t, d.Support(), want.Support())
		}
		for _, times := range asked {
			proptest.Equal(t, times, 1)
		}
	})
}

func TestIterateAsksOnlyAboutStatesThatTakeAStep(t *testing.T) {
	var asked []int
	bind.Iterate(discrete.Certain(0), 3, func(s int) discrete.Discrete[int] {
		asked = append(asked, s)
		return discrete.Uniform(s+1, s-1)
	})
	proptest.Equal(t, asked, []int{0, 1, -1, 2, -2})
}

func TestIterateLeapsRoundCycles(t *testing.T) {
	turn := func(s int) discrete.Discrete[int] { return discrete.Certain(s/7*7 + (s+1)%7) }
	start := discrete.Weighted([]int{8, 3}, 1, 2)
	got := bind.Iterate(start, math.MaxInt, turn)
	want := bindTimes(start, math.MaxInt%7, turn)
	proptest.Equal(t, got, want)
	proptest.Equal(t, got.Support(), want.Support())
}

func TestIterateDoesNotStepThroughASmallChain(t *testing.T) {
	const steps = 100_000
	var got discrete.Discrete[bool]
	stay := func(s bool) discrete.Discrete[bool] { return discrete.Weighted([]bool{s, !s}, 2, 1) }
	if bytes := proptest.Allocated(func() { got = bind.Iterate(discrete.Certain(true), steps, stay) }); bytes > 20<<20 {
		t.Errorf("took %d bytes", bytes)
	}
	total := new(big.Int).Exp(big.NewInt(3), big.NewInt(steps), nil)
	proptest.Equal(t, got.Total(), total)
	proptest.Equal(t, new(big.Int).Sub(got.Weight(true), got.Weight(false)), big.NewInt(1))

	if bits.UintSize == 64 {
		proptest.Panics(t, func() { bind.Iterate(discrete.Certain(true), math.MaxInt, stay) }, discrete.ErrTooLarge, "bind.Iterate")
	}
}

func TestIterateGoesOnPastWhatItCanRemember(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(64 << 20))
	const most = 1 << 18
	step := func(s int) discrete.Discrete[int] {
		if s == -1 {
			return discrete.Between(0, most-1)
		}
		if s < 0 {
			return discrete.Certain(s + 1)
		}
		return discrete.Certain(s % 2)
	}
	proptest.Equal(t, bind.Iterate(discrete.Certain(-3), 5, step), discrete.Uniform(0, 1))
}

func TestIterateStepsWhereThePowerWouldCancel(t *testing.T) {
	forgetful := discrete.Weighted([]int{0, 1}, 1, 1<<30)
	var got discrete.Discrete[int]
	bytes := proptest.Allocated(func() { got = bind.Iterate(d6, 100_000, func(int) discrete.Discrete[int] { return forgetful }) })
	proptest.Equal(t, got, forgetful)
	if bytes > 40<<20 {
		t.Errorf("took %d bytes", bytes)
	}
}

func TestIterateForgetsOnlyStatesThatDoNotReturn(t *testing.T) {
	type urn struct{ red, black int }
	var heap, most runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&heap)
	const draws = 800 // which pass 320,000 states
	last := bind.Iterate(discrete.Certain(urn{1, 1}), draws, func(u urn) discrete.Discrete[urn] {
		if u.red == draws {
			runtime.GC()
			runtime.ReadMemStats(&most)
		}
		return discrete.Weighted([]urn{{u.red + 1, u.black}, {u.red, u.black + 1}}, u.red, u.black)
	})
	proptest.Equal(t, bind.Map(last, func(u urn) int { return u.red }), discrete.Between(1, draws+1))
	if held := int64(most.HeapAlloc - heap.HeapAlloc); held > 12<<20 {
		t.Errorf("held %d bytes", held)
	}

	// 72,000 states are past the size that is always remembered, and a twenty-fourth hold mass.
	calls := 0
	bind.Iterate(discrete.Between(0, 2999), 50, func(s int) discrete.Discrete[int] { calls++; return discrete.Certain((s + 3000) % 72_000) })
	proptest.Equal(t, calls, 72_000)
}

func TestIterateRemembersAgainOnceAStateReturns(t *testing.T) {
	const period, laps = 100_000, 8
	calls := 0
	bind.Iterate(discrete.Certain(0), laps*period, func(s int) discrete.Discrete[int] { calls++; return discrete.Certain((s + 1) % period) })
	if calls > 3*period {
		t.Errorf("step was called %d times", calls)
	}
}
