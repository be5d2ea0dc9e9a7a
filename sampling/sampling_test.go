package sampling_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
	"github.com/odds/odds/sampling"
)

var d6 = discrete.Between(1, 6)

func picker[T comparable](d discrete.Discrete[T]) sampling.Sampler[T] {
	return sampling.Func[T](func(src rand.Source) T { return sampling.Pick(src, d) })
}

// samplers returns every way to draw once from d.
func samplers(d discrete.Discrete[int]) map[string]sampling.Sampler[int] {
	alias := proptest.Must(sampling.NewAlias(d))
	return map[string]sampling.Sampler[int]{
		"Pick":   picker(d),
		"Sample": alias,
		"Fill": sampling.Func[int](func(src rand.Source) int {
			var one [1]int
			alias.Fill(src, one[:])
			return one[0]
		}),
		"WithoutReplacement": sampling.Func[int](func(src rand.Source) int { return proptest.Must(sampling.WithoutReplacement(src, d, 1))[0] }),
	}
}

func fits[T comparable](t *testing.T, want discrete.Discrete[T], s sampling.Sampler[T]) {
	t.Helper()
	proptest.Equal(t, discretetest.Fits(want, sampling.Draws(rand.NewPCG(1, 2), s, 20_000)), nil)
}

func TestDrawsFit(t *testing.T) {
	for _, d := range []discrete.Discrete[int]{
		discrete.Certain(7),
		discrete.Weighted([]int{0, 1}, 2, 1),
		discrete.SumN(60, discrete.Weighted([]int{0, 1}, 2, 3)),
		proptest.Must(discrete.FromCounts([]int{0, 1}, []uint64{1 << 63, 1<<62 + 1})),
		d6.Observe(func(n int) bool { return n > 1 }),
	} {
		for _, s := range samplers(d) {
			fits(t, d, s)
		}
	}
	equal := discrete.Between(1, 1533)
	fits(t, equal, proptest.Must(sampling.NewAlias(equal)))
}

type stuck uint64

func (s stuck) Uint64() uint64 { return uint64(s) }

func TestAZeroWeightIsNeverDrawn(t *testing.T) {
	for _, src := range []rand.Source{nil, stuck(0), stuck(math.MaxUint64), stuck(math.MaxUint64 / 3), stuck(math.MaxUint64 / 3 * 2), stuck(3 << 62)} {
		for _, ws := range [][]int{{0, 0, 1, 0}, {0, 2, 1, 0}, {0, 1, 2, 0}, {1, 1, 0, 1}} {
			for name, s := range samplers(discrete.Weighted([]int{0, 1, 2, 3}, ws...)) {
				if got := s.Sample(src); ws[got] == 0 {
					t.Errorf("%s drew %d from %v with source %x", name, got, ws, src)
				}
			}
		}
	}
}

func TestSeededDrawsNeverChange(t *testing.T) {
	got := map[string]string{}
	for size, d := range map[string]discrete.Discrete[int]{"small": discrete.SumN(2, d6), "huge": discrete.SumN(100, d6)} {
		for name, s := range samplers(d) {
			got[name+" "+size] = fmt.Sprint(slices.Collect(sampling.Draws(rand.NewPCG(1, 2), s, 8)))
		}
	}
	proptest.Equal(t, got, map[string]string{
		"Fill huge":                "[359 351 360 360 341 326 354 330]",
		"Fill small":               "[7 11 7 7 4 5 8 8]",
		"Pick huge":                "[363 355 363 364 338 320 350 348]",
		"Pick small":               "[9 8 9 9 5 3 7 7]",
		"Sample huge":              "[359 351 360 360 341 326 354 330]",
		"Sample small":             "[7 11 7 7 4 5 8 8]",
		"WithoutReplacement huge":  "[363 320 357 363 322 359 354 378]",
		"WithoutReplacement small": "[9 8 9 9 5 3 7 7]",
	})
}

func TestDrawsAllocateNothing(t *testing.T) {
	d, src, dst := discrete.SumN(100, d6), rand.NewPCG(1, 2), make([]int, 1000)
	alias := proptest.Must(sampling.NewAlias(d))
	proptest.Equal(t, testing.AllocsPerRun(100, func() {
		sampling.Pick(src, d)
		sampling.Pick(nil, d6)
		alias.Sample(src)
		alias.Fill(src, dst)
	}), 0)
}

