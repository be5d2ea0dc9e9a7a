package pmf

import (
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
