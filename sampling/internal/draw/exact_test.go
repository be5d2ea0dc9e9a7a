package draw

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/random"
	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

var vectors = rapid.Map(rapid.OneOf(rapid.SliceOfN(gen.Small(), 1, 40), rapid.SliceOfN(gen.Weight(), 1, 40)), weights.FromInts)

const fractionWords = 24

// spelling returns a source whose words are the digits of the fraction next
// below num/den, or next above it.
func spelling(num, den *big.Int, above bool) *random.Rewound {
	u := new(big.Int).Lsh(num, 64*fractionWords)
	if u.Quo(u, den); above {
		u.Add(u, big.NewInt(1))
	} else {
		u.Sub(u, big.NewInt(1))
	}
	src := &random.Rewound{Then: rand.NewPCG(1, 2)}
	for i := fractionWords - 1; i >= 0; i-- {
		src.Words = append(src.Words, weights.Nat(u.Bits()).Shifted(64*i))
	}
	return src
}

func TestPickAndUrnSwitchExactlyAtEachRunningSum(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		ws := vectors.Draw(t, "ws")
		total, sum := ws.Sum(), new(big.Int)
		for i := range ws.Len() {
			before := new(big.Int).Set(sum)
			sum.Add(sum, ws.At(i).Int())
			middle := new(big.Int).Add(before, sum)
			for _, src := range []*random.Rewound{
				spelling(before, total.Int(), true),
				spelling(middle, new(big.Int).Lsh(total.Int(), 1), true),
				spelling(sum, total.Int(), false),
			} {
				again := *src
				if got, taken := Pick(src, ws, total), NewUrn(ws, total).Take(&again); got != i || taken != i {
					t.Fatalf("Pick gave %d and Take %d, want %d", got, taken, i)
				}
			}
		}
	})
}

func TestUrnAgreesWithPickingFromWhatIsLeft(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		ws := vectors.Draw(t, "ws")
		urn, left := NewUrn(ws, ws.Sum()), weights.FromInts(ws.Ints())
		for seed := range uint64(ws.Len()) {
			want := pickExactly(rand.NewPCG(seed, 1), seed*0x9e3779b97f4a7c15, left, left.Sum())
			proptest.Equal(t, urn.Take(&random.Rewound{Words: []uint64{seed * 0x9e3779b97f4a7c15}, Then: rand.NewPCG(seed, 1)}), want)
			clear(left.At(want))
		}
	})
}

func aliasOfIndices(ws weights.Vec) Alias[int] {
	indices := make([]int, ws.Len())
	for i := range indices {
		indices[i] = i
	}
	return NewAlias(indices, ws, ws.Sum())
}

func TestAliasTableHoldsEachMassExactly(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		ws := vectors.Draw(t, "ws")
		a := aliasOfIndices(ws)
		got, want := weights.Make(len(a.columns), 1).Ints(), weights.Make(len(a.columns), 1).Ints()
		for i, w := range ws.Ints() {
			want[i].Lsh(w, 64)
		}
		// In units of 1/(total·2^64): the words below the tie, and the tie's share.
		for i, c := range a.columns {
			var top, rest big.Int
			a.split(i, &top, &rest)
			under := new(big.Int).SetUint64(c.tie - uint64(i)<<(64-a.k))
			under.Mul(under, a.total).Add(under, &rest)
			alias, own := got[c.outcomes[0]], got[c.outcomes[1]]
			own.Add(own, under)
			alias.Add(alias, new(big.Int).Lsh(a.total, 64-a.k)).Sub(alias, under)
		}
		proptest.Equal(t, got, want)
	})
}

func TestAliasSwitchesExactlyAtEachThreshold(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		ws := vectors.Draw(t, "ws")
		a := aliasOfIndices(ws)
		for i, c := range a.columns {
			tie, top, alias := c.tie, c.tie<<a.k>>a.k, c.outcomes[0]
			check := func(word uint64, want int) {
				if got, settled := a.Try(word); got != want || !settled {
					t.Fatalf("Try(%#x) = %d, %t, want %d", word, got, settled, want)
				}
			}
			if top > 0 {
				check(tie-1, i)
			}
			if top < math.MaxUint64>>a.k {
				check(tie+1, alias)
			}
			if _, settled := a.Try(tie); settled {
				t.Fatalf("Try(%#x) missed the tie", tie)
			}
			var whole, rest big.Int
			a.split(i, &whole, &rest)
			if proptest.Equal(t, a.BreakTie(spelling(&rest, a.total, true), tie), alias); rest.Sign() > 0 {
				proptest.Equal(t, a.BreakTie(spelling(&rest, a.total, false), tie), i)
			}
		}
	})
}

func TestFillReadsTheSameWordsAsSingleDraws(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		ws := vectors.Draw(t, "ws")
		a, rng := aliasOfIndices(ws), rand.New(rand.NewPCG(1, 2))
		n, rarity := rapid.SampledFrom([]int{0, 1, batchSize - 1, batchSize, batchSize + 1, 3 * batchSize}).Draw(t, "n"), rapid.IntRange(1, 1000).Draw(t, "rarity")
		words := make([]uint64, 10*n)
		for i := range words {
			words[i] = rng.Uint64()
			if rng.IntN(rarity) == 0 {
				words[i] = a.columns[words[i]>>(64-a.k)].tie
			}
		}
		single, batched := &random.Rewound{Words: words, Then: rng}, &random.Rewound{Words: words, Then: rng}
		got, want := make([]int, n), make([]int, n)
		for i := range want {
			word, settled := single.Uint64(), false
			if want[i], settled = a.Try(word); !settled {
				want[i] = a.BreakTie(single, word)
			}
		}
		a.Fill(batched, got)
		if !slices.Equal(got, want) || len(batched.Words) != len(single.Words) {
			t.Fatalf("got %v with %d words left, want %v with %d", got, len(batched.Words), want, len(single.Words))
		}
	})
}
