package poly

import (
	"math"
	"math/big"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

func checkKernels(t proptest.T, a, b Poly) {
	t.Helper()
	if a.terms() < b.terms() {
		a, b = b, a
	}
	want := reference(a, b)
	for _, k := range []kernel{sparse, dense, transform} {
		same(t, k.times(a, b, a.shape(), b.shape()), want)
	}
}

func TestEveryKernel(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		a, b := polys(30, 20).Draw(t, "a"), polys(30, 20).Draw(t, "b")
		checkKernels(t, a, b)
		checkKernels(t, a, a)
	})
}

func TestAllOnesAroundEachWidth(t *testing.T) {
	for _, boundary := range []int{32, 62, 64, 124, 128, 186, 192} {
		for bits := boundary - 5; bits <= boundary-2; bits++ { // 8 terms add 3 more
			checkKernels(t, allOnes(9, bits/2), allOnes(8, bits-bits/2))
		}
	}
}

func TestSchoolbookInSeveralWindows(t *testing.T) {
	checkKernels(t, random(1, 9, scattered(1, 2*windowLimbs, 2)...), random(2, 9, 0, 1, 3, windowLimbs))
	checkKernels(t, random(1, 2000, scattered(1, 1000, 4)...), random(2, 200, 0, 5, 6, 900))
}

// Each series crosses from one kernel to another as its parameter grows.
func TestBothSidesOfEachChoice(t *testing.T) {
	for _, c := range []struct {
		name     string
		factors  func(n int) (a, b Poly)
		from, to kernel
	}{
		{"more words", func(n int) (a, b Poly) { return loaded(800, 8), loaded(n, 8) }, dense, transform},
		{"more terms", func(n int) (a, b Poly) { return loaded(300, 200), loaded(n, 200) }, dense, transform},
		{"wider terms", func(n int) (a, b Poly) { return loaded(8, 300*n), loaded(7, 300*n) }, dense, transform},
		{"wider gaps", func(n int) (a, b Poly) { return loaded(200, 8), random(1, 8, 0, 1, uint64(n+1)) }, dense, sparse},
	} {
		t.Run(c.name, func(t *testing.T) {
			chosen := func(n int) kernel {
				a, b := c.factors(n)
				k, _ := fastestKernel(a.shape(), b.shape(), 0)
				return k
			}
			n := 1
			for n < 800 && chosen(n+1) == c.from {
				n++
			}
			proptest.Equal(t, []kernel{chosen(n), chosen(n + 1)}, []kernel{c.from, c.to})
			for _, n := range []int{n, n + 1} {
				a, b := c.factors(n)
				same(t, times(a, b), reference(a, b))
			}
		})
	}
}

func TestHugeDegreeIsNeverTransformed(t *testing.T) {
	a := ones(scattered(1, 500, 1<<54)...)
	k, _ := fastestKernel(a.shape(), a.shape(), 0)
	proptest.Equal(t, k, sparse)
}

func TestClusters(t *testing.T) {
	clustered := rapid.Custom(func(t *rapid.T) Poly {
		var exps []uint64
		for start, n := uint64(0), rapid.IntRange(1, 3).Draw(t, "clusters"); n > 0; n-- {
			terms := rapid.SampledFrom([]int{1, denseTerms - 1, denseTerms, 2 * denseTerms}).Draw(t, "terms")
			for _, e := range scattered(n, terms, 2) {
				exps = append(exps, start+e)
			}
			start += rapid.SampledFrom([]uint64{200, 1 << 20, 1<<20 + 50, 1 << 40}).Draw(t, "distance")
		}
		return random(1, rapid.IntRange(1, 70).Draw(t, "bits"), exps...)
	})
	proptest.Check(t, func(t *rapid.T) {
		a, b := clustered.Draw(t, "a"), clustered.Draw(t, "b")
		same(t, times(a, b), reference(a, b))
	})
}

func TestGapsAreClosedJustWhereTheCellsWouldFill(t *testing.T) {
	tried := map[bool]bool{}
	proptest.Check(t, func(t *rapid.T) {
		compact := random(1, 70, scattered(1, rapid.IntRange(3, 20).Draw(t, "faces"), rapid.Uint64Range(1, 12).Draw(t, "holes"))...)
		far := random(2, 9, scattered(2, rapid.IntRange(2, 30).Draw(t, "terms"), 1<<rapid.IntRange(3, 12).Draw(t, "gap"))...)
		product, ok := timesWithGapsClosed(compact, far)
		if tried[ok] = true; ok {
			same(t, product, reference(compact, far))
		}
	})
	proptest.Equal(t, len(tried), 2)
}

