package pmf

import (
	"math/big"
	"slices"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

// A measure is the slow and obvious distribution: outcomes in order of first
// appearance, each with its probability times the evidence.
type measure struct {
	Outcomes []int
	Masses   map[int]*big.Rat
}

func (m *measure) add(v int, mass *big.Rat) {
	if m.Masses == nil {
		m.Masses = map[int]*big.Rat{}
	}
	if m.Masses[v] == nil {
		m.Outcomes, m.Masses[v] = append(m.Outcomes, v), new(big.Rat)
	}
	m.Masses[v].Add(m.Masses[v], mass)
}

func measureOf(d Dist[int]) (m measure) {
	for i, v := range Outcomes(d) {
		p := new(big.Rat).SetFrac(d.body.Weight(i).Int(), d.body.Total().Int())
		m.add(v, p.Mul(p, d.body.Evidence().Rat()))
	}
	return m
}

func (m measure) bind(likelihood func(int) Dist[int]) (sum measure) {
	for _, a := range m.Outcomes {
		branch := measureOf(likelihood(a))
		for _, b := range branch.Outcomes {
			sum.add(b, new(big.Rat).Mul(m.Masses[a], branch.Masses[b]))
		}
	}
	return sum
}

// agrees fails the test unless d meets the rules of a Body, and has the measure want.
func agrees(t proptest.T, d Dist[int], want measure) {
	t.Helper()
	got := measureOf(d)
	if !slices.Equal(got.Outcomes, want.Outcomes) || len(Outcomes(d)) != d.body.Len() || len(got.Outcomes) != d.body.Len() {
		t.Fatalf("got the outcomes %v, want %v", Outcomes(d), want.Outcomes)
	}
	if len(want.Outcomes) == 0 {
		proptest.Equal(t, d.body == Empty, true)
		return
	}
	gcd, ws := new(big.Int), d.body.Weights()
	for i, v := range got.Outcomes {
		if gcd.GCD(nil, nil, gcd, ws.At(i).Int()); got.Masses[v].Cmp(want.Masses[v]) != 0 {
			t.Fatalf("%d has the mass %v, want %v", v, got.Masses[v], want.Masses[v])
		}
	}
	proptest.Equal(t, gcd, big.NewInt(1))
	proptest.Equal(t, d.body.Total(), ws.Sum())
	proptest.Equal(t, ws.Width, len(ws.Max().Trim()))
}

// dists generates distributions on both sides of scanLimit and Few. Their weights are
// all small or else anywhere about a word, and they may have evidence or be impossible.
var dists = rapid.Custom(func(t *rapid.T) Dist[int] {
	n := rapid.SampledFrom([]int{1, 2, 2, 3, 6, scanLimit, scanLimit + 1, Few, Few + 1}).Draw(t, "n")
	weight := rapid.SampledFrom([]*rapid.Generator[*big.Int]{rapid.Just(big.NewInt(1)), gen.Small(), gen.Small(), gen.Weight()}).Draw(t, "kind")
	vs := weights.Consecutive(rapid.IntRange(0, Few).Draw(t, "least"), n)
	if rapid.Bool().Draw(t, "shuffled") {
		vs = rapid.Permutation(vs).Draw(t, "order")
	}
	d := Collect(fault.Inner, vs, weights.FromInts(rapid.SliceOfN(weight, n, n).Draw(t, "weights")))
	if every := rapid.IntRange(-6, 3).Draw(t, "observed"); every > 0 {
		return Observe(d, func(v int) bool { return v%every != 0 })
	}
	return d
})

// likelihoods generates functions that repeat a few distributions.
var likelihoods = rapid.Map(rapid.SliceOfN(dists, 1, 4), func(ds []Dist[int]) func(int) Dist[int] {
	return func(a int) Dist[int] { return ds[a%len(ds)] }
})

func certain(v int) Dist[int] { return Certain(fault.Inner, v) }

func between(lo, hi int) Dist[int] { return Between(fault.Inner, lo, hi) }
