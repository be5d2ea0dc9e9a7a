package continuous_test

import (
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

var defaults, small = continuous.Config{}, continuous.Config{Warmup: 400, Draws: 500}

// ridge is a normal density in which each parameter has a correlation of rho
// with the last, and a mean of shift times its scale.
func ridge(rho, shift float64, scales ...float64) func([]float64) float64 {
	return func(x []float64) (log float64) {
		expected, variance := 0.0, 1.0
		for i, scale := range scales {
			z := x[i]/scale - shift
			log -= (z - expected) * (z - expected) / variance / 2
			expected, variance = rho*z, 1-rho*rho
		}
		return log
	}
}

func TestMetropolisDrawsTheTarget(t *testing.T) {
	normal := continuous.NewNormal
	spike := mixture{{0.6, standard}, {0.4, normal(50, 0.01)}}
	for name, c := range map[string]struct {
		target continuous.Density
		start  float64
		cdf    func(float64) float64
	}{
		"two modes":   {twoModes, 20, twoModes.CDF},
		"spike":       {spike, 0, spike.CDF},
		"flat":        {cut(flat, -1, 1), 0, continuous.NewUniform(-1, 1).CDF},
		"tiny":        {normal(1, 1e-6), 0, normal(1, 1e-6).CDF},
		"huge":        {normal(0, 1e6), 1e-6, normal(0, 1e6).CDF},
		"heavy tails": {continuous.NewCauchy(0, 1), 1e9, continuous.NewCauchy(0, 1).CDF},
		"pole":        {cut(gamma(0.05).density, 0, inf), 1, gamma(0.05).cdf},
		"NaN below 0": {gamma(3).density, 1, gamma(3).cdf},
		"narrow PDF":  {plain(normal(1000, 0.001)), 1000, normal(1000, 0.001).CDF},
	} {
		t.Run(name, func(t *testing.T) {
			run := proptest.Must(continuous.Metropolis(t.Context(), seeded(1), c.target, c.start, defaults))
			follows(t, run.Draws(0), 10000, c.cdf)
		})
	}
	s := proptest.Must(continuous.Metropolis(t.Context(), seeded(1), normal(1000, 1), 1000, defaults)).Summary(0)
	near(t, s.Mean, 1000, 4*s.MCSE)
	near(t, s.MCSE, 0.007, 0.003)
}

func TestMetropolisNTunesItself(t *testing.T) {
	scales := []float64{1e-6, 1e6, 1, 1e3}
	for _, rho := range []float64{0, 0.999999} {
		for _, shift := range []float64{0, 1e7} {
			t.Run(fmt.Sprint("correlation ", rho, " and start off by ", shift), func(t *testing.T) {
				run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), ridge(rho, shift, scales...), make([]float64, 4), brief))
				for i, scale := range scales {
					follows(t, run.Draws(i), 3000, continuous.NewNormal(shift*scale, scale).CDF)
				}
				// Draws at one index belong together.
				gaps := run.Draws(2)
				for i, x := range run.Draws(3) {
					gaps[i] -= x / 1e3
				}
				follows(t, gaps, 3000, continuous.NewNormal(0, math.Sqrt(2-2*rho)).CDF)
			})
		}
	}
}

func TestMetropolisNForgivesAScaleBelowZero(t *testing.T) {
	data := []float64{1, 2, 2.5, 4, 7, 3, 3, 5.5}
	run := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), func(p []float64) (log float64) {
		for _, x := range data {
			log += continuous.NewNormal(p[0], p[1]).LogProb(x)
		}
		return log
	}, []float64{0, 1}, brief))
	near(t, run.Summary(0).Mean, 3.5, 4*run.Summary(0).MCSE)
}

func TestMetropolisNForgivesNaNBeyondALowPower(t *testing.T) {
	dirichlet := func(x []float64) float64 { return 0.1*math.Log(x[0]) + 5*math.Log(x[1]) + 0.3*math.Log(1-x[0]-x[1]) }
	s := proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), dirichlet, []float64{0.3, 0.3}, brief)).Summary(0)
	near(t, s.Mean, 1.1/8.4, 4*s.MCSE)
}

