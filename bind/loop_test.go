package bind_test

import (
	"context"
	"fmt"
	"math/big"
	"runtime/debug"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

// chainOf draws a start and a step for each of the states 0 to n-1.
func chainOf(t *rapid.T, steps func(*rapid.Generator[int]) *rapid.Generator[discrete.Discrete[int]]) (start discrete.Discrete[int], k oracle.Table) {
	n := rapid.IntRange(1, 12).Draw(t, "states")
	states := rapid.Map(rapid.Uint32(), func(u uint32) int { return int(u * 2654435761 >> 8 % uint32(n)) })
	start = oracle.Observed(states).Filter(func(d discrete.Discrete[int]) bool { return d.Len() > 0 }).Draw(t, "start")
	return start, rapid.SliceOfN(steps(states), n, n).Draw(t, "steps")
}

// spread grows a set of states until joins holds for no more.
func spread(n int, joins func(s int, set []bool) bool) []bool {
	set := make([]bool, n)
	for range n {
		for s := range set {
			set[s] = set[s] || joins(s, set)
		}
	}
	return set
}

// solveByRats works backwards, where Until works forwards. It returns the
// measure of the end, the steps summed over the runs that end, and whether a
// run can get stuck.
func solveByRats(start oracle.Measure[int], k oracle.Table, done func(int) bool) (final oracle.Measure[int], steps *big.Rat, stuck bool) {
	n, one := len(k), big.NewRat(1, 1)
	free := spread(n, func(s int, set []bool) bool {
		return done(s) || k.At(s).Evidence().Cmp(one) < 0 || len(k.Measure(s).Observe(func(t int) bool { return set[t] })) > 0
	})
	reached := spread(n, func(s int, set []bool) bool {
		for from := range n {
			if set[from] && !done(from) && k.Measure(from)[s] != nil {
				return true
			}
		}
		return start[s] != nil
	})
	a := make([][]*big.Rat, n)
	for s := range a {
		stuck = stuck || reached[s] && !free[s]
		for t := range n {
			a[s] = append(a[s], oracle.Certain(s).Observe(is(t)).Mass())
			if free[s] && !done(s) {
				a[s][t].Sub(a[s][t], k.Measure(s).Observe(is(t)).Mass())
			}
		}
	}
	expect := func(value func(s int) *big.Rat) (each []*big.Rat, fromStart *big.Rat) {
		b := make([]*big.Rat, n)
		for s := range b {
			b[s] = value(s)
		}
		each = oracle.Solve(a, b)
		return each, start.Score(func(s int) *big.Rat { return each[s] }).Mass()
	}
	final = oracle.Measure[int]{}
	for end := range n {
		if done(end) {
			_, chance := expect(func(s int) *big.Rat { return oracle.Certain(s).Observe(is(end)).Mass() })
			final.Add(end, chance)
		}
	}
	ends, _ := expect(func(s int) *big.Rat { return oracle.Certain(s).Observe(done).Mass() })
	_, steps = expect(func(s int) *big.Rat {
		if done(s) {
			return new(big.Rat)
		}
		return ends[s]
	})
	return final, steps, stuck
}

func TestUntilAgreesWithRatElimination(t *testing.T) {
	for _, steps := range []func(*rapid.Generator[int]) *rapid.Generator[discrete.Discrete[int]]{discretetest.Of[int], oracle.Observed[int]} {
		proptest.Check(t, func(t *rapid.T) {
			start, k := chainOf(t, steps)
			ends := rapid.IntRange(0, 3).Draw(t, "ends")
			done := func(s int) bool { return s >= len(k)-ends }
			final, steps, stuck := solveByRats(oracle.Of(start), k, done)

			got, err := bind.Until(t.Context(), start, k.At, done)
			switch {
			case stuck:
				proptest.Fails(t, err, bind.ErrMayNotEnd)
			case len(final) == 0:
				proptest.Fails(t, err, discrete.ErrEmpty)
			default:
				proptest.Equal(t, err, nil)
			}
			if oracle.Agrees(t, got.Final, final); len(final) == 0 {
				proptest.Equal(t, got.MeanSteps, nil)
			} else {
				proptest.Equal(t, got.MeanSteps, steps.Quo(steps, final.Mass()))
			}
		})
	}
}

func TestUntilEqualsIterateOnAnAcyclicChain(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		k := oracle.Kernel(oracle.Observed(rapid.IntRange(1, 4))).Draw(t, "k")
		done := func(s int) bool { return s >= 10 }
		step := func(s int) discrete.Discrete[int] {
			if done(s) {
				return discrete.Certain(s)
			}
			return discrete.Shift(k.At(s), s)
		}
		got, _ := bind.Until(t.Context(), d6, step, done)
		proptest.Equal(t, got.Final, bind.Iterate(d6, 10, step))
	})
}

