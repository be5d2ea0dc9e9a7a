package weights

import (
	"math"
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