func TestWorkersShareNoSlice(t *testing.T) {
	// Each NaN below 0 sends a chain to the survey, which they all share.
	target := func(x []float64) float64 {
		given := x[0]
		if runtime.Gosched(); x[0] != given {
			t.Errorf("the argument changed from %v to %v during the call", given, x[0])
		}
		return 2*math.Log(given) - given
	}
	draws := func(workers int) []float64 {
		run, _ := continuous.MetropolisN(t.Context(), seeded(1), target, []float64{1}, continuous.Config{Warmup: 200, Draws: 500, Workers: workers})
		return run.Draws(0)
	}
	proptest.Equal(t, draws(4), draws(0))
}

func TestARunThatFailsItsChecksIsReturned(t *testing.T) {
	tier.Medium(t)
	frozen := func(x []float64) float64 { return cut(flat, 1, 1)(x[0]) + cut(flat, 2, 2)(x[1]) }
	secondFrozen := func(x []float64) float64 { return cut(flat, 2, 2)(x[1]) - x[0]*x[0] }
	one := func(d continuous.Density) func([]float64) float64 {
		return func(x []float64) float64 { return d.LogProb(x[0]) }
	}
	pair := func(d continuous.Density) func([]float64) float64 {
		return func(x []float64) float64 { return d.LogProb(x[0]) - x[1]*x[1] }
	}
	uShaped := cut(logPDF(func(x float64) float64 { return -0.9*math.Log(x) - 0.9*math.Log1p(-x) }), 0, 1)
	lattice := func(x []float64) float64 {
		return 30*(math.Cos(x[0])+math.Cos(x[1])+math.Cos(x[2])) + ridge(0, 0, 40, 40, 40)(x)
	}
	for name, c := range map[string]struct {
		target func([]float64) float64
		start  []float64
		config continuous.Config
		phrase string
	}{
		"short":                     {ridge(0, 0, 1), []float64{0}, continuous.Config{Chains: 1, Warmup: 1, Draws: 50}, "parameter 0 has R-hat"},
		"never moves":               {frozen, []float64{1, 2}, continuous.Config{Warmup: 200, Draws: 200, Names: []string{"a\nb", "c"}}, `parameter 0 ("a\nb") has R-hat +Inf`},
		"the last is checked":       {secondFrozen, []float64{1, 2}, continuous.Config{Warmup: 200, Draws: 1000}, "parameter 1 has R-hat"},
		"a pole at 0":               {one(cut(gamma(0.001).density, 0, inf)), []float64{1}, defaults, "rounds to x = 0"},
		"a pole at 1":               {one(uShaped), []float64{0.5}, defaults, "Lower or Upper"},
		"a pole at 1 among several": {pair(uShaped), []float64{0.5, 0}, small, "parameter 0 rounds to x = 1"},
		"mass below every float":    {pair(cut(gamma(0.001).density, 0, inf)), []float64{1, 0}, continuous.Config{Draws: 500}, "parameter 0 rounds to x = 0"},
		"a few floats wide":         {pair(bell(1e16, 1)), []float64{1e16, 0}, small, "rounds to x = 1e+16"},
		"only noise": {func(x []float64) float64 {
			return jagged(x[0]) + ridge(0, 0, 1, 1)(x)
		}, []float64{1, 1}, small, "rounding noise"},
		"too many modes": {lattice, []float64{0, 0, 0}, continuous.Config{Warmup: 100, Draws: 100}, "160 modes or more"},
	} {
		t.Run(name, func(t *testing.T) {
			run, err := continuous.MetropolisN(t.Context(), seeded(1), c.target, c.start, c.config)
			proptest.Fails(t, err, continuous.ErrNotConverged, "continuous.MetropolisN", c.phrase)
			proptest.Equal(t, len(run.Draws(0)) > 0, true)
		})
	}
}

