package poly

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"runtime/debug"
	"testing"

	"github.com/odds/odds/internal/halt"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/testkit/capped"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/internal/weights/ntt"
)

func refused(t *testing.T, maxBytes uint64, f func() Poly) {
	t.Helper()
	var err error
	allocated := proptest.Allocated(func() { err = halt.Catch(func() { f() }) })
	proptest.Fails(t, err, fault.ErrTooLarge)
	if allocated > maxBytes {
		t.Errorf("allocated %d bytes before refusing, want at most %d", allocated, maxBytes)
	}
}

func TestRefusedPowers(t *testing.T) {
	for name, f := range map[string]factor{
		"terms":    {base: die(6), n: 1 << 30},
		"bytes":    {base: die(2), n: 200_000},
		"constant": {base: allOnes(1, 100), n: math.MaxInt},
		"lattice":  {base: random(1, 10_000, 0, 1, 1<<40), n: 300},
		"sparse":   {base: random(1, 100_000, scattered(1, 8, 1<<40)...), n: 30},
	} {
		t.Run(name, func(t *testing.T) {
			refused(t, 8<<20, func() Poly { return Power(f.base, f.n) })
		})
	}
}

func TestRefusedProducts(t *testing.T) {
	for name, parts := range map[string][]Poly{
		"doubling steps": each(40, func(i int) Poly { return ones(0, 1<<i) }),
		"rising steps":   each(5000, func(i int) Poly { return ones(0, uint64(i+1)) }),
		"long by sparse": {die(10_000), ones(scattered(1, 10_000, 1<<40)...)},
		"wide and sparse": each(40, func(i int) Poly {
			return random(i, 30_000, scattered(i, 2, 1<<50)...)
		}),
	} {
		t.Run(name, func(t *testing.T) {
			refused(t, 8<<20, func() Poly { return Product(parts...) })
		})
	}
}

func TestOneToAnyPower(t *testing.T) {
	same(t, Power(one(), math.MaxInt), one())
}

// The degree is past the limit and so are the choices of terms, but sums coincide.
func TestLargeDegreeIsNotRefused(t *testing.T) {
	parts := append(each(40, func(i int) Poly { return ones(0, uint64(i+1)) }), ones(0, 1e9), ones(0, 1<<40))
	same(t, Product(parts...), reference(parts...))
}

// sizeError returns the error that [checkSize] halts with.
func sizeError(fs []factor, totalBits float64) error {
	return halt.Catch(func() { checkSize(fs, totalBits) })
}

func TestLimitOnTermsIsExact(t *testing.T) {
	most := budget.Outcomes.Count()
	fs := collect(each(bits.Len(uint(most))-1, func(i int) Poly { return ones(0, 1<<i) }))
	proptest.Equal(t, sizeError(fs, 27), nil)
	fs = append(fs, factor{die(2), 1, 1})
	proptest.Fails(t, sizeError(fs, 27), fault.ErrTooLarge, fmt.Sprint(most+1, " outcomes"), "GOMEMLIMIT")
}

// The bits are such that the limit falls just before or just after the last term.
func TestCountingIsExact(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		large := rapid.Custom(func(t *rapid.T) Poly {
			gap := rapid.SampledFrom([]uint64{2, 5, 100, 1 << 30}).Draw(t, "gap")
			return ones(scattered(rapid.Int().Draw(t, "seed"), rapid.IntRange(1, 40).Draw(t, "terms"), gap)...)
		})
		small := copies(polys(3, 50).Draw(t, "small"), rapid.IntRange(0, 5).Draw(t, "copies"))
		parts := append(small, large.Draw(t, "a"), large.Draw(t, "b"))
		for i, p := range parts {
			parts[i] = Poly{p.Exps, weights.Ones(p.terms())}
		}
		checkLimitAt(t, parts, reference(parts...).terms())
	})
}

func checkLimitAt(t proptest.T, parts []Poly, terms int) {
	t.Helper()
	bitsFor := func(terms float64) float64 { return 8 * float64(budget.ResultBytes()) / terms }
	proptest.Equal(t, sizeError(collect(parts), bitsFor(float64(terms)+0.5)), nil)
	proptest.Fails(t, sizeError(collect(parts), bitsFor(float64(terms)-0.5)), fault.ErrTooLarge)
}

