package poly

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/testkit/capped"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestProduct(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		kinds := rapid.SliceOfN(polys(5, 1<<40), 1, 4).Draw(t, "kinds")
		parts := rapid.SliceOfN(rapid.SampledFrom(kinds), 0, 6).Draw(t, "parts")
		var before []Poly
		for _, p := range parts {
			before = append(before, p.clone())
		}
		same(t, Product(parts...), reference(before...))
		for i, p := range parts {
			same(t, p, before[i])
		}
	})
}

func TestPower(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		p, n := polys(5, 1<<40).Draw(t, "p"), rapid.IntRange(0, 12).Draw(t, "n")
		before := p.clone()
		same(t, Power(p, n), reference(copies(before, n)...))
		same(t, p, before)
	})
}

func TestManyParts(t *testing.T) {
	for name, part := range map[string]func(i int) Poly{
		"coins":           func(i int) Poly { return random(i, 10, 0, 1) },
		"a few kinds":     func(i int) Poly { return die(4 + i%3) },
		"two strides":     func(i int) Poly { return random(i, 5, 0, 1+uint64(i%2)*9) },
		"different steps": func(i int) Poly { return ones(0, uint64(i+1)) },
		"constants":       func(i int) Poly { return random(i, 100, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			parts := each(90, part)
			same(t, Product(parts...), reference(parts...))
		})
	}
}

func TestDegreeAtTheEndOfUint64(t *testing.T) {
	const third = math.MaxUint64 / 3
	for _, parts := range [][]Poly{
		{ones(0, math.MaxUint64)},
		{ones(0, math.MaxUint64), random(1, 70, 0)},
		{ones(0, 1), ones(0, math.MaxUint64-2, math.MaxUint64-1)},
		{die(100), ones(withJackpot(die(200).Exps, math.MaxUint64-99)...)},
		copies(ones(0, 1, third), 3),
	} {
		same(t, Product(parts...), reference(parts...))
	}
	p := ones(0, 1, third)
	same(t, powerByRecurrence(p, 3, 0), reference(p, p, p))
}

func TestLattices(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		period := rapid.SampledFrom([]uint64{40, 100, 1001, 1 << 40}).Draw(t, "period")
		unit := rapid.Uint64Range(1, 3).Draw(t, "unit")
		exp := rapid.Custom(func(t *rapid.T) uint64 {
			row, column := rapid.Uint64Range(0, 3).Draw(t, "row"), rapid.Uint64Range(0, 4).Draw(t, "column")
			return row*period + (column-min(row, 2))*unit
		})
		var parts []Poly
		for i := range rapid.IntRange(1, 3).Draw(t, "kinds") {
			exps := append(rapid.SliceOfN(exp, 1, 5).Draw(t, "exps"), 0)
			slices.Sort(exps)
			parts = append(parts, copies(random(i, 7, slices.Compact(exps)...), rapid.IntRange(1, 4).Draw(t, "n"))...)
		}
		same(t, Product(parts...), reference(parts...))
	})
}

func TestFoldingClosesGaps(t *testing.T) {
	fs := []factor{{ones(0, 7, 1<<40-7, 1<<40), 10, 1}}
	l, ok := findLattice(fs, 1)
	proptest.Equal(t, ok, true)
	proptest.Equal(t, l.fold(fs)[0].base.Exps, []uint64{0, 1, 11, 12})
}

func TestPeriodTooShortToFold(t *testing.T) {
	p := ones(0, 2, 3, 12)
	same(t, Product(p), p)
}

func TestGapsAreNotAllocated(t *testing.T) {
	for name, parts := range map[string][]Poly{
		"stride":    copies(die(6).stretch(1000), 100),
		"jackpot":   copies(ones(0, 1, 1<<40), 100),
		"jackpots":  {ones(withJackpot(die(3000).Exps, 5e6)...), ones(withJackpot(die(3000).Exps, 7e6)...)},
		"scattered": each(2, func(i int) Poly { return ones(scattered(i, 100, 1e5)...) }),
	} {
		var p Poly
		allocated := proptest.Allocated(func() { p = Product(parts...) })
		if allocated > 16*uint64(p.bytes()) {
			t.Errorf("%s: allocated %d bytes in all for a result of %d", name, allocated, p.bytes())
		}
	}
}

func TestPeakMemory(t *testing.T) {
	for name, parts := range map[string][]Poly{
		"most padding": {loaded(1<<14+1, 24), loaded(1<<14+2, 24)},
		"wide":         {loaded(600, 1300), loaded(601, 1300)},
		"power":        copies(die(6), 1000),
	} {
		Product(parts...) // builds the tables
		var p Poly
		allocated := proptest.Allocated(func() { p = Product(parts...) })
		if allocated > 8*uint64(p.bytes()) {
			t.Errorf("%s: allocated %d bytes for a result of %d", name, allocated, p.bytes())
		}
	}
}

func TestSparseProductsHoldLittle(t *testing.T) {
	const limit = 72 << 20 // for results of about 10 MiB, and a process that starts at about as much
	lump := func(n int) Poly { return Power(ones(scattered(1, 12, 1<<40)...), n) }
	for name, parts := range map[string]func() []Poly{
		"sums that coincide": func() []Poly { return []Poly{lump(2), lump(9)} },
		"near one jackpot":   func() []Poly { return each(125, func(i int) Poly { return ones(0, 1<<40+uint64(i)) }) },
	} {
		t.Run(name, func(t *testing.T) {
			capped.Slow(t, limit, func() { Product(parts()...) })
		})
	}
}