func TestRunsOfAnyShapeHaveTheirSize(t *testing.T) {
	for _, c := range []continuous.Config{{Chains: 1, Warmup: 24, Draws: 4}, {Chains: 3, Warmup: 49, Draws: 5}, {Chains: 200, Warmup: 48, Draws: 4}} {
		for _, scales := range [][]float64{{1}, {1, 1, 1}} {
			run, _ := continuous.MetropolisN(t.Context(), seeded(1), ridge(0.5, 0, scales...), scales, c)
			proptest.Equal(t, len(run.Draws(0)), c.Chains*c.Draws)
			estimate, stdErr := run.LogArea()
			proptest.Equal(t, math.IsNaN(estimate+stdErr), false)
		}
	}
}

func TestEachStartGetsAChainAndEachChainItsOwnDraws(t *testing.T) {
	config := continuous.Config{Warmup: 10, Draws: 10, Starts: slices.Repeat([][]float64{{0, 0}}, 5)}
	run, _ := continuous.MetropolisN(t.Context(), stuck(0), ridge(0, 0, 1, 1), []float64{0, 0}, config)
	proptest.Equal(t, len(slices.CompactFunc(run.Chains(0), slices.Equal)), 6)
}

func TestTuningEndsWithWarmup(t *testing.T) {
	// The target then narrows, and chains that went on tuning would soon move freely again.
	target := ridge(0, 0, 1, 1)
	config := continuous.Config{Chains: 1, Warmup: 500, Draws: 3000, Progress: func(done, _ int) {
		if done == 500 {
			target = func(x []float64) float64 { return 10 + ridge(0, 0, 0.03, 0.03)(x) }
		}
	}}
	run, _ := continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 { return target(x) }, []float64{0, 0}, config)
	if moves := len(slices.Compact(run.Draws(0)[2000:])); moves > 100 {
		t.Errorf("%d of the last 1000 sweeps moved", moves)
	}
}

func TestPoorDrawsAreMadeAgainUnlessDrawsIsSet(t *testing.T) {
	for draws, wantErr := range map[int]error{0: nil, 5000: continuous.ErrNotConverged} {
		// One sweep of warm-up fits nothing to the curve.
		var last, totals []int
		config := continuous.Config{Chains: 2, Warmup: 1, Draws: draws, Progress: func(done, total int) {
			last, totals = []int{done, total}, append(totals, total)
		}}
		banana := func(x []float64) float64 { return bell(0, 1)(x[0]) + bell(x[0]*x[0], 0.2)(x[1]) }
		run, err := continuous.MetropolisN(t.Context(), seeded(1), banana, []float64{0, 0}, config)
		proptest.Equal(t, err, wantErr, cmpopts.EquateErrors())
		proptest.Equal(t, len(run.Draws(0)), 10000)
		proptest.Equal(t, last[0], last[1])
		proptest.Equal(t, len(slices.Compact(totals)) > 1, draws == 0)
	}
}

func TestGoexitInACallbackEndsTheCaller(t *testing.T) {
	for _, workers := range []int{0, 2} {
		for _, inProgress := range []bool{false, true} {
			var sweeping atomic.Bool
			config := continuous.Config{Warmup: 200, Draws: 200, Workers: workers, Progress: func(int, int) {
				sweeping.Store(!inProgress)
				if inProgress {
					runtime.Goexit()
				}
			}}
			returned := make(chan bool, 1)
			go func() {
				defer close(returned)
				_, _ = continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 {
					if sweeping.Load() {
						runtime.Goexit()
					}
					return ridge(0, 0, 1, 1)(x)
				}, []float64{0, 0}, config)
				returned <- true
			}()
			proptest.Equal(t, <-returned, false)
		}
	}
}