func TestWithoutReplacementIsSuccessiveDraws(t *testing.T) {
	d := discrete.Weighted([]int{0, 1, 2, 3}, 5, 1, 3, 2)
	want := proptest.Must(bind.Do(func(p *bind.Path) (drawn [3]int) {
		for i := range drawn {
			drawn[i] = bind.Draw(p, d.Given(func(v int) bool { return !slices.Contains(drawn[:i], v) }))
		}
		return drawn
	}))
	fits(t, want, sampling.Func[[3]int](func(src rand.Source) [3]int { return [3]int(proptest.Must(sampling.WithoutReplacement(src, d, 3))) }))

	lopsided := proptest.Must(discrete.FromBigInts([]int{0, 1}, []*big.Int{big.NewInt(1), proptest.Pow2(300)}))
	proptest.Equal(t, proptest.Must(sampling.WithoutReplacement(rand.NewPCG(1, 2), lopsided, 2)), []int{1, 0})
	proptest.Equal(t, proptest.Must(sampling.WithoutReplacement(nil, lopsided, 0)), []int{})
}

func TestMapAndBindFitTheExactOnes(t *testing.T) {
	upTo, half := func(n int) discrete.Discrete[int] { return discrete.Between(1, n) }, func(n int) int { return n / 2 }
	fits(t, bind.Map(bind.Bind(d6, upTo), half),
		sampling.Map(sampling.Bind(picker(d6), func(n int) *sampling.Alias[int] { return proptest.Must(sampling.NewAlias(upTo(n))) }), half))
}

func TestWalk(t *testing.T) {
	down := func(n int) discrete.Discrete[int] {
		return discrete.Between(-1, n-1).Observe(func(next int) bool { return next >= 0 })
	}
	path := sampling.Func[string](func(src rand.Source) string { return fmt.Sprint(slices.Collect(sampling.Walk(src, 3, down))) })
	fits(t, discrete.Weighted([]string{"[3 0]", "[3 1 0]", "[3 2 0]", "[3 2 1 0]"}, 2, 2, 1, 1), path)

	for start := range sampling.Walk(nil, 5, func(int) discrete.Discrete[int] { panic("stepped") }) {
		proptest.Equal(t, start, 5)
		break
	}
}

type sourceCheck struct{}

func (sourceCheck) Sample(src rand.Source) bool { return src != nil }

func TestCallbacksNeverGetANilSource(t *testing.T) {
	inner := sampling.Bind(picker(d6), func(int) sourceCheck { return sourceCheck{} })
	proptest.Equal(t, inner.Sample(nil), true)
	for ok := range sampling.Draws[bool](nil, sourceCheck{}, 2) {
		proptest.Equal(t, ok, true)
		break
	}
}

func TestMisuse(t *testing.T) {
	var zero discrete.Discrete[int]
	for sentinel, d := range map[error]discrete.Discrete[int]{discrete.ErrInvalid: zero, discrete.ErrEmpty: discrete.Impossible[int]()} {
		proptest.Panics(t, func() { sampling.Pick(nil, d) }, sentinel, "sampling.Pick")
		_, err := sampling.NewAlias(d)
		proptest.Fails(t, err, sentinel, "sampling.NewAlias")
		_, err = sampling.WithoutReplacement(nil, d, 1)
		proptest.Fails(t, err, sentinel, "sampling.WithoutReplacement")
	}
	for _, k := range []int{-1, 7} {
		_, err := sampling.WithoutReplacement(nil, d6, k)
		proptest.Fails(t, err, discrete.ErrInvalid, fmt.Sprint("k is ", k))
	}
	for says, call := range map[string]func(){
		"Draws: invalid argument: n is -1": func() { sampling.Draws(nil, picker(d6), -1) },
		"Alias.Sample":                     func() { new(sampling.Alias[int]).Sample(nil) },
		"Alias.Fill":                       func() { (*sampling.Alias[int])(nil).Fill(nil, nil) },
		"f returned":                       func() { sampling.Bind(picker(d6), func(int) sampling.Sampler[int] { return nil }).Sample(nil) },
		"NaN":                              func() { sampling.Walk(nil, math.NaN(), discrete.Certain) },
		"the step from 1":                  func() { _ = slices.Collect(sampling.Walk(nil, 1, func(int) discrete.Discrete[int] { return zero })) },
	} {
		proptest.Panics(t, call, discrete.ErrInvalid, "sampling.", says)
	}
}

func TestAMillionNestedStepsFitTheStack(t *testing.T) {
	tier.Slow(t)
	const depth = 1_000_000
	certain := func(n int) sampling.Func[int] { return func(rand.Source) int { return n } }
	var mapped, bound sampling.Sampler[int] = certain(0), certain(0)
	for range depth {
		mapped = sampling.Map(mapped, func(n int) int { return n + 1 })
		bound = sampling.Bind(bound, func(n int) sampling.Func[int] { return certain(n + 1) })
	}
	proptest.Equal(t, mapped.Sample(nil), depth)
	proptest.Equal(t, bound.Sample(nil), depth)
}
