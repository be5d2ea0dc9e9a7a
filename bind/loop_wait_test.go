package bind_test

import (
	"encoding/json"
	"math"
	"math/big"
	"runtime/debug"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/internal/testkit/models"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestDurationEqualsIterateOnStateAndSteps(t *testing.T) {
	type timed struct{ state, steps int }
	for _, steps := range []func(*rapid.Generator[int]) *rapid.Generator[discrete.Discrete[int]]{discretetest.Of[int], oracle.Observed[int]} {
		proptest.Check(t, func(t *rapid.T) {
			start, k := chainOf(t, steps)
			limit, ends := rapid.IntRange(0, 6).Draw(t, "limit"), rapid.IntRange(0, 3).Draw(t, "ends")
			done := func(s int) bool { return s >= len(k)-ends }
			last := bind.Iterate(bind.Map(start, func(s int) timed { return timed{s, 0} }), limit, func(now timed) discrete.Discrete[timed] {
				if done(now.state) {
					return discrete.Certain(now)
				}
				return bind.Map(k.At(now.state), func(s int) timed { return timed{s, now.steps + 1} })
			})
			got := bind.Duration(start, limit, k.At, done).Capped()
			proptest.Equal(t, got, bind.Map(last, func(end timed) int {
				if done(end.state) {
					return end.steps
				}
				return limit + 1
			}))
			proptest.Equal(t, slices.IsSorted(got.Support()), true)
		})
	}
}

func TestDurationLooksNoFurtherThanItsLimit(t *testing.T) {
	var stepped []int
	got := bind.Duration(discrete.Certain(1), 3, func(s int) discrete.Discrete[int] {
		stepped = append(stepped, s)
		return discrete.Uniform(s-1, s+1)
	}, is(0)).Capped()
	proptest.Equal(t, got, discrete.Weighted([]int{1, 3, 4}, 4, 1, 3))
	proptest.Equal(t, stepped, []int{1, 2, 3})
}

func TestDurationDoesNotWaitForRunsThatNeverEnd(t *testing.T) {
	k := oracle.Table{discrete.Uniform(1, 2), discrete.Certain(4), discrete.Uniform(2, 3), discrete.Certain(2)}
	proptest.Equal(t, bind.Duration(discrete.Certain(0), 1e9, k.At, is(4)).Capped(), discrete.Uniform[int](2, 1e9+1))
	proptest.Panics(t, func() { bind.Duration(discrete.Certain(0), math.MaxInt, k.At, is(4)).Capped() }, discrete.ErrOverflow, "bind.Wait.Capped")
}

func TestDurationOfAGachaGame(t *testing.T) {
	c := models.Gacha(7)
	mean := discrete.Mean(bind.Duration(c.Start, math.MaxInt, c.Step, c.Done).Capped())
	proptest.Equal(t, mean.FloatString(3), "654.122")
	proptest.Equal(t, mean, proptest.Must(bind.Until(t.Context(), c.Start, c.Step, c.Done)).MeanSteps)
}

func TestWaitAndWithinCountTheRunsThatHaveEnded(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		start, k := chainOf(t, oracle.Observed[int])
		limit, ends := rapid.SampledFrom([]int{0, 1, 2, 5, 40}).Draw(t, "limit"), rapid.IntRange(0, 3).Draw(t, "ends")
		done := func(s int) bool { return s >= len(k)-ends }
		if start.Len() == 0 {
			return
		}
		wait, now := bind.Duration(start, limit, k.At, done), start.Normalize()
		var chances []*big.Rat
		for n := range limit + 1 {
			chances = append(chances, now.Observe(done).Evidence())
			proptest.Equal(t, wait.Within(n), chances[n])
			now = bind.Bind(now, func(s int) discrete.Discrete[int] {
				if done(s) {
					return discrete.Certain(s)
				}
				return k.At(s)
			})
		}
		proptest.Equal(t, bind.Within(start, limit, k.At, done), chances[limit])

		eighths := rapid.Int64Range(0, 8).Draw(t, "eighths")
		want := slices.IndexFunc(chances, func(p *big.Rat) bool { return p.Cmp(big.NewRat(eighths, 8)) >= 0 })
		steps, ok := wait.Quantile(float64(eighths) / 8)
		proptest.Equal(t, ok, want >= 0)
		proptest.Equal(t, steps, max(0, want))
	})
}

