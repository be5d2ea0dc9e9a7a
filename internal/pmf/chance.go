package pmf

import (
	"fmt"
	"math/big"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/text"
)

// IsChance reports whether p is a number in [0, 1].
func IsChance(p *big.Rat) bool { return p != nil && p.Sign() >= 0 && p.Num().Cmp(p.Denom()) <= 0 }

// CheckChance is ErrInvalid unless p, which the message calls what, is in [0, 1].
func CheckChance(what string, p *big.Rat) error {
	if p == nil {
		return fault.Nil(what)
	}
	if !IsChance(p) {
		return fault.New(fault.ErrInvalid, "%s is %s, want a chance in [0, 1]", what, text.Brief(p.RatString()))
	}
	return nil
}

// CheckFloatChance is [CheckChance] for a float, which may also be NaN.
func CheckFloatChance(what string, p float64) error {
	if 0 <= p && p <= 1 {
		return nil
	}
	return fault.New(fault.ErrInvalid, "%s is %v, want a chance in [0, 1]", what, p)
}

// CheckScore is [CheckChance] for the chance of something that was seen, which users may mistake for its density.
func CheckScore(what string, p *big.Rat) error {
	err := CheckChance(what, p)
	if err != nil && p != nil && p.Sign() > 0 {
		return fmt.Errorf("%w; if it is a density, rescale it: divide every score by one constant that none exceeds, "+
			"which changes the evidence and no probability", err)
	}
	return err
}