func TestAPanicIsForgivenOnlyWhereTheDensityIsDead(t *testing.T) {
	proptest.Must(continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 {
		if math.Abs(x[0]) > 6 {
			panic("far out")
		}
		return ridge(0, 0, 1, 1)(x)
	}, []float64{0, 0}, small))

	// This one comes during the hunt for modes, and has nothing to do with the place.
	calls := 0
	proptest.Equal(t, proptest.Recovered(func() {
		_, _ = continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 {
			if calls++; calls == 1000 {
				panic("once")
			}
			return ridge(0, 0, 1, 1)(x)
		}, []float64{0, 0}, small)
	}), any("once"))
}

func TestDrawsDependOnTheSeedAlone(t *testing.T) {
	careless := func(x []float64) float64 {
		defer clear(x)
		return ridge(0.5, 0, 1, 1)(x)
	}
	draws := func(target func([]float64) float64, seed uint64, workers int) [][]float64 {
		start := []float64{1, 2}
		run, _ := continuous.MetropolisN(t.Context(), seeded(seed), target, start, continuous.Config{Chains: 3, Warmup: 200, Draws: 50, Workers: workers})
		proptest.Equal(t, start, []float64{1, 2})
		return run.Chains(1)
	}
	want := draws(ridge(0.5, 0, 1, 1), 1, 0)
	proptest.Equal(t, draws(careless, 1, 2), want)
	proptest.Equal(t, draws(careless, 1, 100), want)
	proptest.Equal(t, slices.Equal(draws(careless, 2, 0)[0], want[0]), false)
}

func TestAConstantFactorChangesNoDraw(t *testing.T) {
	for _, scales := range [][]float64{{1}, {1, 1, 1}} {
		draws := func(offset float64) []float64 {
			target := func(x []float64) float64 { return ridge(0.9, 3, scales...)(x) + offset }
			run, _ := continuous.MetropolisN(t.Context(), seeded(1), target, scales, continuous.Config{Draws: 100})
			return run.Draws(0)
		}
		near(t, draws(-5000), draws(0), 1e-9)
	}
}

func TestProgressAndCancellation(t *testing.T) {
	for _, workers := range []int{0, 4} {
		var reports []int
		config := continuous.Config{Chains: 2, Warmup: 120, Draws: 130, Workers: workers, Progress: func(done, total int) {
			reports = append(reports, done*1000/total)
		}}
		_, _ = continuous.Metropolis(t.Context(), nil, standard, 0, config)
		proptest.Equal(t, []int{len(reports), reports[5]}, []int{6, 1000})
		proptest.Equal(t, slices.IsSorted(reports), true)

		ctx, cancel := context.WithCancel(t.Context())
		config.Warmup, config.Progress = 1e7, func(int, int) { cancel() }
		run, err := continuous.Metropolis(ctx, nil, standard, 0, config)
		proptest.Fails(t, err, context.Canceled, "continuous.Metropolis")
		proptest.Equal(t, run == nil, true)
	}
}

func TestProgressMovesDuringTheSearchAndTheFits(t *testing.T) {
	calls, callsBefore, before, total, withoutCalls := 0, 0, 0, 0, 0
	config := continuous.Config{Warmup: 400, Draws: 100, Progress: func(done, of int) {
		if done <= before && done < of || calls > callsBefore+5000 {
			t.Errorf("it went from %d to %d over %d calls", before, done, calls-callsBefore)
		}
		if calls == callsBefore {
			withoutCalls++
		}
		callsBefore, before, total = calls, done, of
	}}
	target := ridge(0.5, 0, slices.Repeat([]float64{1}, 8)...)
	_, _ = continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 { calls++; return target(x) }, make([]float64, 8), config)
	proptest.Equal(t, []int{before, total}, []int{2000, 2000})
	proptest.Equal(t, withoutCalls > 0, true)
}