func TestPowerExceeds(t *testing.T) {
	for _, p := range []Poly{die(6), ones(0, 10, 30), ones(0, 1, 2, 1000), ones(scattered(1, 9, 1<<40)...)} {
		terms := float64(reference(copies(p, 5)...).terms())
		proptest.Equal(t, []bool{PowerExceeds(p, 5, terms-1), PowerExceeds(p, 5, terms)}, []bool{true, false})
	}
}

// Counted pair by pair, these would take minutes.
func TestLongSupportsAreBridged(t *testing.T) {
	parts := each(2, func(i int) Poly { return ones(withJackpot(scattered(i, 200_000, 3), 1<<40+uint64(i)*1e11)...) })
	proptest.Equal(t, sizeError(collect(parts), 40), nil)
}

func TestBridgingNeverHidesTerms(t *testing.T) {
	parts := each(2, func(i int) Poly { return ones(withJackpot(scattered(i, 1700, 4), 1<<30)...) })
	checkLimitAt(t, parts, Product(parts...).terms())
}

func TestRunawaysAreRefused(t *testing.T) {
	far := func(seed, terms int) Poly { return ones(scattered(seed, terms, 1<<40)...) }
	for name, parts := range map[string][]Poly{
		"a few faces": copies(far(1, 8), 50),
		"more faces":  copies(far(1, 20), 50),
		"many faces":  copies(far(1, 1000), 50),
		"many parts":  each(60, func(i int) Poly { return far(i, 6) }),
		"two long":    {far(1, 100_000), far(2, 100_000)},
		"narrow gaps": {ones(scattered(1, 1e6, 100)...), ones(scattered(2, 1e6, 100)...)},
	} {
		refuse := func(t *testing.T) {
			err := halt.Catch(func() { Product(parts...) })
			proptest.Fails(t, err, fault.ErrTooLarge, "the sum has", "GOMEMLIMIT")
		}
		t.Run(name, func(t *testing.T) { capped.Slow(t, capped.Limit, func() { refuse(t) }) })
		t.Run(name+" in 512 MiB", func(t *testing.T) {
			tier.Slow(t)
			capped.Within(t, 512<<20, func() { refuse(t) })
		})
	}
}

// Each product nearly fills its share, by another kernel.
func TestProductsStayWithinASetBudget(t *testing.T) {
	const limit = 128 << 20
	for name, parts := range map[string]func() []Poly{
		"recurrence": func() []Poly { return copies(die(6), 5000) },
		"words":      func() []Poly { return each(2, func(i int) Poly { return loaded(440_000+i, 33) }) },
		"wide":       func() []Poly { return each(2, func(i int) Poly { return loaded(16_000+i, 5000) }) },
		"odd power":  func() []Poly { return copies(loaded(2300, 3000), 7) },
		"schoolbook": func() []Poly { return []Poly{loaded(38_000, 8000), die(3), die(4)} },
		"merging":    func() []Poly { return each(2, func(i int) Poly { return random(i, 900, scattered(i, 400, 1<<40)...) }) },
		"closed gaps": func() []Poly {
			return []Poly{random(1, 900, scattered(1, 400, 3)...), random(2, 900, scattered(2, 400, 1<<40)...)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			tier.Slow(t)
			capped.Within(t, limit, func() {
				ps, total := parts(), big.NewInt(1)
				for _, p := range ps {
					total.Mul(total, p.Coefs.Sum().Int())
				}
				proptest.Equal(t, Product(ps...).Coefs.Sum().Int(), total)
			})
		})
	}
}

func TestATransformThatIsPastItsShareGoesInBlocks(t *testing.T) {
	a, b := random(1, 300, scattered(1, 200, 3)...), loaded(150, 200)
	want, scheme := reference(a, b), ntt.NewScheme(a.shape(), b.shape())
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(scheme.Bytes()))
	proptest.Equal(t, isTooLarge(scheme), true)
	same(t, transform.times(a, b, a.shape(), b.shape()), want)
}
