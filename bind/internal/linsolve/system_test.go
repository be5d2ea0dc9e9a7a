package linsolve

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/testkit/capped"
	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

// build returns the system with -off(i, j) off the diagonal, where nil is 0,
// and with each row adding up to leak(i) > 0.
func build(n int, off func(i, j int) *big.Int, leak func(i int) *big.Int) *System {
	a := new(System)
	for i := range n {
		diagonal := new(big.Int).Set(leak(i))
		for j := range n {
			if w := off(i, j); w != nil && i != j {
				a.Links.Add(int32(j))
				a.Off = append(a.Off, w.Bits())
				diagonal.Add(diagonal, w)
			}
		}
		a.Links.EndRow()
		a.Diagonal = append(a.Diagonal, diagonal.Bits())
	}
	return a
}

var solvers = map[string]func(*peeling, []big.Int) fraction.Vector{"shoot": (*peeling).shoot, "lift": (*peeling).lift}

// checkSolvers checks every equation, which only one x can satisfy.
func checkSolvers(t proptest.T, a *System, b []big.Int) {
	t.Helper()
	for _, solve := range solvers {
		x := solve(a.peel(context.Background()), b)
		proptest.Equal(t, x.Den.Sign(), 1)
		for i := range b {
			right := new(big.Int).Mul(&b[i], x.Den)
			cols, off := a.row(int32(i))
			for k, j := range cols {
				right.Add(right, new(big.Int).Mul(off[k].Int(), &x.Nums[j]))
			}
			proptest.Equal(t, new(big.Int).Mul(a.Diagonal[i].Int(), &x.Nums[i]), right)
		}
	}
}

func TestSolversSatisfyEveryEquationUnderEitherDominance(t *testing.T) {
	for _, weight := range []*rapid.Generator[*big.Int]{gen.Small(), gen.Weight()} {
		proptest.Check(t, func(t *rapid.T) {
			n, density := rapid.IntRange(1, 8).Draw(t, "n"), rapid.IntRange(1, 8).Draw(t, "density")
			pattern := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "pattern"), 0))
			draw := func(int) *big.Int { return weight.Draw(t, "weight") }
			a := build(n, func(int, int) *big.Int {
				if pattern.IntN(8) < density {
					return draw(0)
				}
				return nil
			}, draw)
			b := make([]big.Int, n)
			for i := range b {
				b[i].Mul(gen.Weight().Draw(t, "b"), big.NewInt(pattern.Int64N(3)-1))
			}
			checkSolvers(t, a, b)
			checkSolvers(t, a.Transposed(t.Context()), b)
		})
	}
}

func one(int) *big.Int { return big.NewInt(1) }

func unit(n int) []big.Int {
	b := make([]big.Int, n)
	b[n/2].SetInt64(1)
	return b
}

// shaped has a random short weight wherever linked holds.
func shaped(n int, linked func(i, j int) bool) *System {
	random := rand.New(rand.NewPCG(1, 2))
	return build(n, func(i, j int) *big.Int {
		if !linked(i, j) {
			return nil
		}
		return big.NewInt(1 + random.Int64N(20))
	}, one)
}

// band links each unknown to those up to width away.
func band(n, width int) *System {
	return shaped(n, func(i, j int) bool { return max(i-j, j-i) <= width })
}

func TestThinShapesNeedFewSeeds(t *testing.T) {
	const n = 24
	for _, c := range []struct {
		a    *System
		most int
	}{
		{band(n, 1), 1},
		{band(n, 3), 3},
		{shaped(n, func(i, j int) bool { return (i+1)%n == j || (j+1)%n == i }), 2},
		{shaped(n, func(i, j int) bool { return j == i+1 || j == 0 }), 1},
		{shaped(n, func(i, j int) bool { return max(i-j, j-i) == 1 || j == 0 }), 2},
		{shaped(n, func(i, j int) bool { return max(i-j, j-i) == 4 || max(i-j, j-i) == 1 && i/4 == j/4 }), 6},
	} {
		for _, a := range []*System{c.a, c.a.Transposed(t.Context())} {
			if seeds := a.peel(t.Context()).seeds; len(seeds) > c.most {
				t.Errorf("%v has the seeds %v, want at most %d", a.Links, seeds, c.most)
			}
			checkSolvers(t, a, unit(n))
		}
	}
}

