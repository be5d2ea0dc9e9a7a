package bind_test

import (
	"math"
	"math/big"
	"runtime"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/capped"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

// A statement of a random model changes or tests a running sum.
type statement struct {
	Kind   string
	Kernel oracle.Table
	N      int
}

func (s statement) chance(sum int) *big.Rat { return big.NewRat(int64(uint(sum+s.N)%4), 3) }

func runDirectly(p *bind.Path, program []statement) (sum int) {
	for _, s := range program {
		switch s.Kind {
		case "draw":
			sum += bind.Draw(p, s.Kernel.At(sum))
		case "observe":
			p.Observe(sum != s.N)
		case "score":
			p.Score(s.chance(sum))
		case "return":
			if sum > s.N {
				return sum
			}
		}
	}
	return sum
}

func runByBind(sum int, program []statement) discrete.Discrete[int] {
	here := discrete.Certain(sum)
	if len(program) == 0 {
		return here
	}
	switch s := program[0]; s.Kind {
	case "draw":
		here = bind.Map(s.Kernel.At(sum), func(n int) int { return sum + n })
	case "observe":
		here = here.Observe(func(n int) bool { return n != s.N })
	case "score":
		here = bind.Score(here, s.chance)
	case "return":
		if sum > s.N {
			return here
		}
	}
	return bind.Bind(here, func(sum int) discrete.Discrete[int] { return runByBind(sum, program[1:]) })
}

func TestDoAgreesWithBind(t *testing.T) {
	statements := rapid.Custom(func(t *rapid.T) statement {
		kind := rapid.SampledFrom([]string{"draw", "draw", "observe", "score", "return"})
		return statement{kind.Draw(t, "kind"), kernels.Draw(t, "kernel"), oracle.Small.Draw(t, "n")}
	})
	proptest.Check(t, func(t *rapid.T) {
		program := rapid.SliceOfN(statements, 0, 6).Draw(t, "program")
		want := runByBind(0, program)
		got, err := bind.Do(func(p *bind.Path) int { return runDirectly(p, program) })
		if want.Len() == 0 {
			proptest.Fails(t, err, discrete.ErrEmpty, "bind.Do")
			return
		}
		proptest.Equal(t, err, nil)
		oracle.Agrees(t, got, oracle.Of(want))
		proptest.Equal(t, got.Support(), want.Support())
	})
}

func flips(p *bind.Path, n int) (heads int) {
	for range n {
		if bind.Draw(p, coin) {
			heads++
		}
	}
	return heads
}

func TestDoRunsOnceForEachPathAndKeepsNone(t *testing.T) {
	live := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	runs, before := 0, live()
	heads := proptest.Must(bind.Do(func(p *bind.Path) int {
		if runs++; runs == 1<<17 && live() > before+2e6 {
			t.Errorf("the heap grew from %d to %d bytes", before, live())
		}
		return flips(p, 17)
	}))
	proptest.Equal(t, heads, discrete.Binomial(17, coin))
	proptest.Equal(t, runs, 1<<17+5) // five paths are run again
}

func TestRecoverCannotUndoARejection(t *testing.T) {
	got := proptest.Must(bind.Do(func(p *bind.Path) int {
		roll := bind.Draw(p, d6)
		proptest.Recovered(func() { p.Observe(even(roll)) })
		if roll > 3 {
			proptest.Recovered(func() { bind.Draw(p, coin) })
		}
		return roll
	}))
	proptest.Equal(t, got, d6.Observe(even))
}

func TestBadModels(t *testing.T) {
	var runs int
	var stale *bind.Path
	proptest.Must(bind.Do(func(p *bind.Path) int { stale = p; return 0 }))
	finished := stale

	for says, model := range map[string]func(*bind.Path) int{
		"draw number 1 was from another": func(p *bind.Path) int { return bind.Draw(p, discrete.Weighted([]int{1, 2}, 1, runs)) },
		"draw number 2 was from another": func(p *bind.Path) int {
			if flips(p, 1); runs == 1 {
				return flips(p, 1)
			}
			return bind.Draw(p, d6)
		},
		"stopped after 1 draws":     func(p *bind.Path) int { return flips(p, 3-runs) },
		"stopped after 0 draws":     func(p *bind.Path) int { p.Observe(runs == 1); return flips(p, 1) },
		"draw number 1 is the zero": func(p *bind.Path) int { return bind.Draw(p, discrete.Discrete[int]{}) },
		"chance is 3/2":             func(p *bind.Path) int { p.Score(big.NewRat(3, 2)); return 0 },
		"chance is nil":             func(p *bind.Path) int { proptest.Recovered(func() { p.Score(nil) }); return 0 },
		"bind.Draw: invalid":        func(*bind.Path) int { return flips(finished, 1) },
		"bind.Path.Score: invalid":  func(*bind.Path) int { new(bind.Path).Score(new(big.Rat)); return 0 },
		"bind.Path.Observe: invalid": func(p *bind.Path) int {
			if runs == 1 {
				stale = p
			}
			proptest.Recovered(func() { stale.Observe(true) })
			return flips(p, 1)
		},
		"outside its own run": func(outer *bind.Path) int {
			inner, _ := bind.Do(func(p *bind.Path) int { return flips(p, 1) + flips(outer, 1) })
			return inner.Len()
		},
	} {
		runs = 0
		_, err := bind.Do(func(p *bind.Path) int { runs++; return model(p) })
		proptest.Fails(t, err, discrete.ErrInvalid, "bind.Do", says)
	}

	_, err := bind.Do(func(*bind.Path) float64 { return math.NaN() })
	proptest.Fails(t, err, discrete.ErrInvalid, "bind.Do", "NaN")
	_, err = bind.Do[int](nil)
	proptest.Fails(t, err, discrete.ErrInvalid, "bind.Do", "nil")
	proptest.Panics(t, func() { bind.Draw(finished, coin) }, discrete.ErrInvalid, "bind.Draw", "outside")
	proptest.Panics(t, func() { bind.Draw(nil, coin) }, discrete.ErrInvalid, "bind.Draw", "outside")
}

func TestReplayMayListOutcomesInAnotherOrder(t *testing.T) {
	orders, runs := []discrete.Discrete[int]{discrete.Uniform(1, 2, 2), discrete.Uniform(2, 2, 1)}, 0
	proptest.Equal(t, proptest.Must(bind.Do(func(p *bind.Path) int { runs++; return bind.Draw(p, orders[runs%2]) })), orders[0])
}

func TestModelsNestAndRunSideBySide(t *testing.T) {
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			got, err := bind.Do(func(p *bind.Path) int {
				return flips(p, 3) + bind.Draw(p, proptest.Must(bind.Do(func(p *bind.Path) int { return flips(p, 4) })))
			})
			if err != nil || !got.Equal(discrete.Binomial(7, coin)) {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
	wg.Wait()
}

func TestLoopsWithoutABoundAreTooLarge(t *testing.T) {
	for _, again := range []discrete.Discrete[bool]{coin, discrete.Uniform(false, true)} {
		runs := 0
		_, err := bind.Do(func(p *bind.Path) (n int) {
			for runs++; bind.Draw(p, again); n++ {
			}
			return n
		})
		proptest.Fails(t, err, discrete.ErrTooLarge, "bind.Do", "10000 draws", "Until")
		if runs > 1000 {
			t.Errorf("it took %d runs to tell", runs)
		}
	}
}

func TestDeepModelsWithinTheLimit(t *testing.T) {
	draws := func(n int) error {
		_, err := bind.Do(func(p *bind.Path) (sum int) {
			for range n {
				sum += bind.Draw(p, discrete.Certain(1))
			}
			return sum
		})
		return err
	}
	proptest.Equal(t, draws(10_000), nil)
	proptest.Fails(t, draws(10_001), discrete.ErrTooLarge)

	streak := proptest.Must(bind.Do(func(p *bind.Path) (n int) {
		for ; n < 600 && !bind.Draw(p, coin); n++ {
		}
		return n
	}))
	proptest.Equal(t, streak.Total(), proptest.Pow2(600))
	proptest.Equal(t, streak.Len(), 601)
}

func TestTooManyPathsAreSeenEarly(t *testing.T) {
	tier.Medium(t)
	for name, model := range map[string]func(*bind.Path) int{
		"30 coins":    func(p *bind.Path) int { return flips(p, 30) },
		"1,000 coins": func(p *bind.Path) int { return flips(p, 1000) },
		"ten dice built inside": func(p *bind.Path) (sum int) {
			for range 10 {
				sum += bind.Draw(p, discrete.Uniform(1, 2, 3, 4, 5, 6))
			}
			return sum
		},
		"coins after a long streak": func(p *bind.Path) int {
			for range 60 {
				if bind.Draw(p, coin) {
					return 0
				}
			}
			return flips(p, 100)
		},
		"a die that mostly ends it": func(p *bind.Path) (rolls int) {
			for rolls < 100 && bind.Draw(p, d6) <= 2 {
				rolls++
			}
			return rolls
		},
		"a walk between barriers": func(p *bind.Path) (at int) {
			for steps := 0; steps < 200 && -3 < at && at < 3; steps++ {
				at += 2*flips(p, 1) - 1
			}
			return at
		},
	} {
		runs := 0
		_, err := bind.Do(func(p *bind.Path) int {
			runs++
			if runs > 200_000 {
				t.Fatalf("%s: not refused after %d runs", name, runs)
			}
			return model(p)
		})
		proptest.Fails(t, err, discrete.ErrTooLarge, "16777216 paths", "Fold")
	}
}

func TestPathsAtTheLimit(t *testing.T) {
	capped.Slow(t, capped.Limit, func() {
		paths := func(n int) error {
			_, err := bind.Do(func(p *bind.Path) bool { return even(p.IntN(n) + p.IntN(1<<12)) })
			return err
		}
		proptest.Equal(t, paths(1<<12), nil)
		proptest.Fails(t, paths(1<<12+1), discrete.ErrTooLarge, "16777216 paths")
	})
}

func TestAModelThatKeepsStateIsInvalid(t *testing.T) {
	var total int
	for name, model := range map[string]func(*bind.Path) int{
		"a total":        func(p *bind.Path) int { total += bind.Draw(p, d6); return total },
		"a total from 0": func(p *bind.Path) int { total += p.IntN(2); return total },
		"its parity":     func(p *bind.Path) int { total += bind.Draw(p, d6); return total % 2 },
		"a maximum":      func(p *bind.Path) int { total = max(total, bind.Draw(p, d6)); return total },
		"no draw":        func(*bind.Path) int { total++; return total },
		"an observation": func(p *bind.Path) int { total += bind.Draw(p, d6); p.Observe(total < 5); return 0 },
		"a score":        func(p *bind.Path) int { total++; p.Score(big.NewRat(1, int64(total))); return flips(p, 1) },
		"another draw":   func(p *bind.Path) int { total++; flips(p, total/2); return 0 },
	} {
		t.Run(name, func(t *testing.T) {
			total = 0
			_, err := bind.Do(model)
			proptest.Fails(t, err, discrete.ErrInvalid, "bind.Do", "when run again")
		})
	}
}

// Most paths give false however the deck lies, so those alone would seldom give it away.
func TestADeckThatIsKeptIsSeenThroughARareEvent(t *testing.T) {
	for n := 3; n <= 7; n++ {
		deck := make([]int, n)
		deck[0] = 1
		_, err := bind.Do(func(p *bind.Path) bool {
			p.Shuffle(n, func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
			return deck[0] == 1
		})
		proptest.Fails(t, err, discrete.ErrInvalid, "when run again")
	}
}

func TestKeptStateIsSeenInsideAResult(t *testing.T) {
	type result struct {
		none  *int
		total [1]any
	}
	total := 0
	_, err := bind.Do(func(p *bind.Path) result { total += bind.Draw(p, d6); return result{none: nil, total: [1]any{total}} })
	proptest.Fails(t, err, discrete.ErrInvalid, "when run again")
}

func TestAModelMayAllocateItsResult(t *testing.T) {
	got := proptest.Must(bind.Do(func(p *bind.Path) *int { return new(bind.Draw(p, d6)) }))
	proptest.Equal(t, bind.Map(got, func(roll *int) int { return *roll }), d6)

	// Not even reflect.DeepEqual finds these the same twice.
	type result struct{ inside [1]any }
	odd := proptest.Must(bind.Do(func(p *bind.Path) result { flips(p, 1); return result{[1]any{new(math.NaN())}} }))
	proptest.Equal(t, odd.Len(), 2)
}
