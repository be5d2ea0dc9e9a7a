package pmf

import (
	"math/big"
	"testing"

	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
)

func TestTermsAreTheEvidence(t *testing.T) {
	observed := Evidence{}.After(Change{Before: weights.Nat{12}, Scale: weights.Nat{5}, GCD: weights.Nat{2}, After: weights.Nat{3}})
	for e, want := range map[Evidence]*big.Rat{{}: big.NewRat(1, 1), observed: big.NewRat(1, 10)} {
		proptest.Equal(t, weights.Ratio(e.Terms()), want)
	}
}
