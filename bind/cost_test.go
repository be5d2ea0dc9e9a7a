package bind_test

import (
	"math/big"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/models"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestBadCosts(t *testing.T) {
	free := func(int, int) *big.Rat { return nil }
	_, err := bind.MeanCost(t.Context(), d6, discrete.Certain, even, nil)
	proptest.Fails(t, err, discrete.ErrInvalid, "bind.MeanCost", "cost is nil")
	_, err = bind.MeanCost(t.Context(), d6, oracle.Table{d6.Observe(even)}.At, even, free)
	proptest.Fails(t, err, discrete.ErrInvalid, "the step from 1 has evidence 1/2")
	_, err = bind.MeanCost(t.Context(), d6, discrete.Certain, even, func(from, _ int) *big.Rat { return models.OneIf(from == 3) })
	proptest.Fails(t, err, bind.ErrUnbounded, "state 3,")
}