func TestStationaryIsUnchangedByAStep(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		start, k := chainOf(t, discretetest.Of[int])
		got := proptest.Must(bind.Stationary(t.Context(), start, k.At))
		oracle.Agrees(t, got, oracle.Bind(oracle.Of(got), k.Measure))
		proptest.Equal(t, got.Evidence(), start.Evidence())

		// The chain settles where it first meets a state with a share.
		arrival := proptest.Must(bind.Until(t.Context(), start, k.At, func(s int) bool { return got.Weight(s).Sign() > 0 })).Final
		proptest.Equal(t, got, bind.Bind(arrival, func(s int) discrete.Discrete[int] {
			return proptest.Must(bind.Stationary(t.Context(), discrete.Certain(s), k.At))
		}))
	})
}

func TestStationaryOfAPeriodicReducibleChain(t *testing.T) {
	k := oracle.Table{discrete.Uniform(0, 1, 3, 3, 3), discrete.Certain(2), discrete.Certain(1), discrete.Certain(3)}
	proptest.Equal(t, proptest.Must(bind.Stationary(t.Context(), discrete.Certain(0), k.At)), discrete.Weighted([]int{1, 2, 3}, 1, 1, 6))
}

func TestAStartThatIsDoneTakesNoStep(t *testing.T) {
	start := d6.Observe(even)
	got := proptest.Must(bind.Until(t.Context(), start, func(int) discrete.Discrete[int] { panic("stepped") }, even))
	want := bind.Ending[int]{Final: start, MeanSteps: new(big.Rat)}
	proptest.Equal(t, got, want)
	for _, other := range []bind.Ending[int]{{Final: start}, {Final: d6, MeanSteps: new(big.Rat)}, {Final: start, MeanSteps: big.NewRat(1, 1)}} {
		proptest.Equal(t, got.Equal(other), false)
	}
}

func TestACycleWithNoWayOutIsNamed(t *testing.T) {
	steps := map[string]discrete.Discrete[string]{
		"gate": discrete.Uniform("home", "hall", "hall"), "hall": discrete.Certain("maze"), "maze": discrete.Certain("maze"),
	}
	for chance, start := range map[string]discrete.Discrete[string]{"1/3": discrete.Certain("gate"), "1/6": discrete.Uniform("maze", "gate")} {
		got, err := bind.Until(t.Context(), start,
			func(s string) discrete.Discrete[string] { return steps[s] }, func(s string) bool { return s == "home" })
		proptest.Fails(t, err, bind.ErrMayNotEnd, "bind.Until", "state maze")
		proptest.Equal(t, got.Final.String(), "{home: 1} with evidence "+chance)
		proptest.Equal(t, got.MeanSteps, big.NewRat(1, 1))
	}
}

func TestAnEndingPrints(t *testing.T) {
	final := discrete.Weighted([]int{0, 4}, 3, 1)
	for mean, want := range map[string]string{"3": "3 steps", "1": "1 step", "13/2": "13/2 steps", "1e400": "≈1e+400 steps", "3.14159265358979": "≈3.14159 steps"} {
		steps, _ := new(big.Rat).SetString(mean)
		proptest.Equal(t, fmt.Sprint(bind.Ending[int]{Final: final, MeanSteps: steps}), "{0: 3/4, 4: 1/4} after "+want+" on average")
	}
	proptest.Equal(t, fmt.Sprint(bind.Ending[int]{Final: discrete.Impossible[int]()}), discrete.Impossible[int]().String())
}

