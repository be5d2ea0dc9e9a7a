package weights

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/testkit/proptest"
)

func TestInverseWord(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		odd := rapid.Uint().Draw(t, "word") | 1
		proptest.Equal(t, odd*InverseWord(odd), 1)
	})
}

func TestMultisetsAreCombinations(t *testing.T) {
	for n := range 20 {
		for kinds := 1; kinds < 20; kinds++ {
			proptest.Equal(t, Multisets(float64(n), float64(kinds)), float64(Combinations(n+kinds-1, n).Int64()))
		}
	}
	proptest.Equal(t, Multisets(1e18, 1e18), math.Inf(1))
}

func TestGCD64AgreesWithBigInt(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		shared := rapid.Uint64Range(1, 1<<20).Draw(t, "shared")
		x, y := rapid.Uint64().Draw(t, "x")/shared*shared, rapid.Uint64().Draw(t, "y")/shared*shared
		proptest.Equal(t, GCD64(x, y), new(big.Int).GCD(nil, nil, new(big.Int).SetUint64(x), new(big.Int).SetUint64(y)).Uint64())
	})
}
