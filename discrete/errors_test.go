package discrete_test

import (
	"math"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
)

func errOf[T comparable](_ discrete.Discrete[T], err error) error { return err }

func TestBadData(t *testing.T) {
	one, nan := big.NewInt(1), math.NaN()
	invalid := func(err error, phrases ...string) {
		t.Helper()
		proptest.Fails(t, err, discrete.ErrInvalid, phrases...)
	}
	invalid(errOf(discrete.FromCounts(ab, []int{1, -3})), "discrete.FromCounts", "index 1", "-3")
	invalid(errOf(discrete.FromCounts(ab, []int{1})), "2 outcomes but 1 weights")
	invalid(errOf(discrete.FromCounts([]float64{1, nan}, []int{1, 0})), "NaN", "index 1")
	invalid(errOf(discrete.FromCounts([]any{1, []int{2}}, []int{1, 1})), "[2]", "index 1")
	invalid(errOf(discrete.FromMap(map[string]int{"x": -1})), "discrete.FromMap", "outcome x", "-1")
	invalid(errOf(discrete.FromMap(map[float64]int{nan: 1})), "NaN")
	invalid(errOf(discrete.FromBigInts(ab, []*big.Int{one, nil})), "discrete.FromBigInts", "nil", "index 1")
	invalid(errOf(discrete.FromBigInts(ab, []*big.Int{big.NewInt(-2), one})), "-2", "index 0")
	invalid(errOf(discrete.FromRats(ab, []*big.Rat{nil, nil})), "discrete.FromRats", "nil", "index 0")
	invalid(errOf(discrete.FromRats(ab, []*big.Rat{new(big.Rat), big.NewRat(-1, 2)})), "-1/2", "index 1")
	invalid(errOf(discrete.FromFloats(ab, []float64{1, nan})), "discrete.FromFloats", "NaN", "index 1")
	invalid(errOf(discrete.FromFloats(ab, []float64{math.Inf(1), 1})), "+Inf", "index 0")
	invalid(errOf(discrete.FromFloats(ab, []float64{-0.5, 1})), "-0.5")
	invalid(errOf(discrete.FromSamples(slices.Values([]float64{1, 1, nan}))), "discrete.FromSamples", "NaN", "index 2")
	invalid(errOf(discrete.FromSamples[int](nil)), "nil")

	for _, err := range []error{
		errOf(discrete.FromCounts(ab, []int{0, 0})),
		errOf(discrete.FromMap(map[int]int{})),
		errOf(discrete.FromFloats(ab, []float64{0, 0})),
		errOf(discrete.FromRats[int](nil, nil)),
		errOf(discrete.FromSamples(slices.Values([]int{}))),
	} {
		proptest.Fails(t, err, discrete.ErrEmpty, "discrete.From")
	}
}

func TestMisusedModels(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct {
		call     func()
		sentinel error
		op, says string
	}{
		{func() { discrete.Uniform[int]() }, discrete.ErrEmpty, "Uniform", "no outcome"},
		{func() { discrete.Between(2, 1) }, discrete.ErrEmpty, "Between", "2 up to 1"},
		{func() { discrete.Weighted(ab, 0, 0) }, discrete.ErrEmpty, "Weighted", "positive"},
		{func() { d6.Given(func(n int) bool { return n > 6 }) }, discrete.ErrEmpty, "Given", "no outcome"},
		{func() { discrete.Weighted(ab, 1, -2) }, discrete.ErrInvalid, "Weighted", "-2 at index 1"},
		{func() { discrete.Certain(nan) }, discrete.ErrInvalid, "Certain", "NaN"},
		{func() { discrete.Certain[any](map[int]int{}) }, discrete.ErrInvalid, "Certain", "hashed"},
		{func() { discrete.Certain(1.0).Prob(nan) }, discrete.ErrInvalid, "Prob", "NaN"},
		{func() { discrete.Certain[any](1).Weight([]int{}) }, discrete.ErrInvalid, "Weight", "hashed"},
		{func() { discrete.AtMost(discrete.Certain(1.0), nan) }, discrete.ErrInvalid, "AtMost", "NaN"},
		{func() { discrete.AtLeast(discrete.Certain(1.0), nan) }, discrete.ErrInvalid, "AtLeast", "NaN"},
		{func() { discrete.Mean(discrete.Certain(math.Inf(1))) }, discrete.ErrInvalid, "Mean", "+Inf"},
		{func() { discrete.Bernoulli(3, 2) }, discrete.ErrInvalid, "Bernoulli", "3/2"},
		{func() { discrete.Bernoulli(-1, 2) }, discrete.ErrInvalid, "Bernoulli", "-1/2"},
		{func() { discrete.Bernoulli(0, 0) }, discrete.ErrInvalid, "Bernoulli", "0/0"},
		{func() { discrete.BernoulliRat(nil) }, discrete.ErrInvalid, "BernoulliRat", "nil"},
		{func() { discrete.Quantile(d6, big.NewRat(3, 2)) }, discrete.ErrInvalid, "Quantile", "3/2"},
		{func() { discrete.Quantile(d6, big.NewRat(-1, 2)) }, discrete.ErrInvalid, "Quantile", "-1/2"},
		{func() { discrete.Binomial(-1, coin) }, discrete.ErrInvalid, "Binomial", "-1"},
		{func() { discrete.SumN(-1, d6) }, discrete.ErrInvalid, "SumN", "-1"},
		{func() { discrete.Hypergeometric(5, 6, 1) }, discrete.ErrInvalid, "Hypergeometric", "6 marked"},
		{func() { discrete.Hypergeometric(5, 1, -1) }, discrete.ErrInvalid, "Hypergeometric", "-1 draws"},
		{func() { discrete.Max[int]() }, discrete.ErrInvalid, "Max", "at least one"},
		{func() { d6.Observe(nil) }, discrete.ErrInvalid, "Observe", "nil"},
		{func() { discrete.Expect(d6, func(int) *big.Rat { return nil }) }, discrete.ErrInvalid, "Expect", "f(1)"},
	} {
		proptest.Panics(t, c.call, c.sentinel, "discrete."+c.op+":", c.says)
	}
}