func TestEqualNumbersAreOneState(t *testing.T) {
	ctx, half := t.Context(), discrete.Certain(big.NewRat(1, 2))
	step := func(s *big.Rat) discrete.Discrete[*big.Rat] {
		return discrete.Uniform(new(big.Rat).Sub(s, big.NewRat(1, 4)), new(big.Rat).Add(s, big.NewRat(1, 4)))
	}
	end := proptest.Must(bind.Until(ctx, half, step, (*big.Rat).IsInt))
	proptest.Equal(t, end.Final.Prob(big.NewRat(1, 1)), big.NewRat(1, 2))
	proptest.Equal(t, end.MeanSteps, big.NewRat(4, 1))
	proptest.Equal(t, proptest.Must(bind.MeanCost(ctx, half, step, (*big.Rat).IsInt, func(from, _ *big.Rat) *big.Rat { return from })), big.NewRat(2, 1))

	shares := proptest.Must(bind.Stationary(ctx, discrete.Certain(big.NewInt(1)), func(s *big.Int) discrete.Discrete[*big.Int] {
		return discrete.Certain(new(big.Int).Neg(s))
	}))
	proptest.Equal(t, shares.Prob(big.NewInt(-1)), big.NewRat(1, 2))

	plan := proptest.Must(bind.Maximize(ctx, half, bind.Game[*big.Rat, string]{
		Actions: func(s *big.Rat) []string { return map[bool][]string{false: {"bet"}}[s.IsInt()] },
		Step:    func(s *big.Rat, _ string) discrete.Discrete[*big.Rat] { return step(s) },
		Reward:  func(*big.Rat, string, *big.Rat) *big.Rat { return big.NewRat(1, 1) },
	}))
	proptest.Equal(t, fmt.Sprint(plan.At(big.NewRat(3, 4))), "bet3/1 true")
	proptest.Equal(t, fmt.Sprint(plan.At(nil)), "<nil> false")
}

func TestBadLoops(t *testing.T) {
	var zero discrete.Discrete[int]
	var noContext context.Context
	until := func(ctx context.Context, start discrete.Discrete[int], step func(int) discrete.Discrete[int], done func(int) bool) error {
		_, err := bind.Until(ctx, start, step, done)
		return err
	}
	ctx := t.Context()
	proptest.Fails(t, until(ctx, zero, discrete.Certain, even), discrete.ErrInvalid, "bind.Until", "start")
	proptest.Fails(t, until(ctx, d6, oracle.Table{zero}.At, even), discrete.ErrInvalid, "the step from 1")
	proptest.Fails(t, until(ctx, d6, nil, even), discrete.ErrInvalid, "step is nil")
	proptest.Fails(t, until(ctx, d6, discrete.Certain, nil), discrete.ErrInvalid, "done is nil")
	proptest.Fails(t, until(noContext, d6, discrete.Certain, even), discrete.ErrInvalid, "ctx is nil")

	end, err := bind.Until(ctx, discrete.Impossible[int](), discrete.Certain, even)
	proptest.Fails(t, err, discrete.ErrEmpty, "start")
	proptest.Equal(t, end, bind.Ending[int]{Final: discrete.Impossible[int]()})
	_, err = bind.Stationary(ctx, d6, oracle.Table{d6.Observe(even)}.At)
	proptest.Fails(t, err, discrete.ErrInvalid, "bind.Stationary", "evidence 1/2")
}