func TestAHopelessRunIsCutShort(t *testing.T) {
	tier.Slow(t)
	// The last parameter never moves, however many steps a sweep has.
	const params = 60
	normal := ridge(0, 0, slices.Repeat([]float64{1}, params-1)...)
	stuck := within(normal, func(x []float64) bool { return x[params-1] == 0 })
	calls, left := 0, 0
	config := continuous.Config{Progress: func(done, total int) { left = total - done }}
	run, err := continuous.MetropolisN(t.Context(), seeded(1), func(x []float64) float64 { calls++; return stuck(x) }, make([]float64, params), config)
	proptest.Fails(t, err, continuous.ErrNotConverged, "parameter 59", "cut short", "set Draws")
	proptest.Equal(t, []int{len(run.Draws(0)), left}, []int{20000, 0})
	if warmUp := 4 * 100 * params * (24 + 4*params); calls > warmUp {
		t.Errorf("it took %d calls, more than a whole warm-up", calls)
	}
}

func TestAContextsErrorWinsAtEveryCall(t *testing.T) {
	tier.Medium(t)
	// NewNormal panics for an SD below 0, which is forgiven as the density has died away.
	data := proptest.Must(continuous.NewTally([]float64{1, 2, 2.5, 4, 7, 3}, []float64{1, 1, 1, 1, 1, 2}))
	meanAndSD := func(p []float64) float64 { return data.LogLikelihood(continuous.NewNormal(p[0], p[1])) }
	for name, c := range map[string]struct {
		target          func([]float64) float64
		start           []float64
		workers, stride int
	}{
		"a scan":      {func(p []float64) float64 { return meanAndSD([]float64{3, p[0]}) }, []float64{1}, 0, 4999},
		"one worker":  {meanAndSD, []float64{0, 1}, 0, 97},
		"two workers": {meanAndSD, []float64{0, 1}, 2, 97},
	} {
		t.Run(name, func(t *testing.T) {
			for last := int64(1); ; last += int64(c.stride) {
				ctx, cancel := context.WithCancelCause(t.Context())
				var calls atomic.Int64
				run, err := continuous.MetropolisN(ctx, seeded(1), func(x []float64) float64 {
					if calls.Add(1) == last {
						cancel(io.EOF)
					}
					return c.target(x)
				}, c.start, continuous.Config{Warmup: 60, Draws: 20, Workers: c.workers})
				cancel(nil)
				if calls.Load() < last {
					proptest.Equal(t, run != nil, true)
					return
				}
				proptest.Fails(t, err, context.Canceled)
				proptest.Equal(t, run == nil, true)
				if c.workers == 0 { // another worker may be about to call
					proptest.Equal(t, calls.Load(), last)
				}
			}
		})
	}
}