func TestAWaitAnswersOnlyWhatItsLimitShows(t *testing.T) {
	try := func(bool) discrete.Discrete[bool] { return discrete.Bernoulli(1, 100) }
	dropped := func(has bool) bool { return has }
	short := bind.Duration(discrete.Certain(false), 200, try, dropped)
	_, ok := short.Quantile(0.95)
	proptest.Equal(t, ok, false)
	proptest.Panics(t, func() { short.Within(201) }, discrete.ErrInvalid, "bind.Wait.Within", "limit of 200")
	tries, _ := bind.Duration(discrete.Certain(false), 299, try, dropped).Quantile(0.95)
	proptest.Equal(t, tries, 299)

	countdown := bind.Duration(d6, 6, func(n int) discrete.Discrete[int] { return discrete.Certain(n - 1) }, is(0))
	proptest.Equal(t, countdown.Within(1000), big.NewRat(1, 1))
	proptest.Equal(t, bind.Duration(discrete.Certain(false), 1, try, dropped).String(), "{1: 1/100, more than 1: 99/100}")
}

// Within squares the matrix of a small chain, forgets states that never return, and stops once nothing can change.
func TestWithinOverManySteps(t *testing.T) {
	leaky := func(int) discrete.Discrete[int] { return dice.D(4).Observe(func(n int) bool { return n < 4 }) }
	const steps = 5000 // each ends a quarter of the runs, and rejects a quarter
	left := new(big.Rat).SetFrac(big.NewInt(1), proptest.Pow2(steps+1))
	proptest.Equal(t, bind.Within(discrete.Certain(0), steps, leaky, is(1)), left.Sub(big.NewRat(1, 2), left))

	const far = 200_000
	count := func(n int) discrete.Discrete[int] { return discrete.Certain(n + 1) }
	proptest.Equal(t, bind.Within(d6, far-3, count, is(far)), big.NewRat(4, 6))
	proptest.Equal(t, bind.Within(d6, math.MaxInt, count, is(far)), big.NewRat(1, 1))
}

func TestBadWaits(t *testing.T) {
	wait, none := bind.Duration(d6, 1, discrete.Certain, even), discrete.Impossible[int]()
	for phrase, call := range map[string]func(){
		"bind.Wait.Within: invalid argument: the zero Wait": func() { bind.Wait{}.Within(1) },
		"bind.Wait.Capped":   func() { bind.Wait{}.Capped() },
		"bind.Wait.Quantile": func() { wait.Quantile(math.NaN()) },
		"n is -1":            func() { wait.Within(-1) },
		"bind.Within":        func() { bind.Within(d6, -1, discrete.Certain, even) },
		"done is nil":        func() { bind.Within(d6, 1, discrete.Certain, nil) },
		"store its Capped":   func() { proptest.Must(json.Marshal(wait)) },
	} {
		proptest.Panics(t, call, discrete.ErrInvalid, phrase)
	}
	proptest.Panics(t, func() { bind.Within(none, 1, discrete.Certain, even) }, discrete.ErrEmpty, "bind.Within")
	proptest.Panics(t, func() { bind.Duration(none, 1, discrete.Certain, even).Within(1) }, discrete.ErrEmpty, "bind.Wait.Within")
}

func TestBadDurations(t *testing.T) {
	var zero discrete.Discrete[int]
	for phrase, call := range map[string]func(){
		"limit is -1":     func() { bind.Duration(d6, -1, discrete.Certain, even) },
		"step is nil":     func() { bind.Duration(d6, 1, nil, even) },
		"done is nil":     func() { bind.Duration(d6, 1, discrete.Certain, nil) },
		"start":           func() { bind.Duration(zero, 1, discrete.Certain, even) },
		"the step from 1": func() { bind.Duration(d6, 1, oracle.Table{zero}.At, even) },
	} {
		proptest.Panics(t, call, discrete.ErrInvalid, "bind.Duration", phrase)
	}
	proptest.Equal(t, bind.Duration(discrete.Impossible[int](), 1, discrete.Certain, even).Capped(), discrete.Impossible[int]())
}

func TestWithinGoesOnPastWhatItCanRemember(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(64 << 20))
	const n = 1000 // whose square is the number of transitions
	anywhere := func(int) discrete.Discrete[int] {
		return discrete.Between(0, n).Observe(func(s int) bool { return s < n })
	}
	want := bind.Iterate(discrete.Certain(1), 3, func(s int) discrete.Discrete[int] {
		if s == 0 {
			return discrete.Certain(0)
		}
		return anywhere(s)
	})
	proptest.Equal(t, bind.Within(discrete.Certain(1), 3, anywhere, is(0)), want.Observe(is(0)).Evidence())
}

func TestADurationThatMustOutgrowTheBudgetIsRefusedEarly(t *testing.T) {
	walk := func(s int) discrete.Discrete[int] { return discrete.Uniform(s-1, min(s+1, 100)) }
	if bytes := proptest.Allocated(func() {
		proptest.Panics(t, func() { bind.Duration(discrete.Certain(100), 1e9, walk, is(0)) }, discrete.ErrTooLarge, "use Within")
	}); bytes > 8<<20 {
		t.Errorf("took %d bytes", bytes)
	}
}