func TestSparseProductsAllocateLittleMoreThanTheirResult(t *testing.T) {
	far := ones(scattered(1, 3000, 1<<30)...)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // each core has working space of its own
	for _, other := range []Poly{die(300), ones(scattered(2, 300, 1<<30)...)} {
		var p Poly
		if bytes := proptest.Allocated(func() { p = times(far, other) }); bytes > 3*uint64(p.bytes()) {
			t.Errorf("a result of %d bytes took %d", p.bytes(), bytes)
		}
	}
}

func TestTimesApart(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		a, b := polys(12, 1<<40).Draw(t, "a"), polys(12, 1<<40).Draw(t, "b")
		if a.terms() < b.terms() {
			a, b = b, a
		}
		same(t, timesApart(a, b, rapid.SampledFrom([]float64{0, math.Inf(1)}).Draw(t, "nanos")), reference(a, b))
	})
}

func TestSparseProductsInSeveralWindows(t *testing.T) {
	long := random(1, 9, scattered(1, windowPairs/20, 1<<30)...)
	for _, terms := range []int{20, 21} {
		short := random(2, 60, long.Exps[:terms]...)
		same(t, timesApart(long, short, math.Inf(1)), reference(long, short))
	}
	far := ones(0, 1<<60, 1<<61) // so that some windows are empty
	long = ones(scattered(1, windowPairs+1, 2)...)
	same(t, timesApart(long, far, 0), reference(long, far))
}

// Pair by pair, this would take minutes.
func TestJackpotsAreCutLoose(t *testing.T) {
	const sides = 100_000
	a, b := ones(withJackpot(die(sides).Exps, 1e9)...), ones(withJackpot(die(sides+1).Exps, 1.3e9)...)
	p := times(a, b)
	proptest.Equal(t, p.terms(), 2*sides+(sides+1)+sides+1)
	proptest.Equal(t, p.Coefs.Sum().Int(), big.NewInt((sides+1)*(sides+2)))
}

func TestEveryPowerKernel(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		p := polys(7, 1<<40).Filter(func(p Poly) bool { return p.terms() > 1 }).Draw(t, "p").narrowed()
		n := rapid.IntRange(2, 8).Draw(t, "n")
		want := reference(copies(p, n)...)
		same(t, powerByRecurrence(p, n, rapid.SampledFrom([]float64{0, math.Inf(1)}).Draw(t, "nanos")), want)
		same(t, powerByHalves(p, n), want)
	})
}

func TestHighPowers(t *testing.T) {
	for _, f := range []factor{
		{base: die(2), n: tinyPower / 2}, {base: die(2), n: tinyPower/2 + 1}, {base: die(2), n: 300},
		{base: die(4), n: 50}, {base: die(5), n: 50}, {base: die(6), n: 120}, {base: die(300), n: 2},
		{base: allOnes(6, 70), n: 20}, {base: loaded(20, 5), n: 30}, {base: loaded(60, 5), n: 9},
		{base: loaded(2, 60), n: 100}, {base: loaded(2, 20_000), n: 9}, {base: loaded(1, 50), n: 1001},
		{base: ones(0, 1, 1<<40), n: 50}, {base: ones(0, 3, 5), n: 60},
	} {
		same(t, Power(f.base, f.n), reference(copies(f.base, f.n)...))
	}
}

func TestRecurrenceAtTheBoundOfAWord(t *testing.T) {
	const n = 15
	var inWords []bool
	for bits := weights.WordBits - 12; bits <= weights.WordBits; bits++ {
		for _, p := range []Poly{allOnes(2, bits), allOnes(4, bits), loaded(3, bits)} {
			same(t, powerByRecurrence(p, n, 0), reference(copies(p, n)...))
			inWords = append(inWords, newRecurrence(p, n).fitsWords(n*p.degree()/2))
		}
	}
	proptest.Equal(t, slices.Contains(inWords, true) && slices.Contains(inWords, false), true)
}