func TestMetropolisRefuses(t *testing.T) {
	tier.Medium(t)
	one := func(d continuous.Density, start float64, c continuous.Config) error {
		return errorOf(continuous.Metropolis(t.Context(), seeded(1), d, start, c))
	}
	with := func(c continuous.Config, f func([]float64) float64, start ...float64) error {
		return errorOf(continuous.MetropolisN(t.Context(), seeded(1), f, start, c))
	}
	many := func(f func([]float64) float64, start ...float64) error { return with(defaults, f, start...) }
	var noContext context.Context
	for _, c := range []struct {
		err, sentinel error
		phrase        string
	}{
		{errorOf(continuous.Metropolis(noContext, nil, standard, 0, defaults)), discrete.ErrInvalid, "context is nil"},
		{one(nil, 0, defaults), discrete.ErrInvalid, "target is nil"},
		{one(unit, 2, defaults), discrete.ErrInvalid, "-Inf at the start [2]"},
		{one(standard, nan, defaults), discrete.ErrInvalid, "[NaN] is not finite"},
		{one(unit, 0.5, continuous.Config{Starts: [][]float64{{3}}}), discrete.ErrInvalid, "start [3]"},
		{one(unit, 0.5, continuous.Config{Starts: [][]float64{{0, 1}}}), discrete.ErrInvalid, "2 parameters, want 1"},
		{one(unit, 0.5, continuous.Config{Chains: 1, Starts: [][]float64{{0.1}}}), discrete.ErrInvalid, "too few for 2 starts"},
		{one(standard, 0, continuous.Config{Workers: -1}), discrete.ErrInvalid, "Workers is -1"},
		{one(standard, 0, continuous.Config{Draws: 3}), discrete.ErrInvalid, "Draws is 3"},
		{one(standard, 0, continuous.Config{Draws: math.MaxInt}), discrete.ErrTooLarge, "2^31 sweeps"},
		{one(standard, 0, continuous.Config{Draws: 1 << 25}), discrete.ErrTooLarge, "GOMEMLIMIT"},
		{one(gamma(1).density, 1, defaults), discrete.ErrInvalid, "NaN"},
		{one(flat, 0, defaults), continuous.ErrImproper, "tail"},
		{one(standard, 0, continuous.Config{Names: []string{"a", "b"}}), discrete.ErrInvalid, "Names has length 2"},
		{one(standard, 0, continuous.Config{Lower: []float64{0, 0}}), discrete.ErrInvalid, "Lower has length 2"},
		{one(standard, 0, continuous.Config{Upper: []float64{0, 0}}), discrete.ErrInvalid, "Upper has length 2"},
		{one(standard, 0, continuous.Config{Upper: []float64{nan}}), discrete.ErrInvalid, "Lower -Inf and Upper NaN"},
		{one(standard, 0, continuous.Config{Lower: []float64{0}, Upper: []float64{0}}), discrete.ErrInvalid, "want Lower below Upper"},
		{one(standard, 1, continuous.Config{Lower: []float64{1}, Upper: []float64{1 + 1e-15}}), discrete.ErrInvalid, "too close"},
		{one(standard, 0, continuous.Config{Lower: []float64{1}, Names: []string{"rate"}}), discrete.ErrInvalid, "parameter 0 (rate) starts at 0, outside"},
		{with(continuous.Config{Names: []string{"a", "a"}}, ridge(0, 0, 1, 1), 0, 0), discrete.ErrInvalid, "both named a"},
		{with(continuous.Config{Lower: []float64{-inf, 0}}, ridge(0, 0, 1), 0, 1), continuous.ErrImproper, "parameter 1"},
		{with(continuous.Config{Lower: []float64{-inf, 0}, Upper: []float64{inf, 1}}, func(x []float64) float64 { return -x[0]*x[0] - 1.5*math.Log(x[1]) }, 0, 0.5),
			continuous.ErrImproper, "parameter 1"},
		{with(continuous.Config{Warmup: 200, Draws: 200}, func(x []float64) float64 { return 1e17 + ridge(0, 0, 1, 1)(x) }, 0, 0), discrete.ErrInvalid, "constant terms"},
		{with(continuous.Config{Names: []string{"a", "b"}}, func(x []float64) float64 { return 0 * math.Sqrt(x[0]) }, 1, 0), discrete.ErrInvalid, "x = [a=-"},
		{with(continuous.Config{Draws: 3000}, func(x []float64) float64 { return -math.Log1p(x[0]*x[0])/2 - x[1]*x[1] }, 0, 0), continuous.ErrImproper, "parameter 0 ran off"},
		{many(ridge(0, 0), make([]float64, 1025)...), discrete.ErrTooLarge, "1,024 parameters"},
		{many(nil, 0), discrete.ErrInvalid, "logTarget is nil"},
		{many(ridge(0, 0)), discrete.ErrInvalid, "no parameters"},
		{many(ridge(0, 0, 1), 0, 0), continuous.ErrImproper, "parameter 1"},
		{many(func(x []float64) float64 { return ridge(0, 0, 1, 1)(x) + 0*math.Sqrt(x[0]) }, 1, 0), discrete.ErrInvalid, "NaN or negative at x = [-"},
	} {
		proptest.Fails(t, c.err, c.sentinel, "continuous.Metropolis", c.phrase)
	}
}
