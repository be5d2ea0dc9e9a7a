package weights

import (
	"math"
	"math/big"
	"testing"

	"github.com/odds/odds/internal/testkit/proptest"
)

func TestExceedsOnAllShortFractions(t *testing.T) {
	const n = 9
	var cross Cross
	for i := range big.Word(n * n * n * n) {
		a, b, c, d := i%n, i/n%n+1, i/n/n%n, i/n/n/n+1
		if got := cross.Exceeds(Nat{a}, Nat{b}, Nat{c}, Nat{d}); got != (a*d > c*b) {
			t.Fatalf("%d/%d > %d/%d is said to be %v", a, b, c, d, got)
		}
	}
}

func TestNearestWhereWordsStopBeingFloats(t *testing.T) {
	for den := int64(1<<53 - 4); den <= 1<<53+4; den++ {
		for _, num := range []int64{1, 3, den / 3, den - 1} {
			want, _ := big.NewRat(num, den).Float64()
			proptest.Equal(t, Nearest(big.NewInt(num).Bits(), big.NewInt(den).Bits()), want)
		}
	}
}

// Over 7, the numerator is a bit longer than the lengths of its parts suggest.
func TestNumeratorsThatJustPassALimb(t *testing.T) {
	most := new(big.Int).SetUint64(math.MaxUint >> 2)
	got := Numerators([]*big.Rat{new(big.Rat).SetInt(most), big.NewRat(1, 7)})
	proptest.Equal(t, got.Ints(), []*big.Int{new(big.Int).Mul(most, big.NewInt(7)), big.NewInt(1)})
}

func TestMixSumsWordsPastAWordInOneCell(t *testing.T) {
	ws := VecOf([]big.Word{math.MaxUint, math.MaxUint, math.MaxUint, math.MaxUint}, 1)
	terms := []Term{{One, ws.Sum(), ws}}
	m := Mix{Bound: One}
	m.Rescale(1, m.LCM(terms))
	m.Add(terms, make([]int32, ws.Len()))
	proptest.Equal(t, m.Cells.At(0).Int(), ws.Sum().Int())
}

// The greatest weight passes the end of a limb at many of these sizes.
func TestHypergeometricAtEveryWidth(t *testing.T) {
	for population := 30; population < 200; population++ {
		marked, draws := population/2, population/3
		want := make([]*big.Int, draws+1)
		for k := range want {
			want[k] = new(big.Int).Mul(Combinations(marked, k), Combinations(population-marked, draws-k))
		}
		got := Hypergeometric(marked, population-marked, draws)
		proptest.Equal(t, got.Ints(), FromInts(want).Reduce().Ints())
	}
}