func TestLongModelsNeedLittleStack(t *testing.T) {
	const n = 200_000
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	end := proptest.Must(bind.Until(t.Context(), discrete.Certain(0), func(s int) discrete.Discrete[int] { return discrete.Certain(s + 1) }, is(n)))
	proptest.Equal(t, end, bind.Ending[int]{Final: discrete.Certain(n), MeanSteps: big.NewRat(n, 1)})

	// Every first action leads back, so every tie has to be steered.
	plan := proptest.Must(bind.Maximize(t.Context(), discrete.Certain(0), bind.Game[int, int]{
		Actions:  func(s int) []int { return []int{-1, 1}[:2*min(n/4-s, 1)] },
		Step:     func(s, way int) discrete.Discrete[int] { return discrete.Certain(max(s+way, 0)) },
		Reward:   func(int, int, int) *big.Rat { return nil },
		Opponent: even,
	}))
	proptest.Equal(t, fmt.Sprint(plan.At(n/8)), "1 0/1 true")
}

// The bound on its numbers is past the budget.
func TestALongRingWithADriftHasAShortAnswer(t *testing.T) {
	const n = 20_000
	step := func(s int) discrete.Discrete[int] {
		return discrete.Weighted([]int{(s + 1) % n, (s + n - 1) % n}, 1<<30, 1)
	}
	proptest.Equal(t, proptest.Must(bind.Stationary(t.Context(), discrete.Certain(0), step)), discrete.Between(0, n-1))
}

// Paths that part and meet again leave factors in the denominators that cancel.
func TestDiamondsTakeLinearMemory(t *testing.T) {
	const last = 3 * 20_000
	step := func(s int) discrete.Discrete[int] {
		if s%3 == 0 {
			return discrete.Weighted([]int{s + 1, s + 2}, 1, 1000)
		}
		return discrete.Certain(s - s%3 + 3)
	}
	bytes := proptest.Allocated(func() {
		proptest.Equal(t, proptest.Must(bind.Until(t.Context(), discrete.Certain(0), step, is(last))).MeanSteps, big.NewRat(40_000, 1))
	})
	if bytes > 2000*last {
		t.Errorf("took %d bytes", bytes)
	}
}

func TestCancellationIsNoticedAtEveryStage(t *testing.T) {
	step := func(s int) discrete.Discrete[int] { return discrete.Between(max(0, s-2), min(s+1, 6)) }
	moves := [][]move{{by(0, 0), by(0, 1, 2)}, {by(1, 0, 3), by(0, 0)}, {by(0, 1), by(2, 3)}, nil}
	average := board{moves: moves}.game()
	average.Average = true
	maximize := func(g bind.Game[int, int]) func(context.Context) error {
		return func(ctx context.Context) error { _, err := bind.Maximize(ctx, discrete.Certain(0), g); return err }
	}
	for name, solve := range map[string]func(context.Context) error{
		"bind.Until":                  func(ctx context.Context) error { _, err := bind.Until(ctx, d6, step, is(0)); return err },
		"bind.Maximize":               maximize(board{moves: moves}.game()),
		"bind.Maximize with Discount": maximize(board{moves, big.NewRat(1, 2)}.game()),
		"bind.Maximize with Average":  maximize(average),
		"bind.Maximize with Opponent": maximize(duel{board{moves: moves}, []bool{false, true, false}}.game()),
		"bind.MeanCost": func(ctx context.Context) error {
			_, err := bind.MeanCost(ctx, d6, step, is(0), func(from, to int) *big.Rat { return big.NewRat(int64(from), int64(to+1)) })
			return err
		},
		"bind.Stationary": func(ctx context.Context) error { _, err := bind.Stationary(ctx, d6, step); return err },
	} {
		for checks := 0; ; checks++ {
			ctx := &proptest.Countdown{Context: t.Context(), Checks: checks}
			err := solve(ctx)
			if ctx.Checks >= 0 {
				proptest.Equal(t, err, nil)
				break
			}
			proptest.Fails(t, err, context.Canceled, strings.Fields(name)[0])
		}
	}
}

func TestATimeoutSaysHowFarTheSearchHadCome(t *testing.T) {
	step := func(s int) discrete.Discrete[int] { return discrete.Shift(d6, s) }
	_, err := bind.Until(&proptest.Countdown{Checks: 1000}, discrete.Certain(0), step, func(s int) bool { return s == 20 })
	proptest.Fails(t, err, context.Canceled, "bind.Until", "still finding states")
}