func TestTooLargeIsRefusedWithoutTheMemory(t *testing.T) {
	const huge = min(1<<40, math.MaxInt/8)
	half := discrete.Uniform(0, 1).Observe(even)
	ws := slices.Repeat([]*big.Int{big.NewInt(1)}, 1<<12)
	many := discrete.Between(1, len(ws))
	vs := many.Support()
	ws[0] = new(big.Int).Add(proptest.Pow2(9<<20), ws[0])
	long := proptest.Must(discrete.FromBigInts(vs[:2], ws[:2]))
	for op, call := range map[string]func(){
		"FromBigInts":    func() { proptest.Must(discrete.FromBigInts(vs, ws)) },
		"Max":            func() { discrete.Max(long, many) },
		"Between":        func() { discrete.Between(1, huge) },
		"Between:":       func() { discrete.Between(math.MinInt, math.MaxInt) },
		"SumN":           func() { discrete.SumN(huge, d6) },
		"SumN:":          func() { discrete.SumN(math.MaxInt, discrete.SumN(2, half)) },
		"Binomial":       func() { discrete.Binomial(1e9, coin) },
		"Mean":           func() { discrete.Mean(discrete.Binomial(1e6, coin)) },
		"Total":          func() { discrete.Hypergeometric(1e6, 5e5, 5e5).Total() },
		"Hypergeometric": func() { discrete.Hypergeometric(2e9, 1e9, 1e9) },
	} {
		if bytes := proptest.Allocated(func() { proptest.Panics(t, call, discrete.ErrTooLarge, "discrete."+op) }); bytes > 2<<20 {
			t.Errorf("%s took %d bytes", op, bytes)
		}
	}
}

// normalised holds everything that would divide by the evidence.
var normalised = map[string]func(discrete.Discrete[int]){
	"Prob":           func(d discrete.Discrete[int]) { d.Prob(1) },
	"ProbOf":         func(d discrete.Discrete[int]) { d.ProbOf(even) },
	"ProbFloat":      func(d discrete.Discrete[int]) { d.ProbFloat(1) },
	"LogProb":        func(d discrete.Discrete[int]) { d.LogProb(1) },
	"Modes":          func(d discrete.Discrete[int]) { d.Modes() },
	"Entropy":        func(d discrete.Discrete[int]) { d.Entropy() },
	"Given":          func(d discrete.Discrete[int]) { d.Given(even) },
	"Normalize":      func(d discrete.Discrete[int]) { d.Normalize() },
	"Mean":           func(d discrete.Discrete[int]) { discrete.Mean(d) },
	"Variance":       func(d discrete.Discrete[int]) { discrete.Variance(d) },
	"Expect":         func(d discrete.Discrete[int]) { discrete.Expect(d, func(int) *big.Rat { return new(big.Rat) }) },
	"AtMost":         func(d discrete.Discrete[int]) { discrete.AtMost(d, 1) },
	"AtLeast":        func(d discrete.Discrete[int]) { discrete.AtLeast(d, 1) },
	"Quantile":       func(d discrete.Discrete[int]) { discrete.Quantile(d, new(big.Rat)) },
	"TotalVariation": func(d discrete.Discrete[int]) { discrete.TotalVariation(d, d6) },
	"KL":             func(d discrete.Discrete[int]) { discrete.KL(d6, d) },
}

func TestImpossibleHasNoProbabilities(t *testing.T) {
	d := d6.Observe(func(int) bool { return false })
	proptest.Equal(t, d, discrete.Impossible[int]())
	proptest.Equal(t, []*big.Int{d.Total(), d.Weight(1), d.Evidence().Num()}, []*big.Int{{}, {}, {}})
	for op, call := range normalised {
		proptest.Panics(t, func() { call(d) }, discrete.ErrEmpty, "discrete."+op+":")
	}
}

func TestZeroIsNoDistribution(t *testing.T) {
	var zero discrete.Discrete[int]
	proptest.Equal(t, zero.Len(), 0)
	proptest.Equal(t, []bool{zero.Equal(zero), zero.Equal(discrete.Impossible[int]()), d6.Equal(zero)}, []bool{true, false, false})
	proptest.Equal(t, reflect.TypeOf(zero).Comparable(), false)
	for op, call := range normalised {
		proptest.Panics(t, func() { call(zero) }, discrete.ErrInvalid, "discrete."+op+":", "zero Discrete")
	}
	for op, call := range map[string]func(){
		"Support":  func() { zero.Support() },
		"Weights":  func() { zero.Weights() },
		"Weight":   func() { zero.Weight(1) },
		"Total":    func() { zero.Total() },
		"Evidence": func() { zero.Evidence() },
		"All":      func() { zero.All() },
		"Observe":  func() { zero.Observe(even) },
		"Sum":      func() { discrete.Sum(discrete.Impossible[int](), zero) },
		"SumN":     func() { discrete.SumN(0, zero) },
		"Sub":      func() { discrete.Sub(d6, zero) },
		"Shift":    func() { discrete.Shift(zero, 1) },
		"Min":      func() { discrete.Min(d6, zero) },
		"Binomial": func() { discrete.Binomial(1, discrete.Discrete[bool]{}) },
	} {
		proptest.Panics(t, call, discrete.ErrInvalid, "discrete."+op+":", "zero Discrete")
	}
}