func TestHubsAreFactoredLast(t *testing.T) {
	const n = 400
	a := shaped(n, func(i, j int) bool { return i == 7 || i == 300 || j == 7 || j == 300 || max(i-j, j-i) == 1 })
	if fill := new(sparse.Elimination).Fill(t.Context(), &a.Links); len(fill.Lower.Items)+len(fill.Upper.Items) > 8*n {
		t.Errorf("a path with two hubs fills in to %d and %d entries", len(fill.Lower.Items), len(fill.Upper.Items))
	}
	shot, lifted := a.peel(t.Context()).shoot(unit(n)), a.peel(t.Context()).lift(unit(n))
	proptest.Equal(t, new(big.Rat).SetFrac(&lifted.Nums[9], lifted.Den), new(big.Rat).SetFrac(&shot.Nums[9], shot.Den))
}

func TestAPrimeThatDividesTheDeterminantIsPassedOver(t *testing.T) {
	p := firstPrime()
	both := new(big.Int).SetBits(weights.Mul(weights.Nat{big.Word(p)}, weights.Nat{big.Word(p.below())}))
	// With both as the leak of every row, the columns add up to a multiple of it.
	a := build(3, func(i, j int) *big.Int { return big.NewInt(int64(2*i + j + 1)) }, func(int) *big.Int { return both })
	for _, p := range []prime{p, p.below()} {
		if a.factor(t.Context(), new(sparse.Elimination).Fill(t.Context(), &a.Links), p) != nil {
			t.Fatalf("it was factored modulo %d", p)
		}
	}
	checkSolvers(t, a, unit(3))
}

// Modulo a power of the prime, 1/(1+p^4) looks like 1 until the fifth digit.
func TestAShortFractionThatOnlyAgreesIsRefused(t *testing.T) {
	long := weights.Pow(weights.Nat{big.Word(firstPrime())}, 4)
	checkSolvers(t, build(2, func(int, int) *big.Int { return one(0) }, func(i int) *big.Int {
		return new(big.Int).Add(long, big.NewInt(int64(1+i)))
	}), unit(2))
}

func TestCancellationInsideEachSolver(t *testing.T) {
	a := band(6, 2)
	for name, solve := range solvers {
		within := func(ctx context.Context) error { return halt.Catch(func() { solve(a.peel(ctx), unit(6)) }) }
		all := &proptest.Countdown{Context: t.Context(), Checks: math.MaxInt}
		proptest.Equal(t, within(all), nil)
		checks := math.MaxInt - all.Checks
		if checks < 60 {
			t.Errorf("%s looked only %d times", name, checks)
		}
		for n := range checks {
			proptest.Fails(t, within(&proptest.Countdown{Context: t.Context(), Checks: n}), context.Canceled)
		}
	}
}

func TestATangleTooLargeToFactorIsRefused(t *testing.T) {
	capped.Slow(t, capped.Limit, func() {
		const n = 100_000
		a, random := new(System), rand.New(rand.NewPCG(1, 2))
		for i := range n {
			for k := range 6 {
				a.Links.Add(int32((i + 1 + k*n/7 + random.IntN(n/7)) % n))
				a.Off = append(a.Off, weights.Nat{1})
			}
			a.Links.EndRow()
			a.Diagonal = append(a.Diagonal, weights.Nat{100})
		}
		err := halt.Catch(func() { a.Solve(t.Context(), fraction.Vector{Nums: unit(n), Den: fraction.One}) })
		proptest.Fails(t, err, fault.ErrTooLarge, "100000 states")
	})
}

// BenchmarkBand sets maxShots: a band of width w has w seeds.
func BenchmarkBand(b *testing.B) {
	for _, n := range []int{10, 100, 1000} {
		for _, width := range []int{1, 2, 3, 4, 6, 8} {
			a, right := band(n, width), unit(n)
			for _, name := range []string{"shoot", "lift"} {
				b.Run(fmt.Sprintf("n=%d/width=%d/%s", n, width, name), func(b *testing.B) {
					for b.Loop() {
						solvers[name](a.peel(b.Context()), right)
					}
				})
			}
		}
	}
}
