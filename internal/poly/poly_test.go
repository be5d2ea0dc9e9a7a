package poly

import (
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/proptest"
	"github.com/odds/odds/internal/weights"
)

// reference multiplies term by term, over big.Int.
func reference(ps ...Poly) Poly {
	product := map[uint64]*big.Int{0: big.NewInt(1)}
	for _, p := range ps {
		sums, term := map[uint64]*big.Int{}, new(big.Int)
		for j, y := range p.Coefs.Ints() {
			for e, x := range product {
				sum := sums[e+p.Exps[j]]
				if sum == nil {
					sum = new(big.Int)
					sums[e+p.Exps[j]] = sum
				}
				sum.Add(sum, term.Mul(x, y))
			}
		}
		product = sums
	}
	exps := slices.Sorted(maps.Keys(product))
	coefs := make([]*big.Int, len(exps))
	for i, e := range exps {
		coefs[i] = product[e]
	}
	return Poly{exps, weights.FromInts(coefs)}
}

func copies(p Poly, n int) []Poly { return slices.Repeat([]Poly{p}, n) }

// same compares widths too. It leaves go-cmp, which is slow, to report a difference.
func same(t proptest.T, got, want Poly) {
	t.Helper()
	if !slices.Equal(got.Exps, want.Exps) || !slices.Equal(got.Coefs.Limbs, want.Coefs.Limbs) || got.Coefs.Width != want.Coefs.Width {
		proptest.Equal(t, got, want)
	}
}

func must(p Poly, err error) Poly {
	if err != nil {
		panic(err)
	}
	return p
}

func ones(exps ...uint64) Poly { return Poly{exps, weights.Ones(len(exps))} }

func die(sides int) Poly { return ones(upTo(uint64(sides - 1))...) }

// random gives the exponents seeded coefficients of that many bits.
func random(seed, bits int, exps ...uint64) Poly {
	rng := rand.New(rand.NewPCG(uint64(seed), uint64(bits)))
	p := Poly{exps, weights.Make(len(exps), weights.WidthFor(bits))}
	for i := range exps {
		c := p.Coefs.At(i)
		for j := range c {
			c[j] = big.Word(rng.Uint64())
		}
		c[len(c)-1] = (c[len(c)-1] | 1<<(weights.WordBits-1)) >> (len(c)*weights.WordBits - bits)
	}
	return p
}

func loaded(sides, bits int) Poly { return random(sides, bits, die(sides).Exps...) }

// scattered returns n exponents whose gaps are seeded and at most maxGap.
func scattered(seed, n int, maxGap uint64) []uint64 {
	rng := rand.New(rand.NewPCG(uint64(seed), maxGap))
	exps := make([]uint64, n)
	for i := 1; i < n; i++ {
		exps[i] = exps[i-1] + 1 + rng.Uint64N(maxGap)
	}
	return exps
}

func withJackpot(exps []uint64, jackpot uint64) []uint64 { return append(slices.Clip(exps), jackpot) }

// polys generates dense, holed, strided and sparse polynomials, some in cells
// wider than they need.
func polys(maxTerms int, maxGap uint64) *rapid.Generator[Poly] {
	return rapid.Custom(func(t *rapid.T) Poly {
		small := rapid.Map(rapid.Int64Range(1, 9), big.NewInt)
		equal := rapid.Just(proptest.Weight().Draw(t, "common"))
		weight := rapid.SampledFrom([]*rapid.Generator[*big.Int]{small, equal, proptest.Weight()}).Draw(t, "weights")
		coefs := rapid.SliceOfN(weight, 1, maxTerms).Draw(t, "coefs")
		gap := rapid.Uint64Range(1, min(maxGap, rapid.SampledFrom([]uint64{1, 1, 3, maxGap}).Draw(t, "widest")))
		stride := rapid.SampledFrom([]uint64{1, 1, 2, 6}).Draw(t, "stride")
		exps := make([]uint64, len(coefs))
		for i := 1; i < len(exps); i++ {
			exps[i] = exps[i-1] + stride*gap.Draw(t, "gap")
		}
		narrow := weights.FromInts(coefs)
		padded := weights.Make(len(coefs), narrow.Width+rapid.IntRange(0, 2).Draw(t, "padding"))
		for i := range coefs {
			copy(padded.At(i), narrow.At(i))
		}
		return Poly{exps, padded}
	})
}

func (p Poly) clone() Poly {
	return Poly{slices.Clone(p.Exps), weights.Vec{Limbs: slices.Clone(p.Coefs.Limbs), Width: p.Coefs.Width}}
}

func TestProduct(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		kinds := rapid.SliceOfN(polys(5, 1<<40), 1, 4).Draw(t, "kinds")
		parts := rapid.SliceOfN(rapid.SampledFrom(kinds), 0, 6).Draw(t, "parts")
		var before []Poly
		for _, p := range parts {
			before = append(before, p.clone())
		}
		same(t, must(Product(parts...)), reference(before...))
		for i, p := range parts {
			same(t, p, before[i])
		}
	})
}

func TestPower(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		p, n := polys(5, 1<<40).Draw(t, "p"), rapid.IntRange(0, 12).Draw(t, "n")
		before := p.clone()
		same(t, must(Power(p, n)), reference(copies(before, n)...))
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
			parts := make([]Poly, 180)
			for i := range parts {
				parts[i] = part(i)
			}
			same(t, must(Product(parts...)), reference(parts...))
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
		same(t, must(Product(parts...)), reference(parts...))
	}
	p := ones(0, 1, third)
	same(t, powerByRecurrence(p, 3, 0), reference(p, p, p))
}
