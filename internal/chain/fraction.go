package chain

import (
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// A fraction is a sum over the LCM of its terms' denominators; nil is 0.
//
// Those denominators share most of their factors, so their GCD takes a few
// steps, while reducing the sum as big.Rat does would take one for every few bits.
type fraction struct {
	num *big.Int // its own
	den *big.Int // shared, so never written to
}

// plus returns f + num/den. It may change f, and keeps num and den.
func (f *fraction) plus(num, den *big.Int) *fraction {
	if f == nil {
		return &fraction{num, den}
	}
	if f.den.Cmp(den) != 0 {
		common := new(big.Int).GCD(nil, nil, f.den, den)
		num.Mul(num, new(big.Int).Quo(f.den, common))
		if common.Cmp(den) != 0 {
			missing := common.Quo(den, common)
			f.num.Mul(f.num, missing)
			f.den = missing.Mul(f.den, missing)
		}
	}
	f.num.Add(f.num, num)
	return f
}

func (f *fraction) reduce() {
	common := new(big.Int).GCD(nil, nil, f.num, f.den)
	f.num.Quo(f.num, common)
	f.den = common.Quo(f.den, common)
}

func (f *fraction) rat() *big.Rat {
	if f == nil {
		return new(big.Rat)
	}
	return new(big.Rat).SetFrac(f.num, f.den)
}

// overLCM writes fs over one denominator. It consumes them.
func overLCM(fs []*fraction) (nums []*big.Int, den *big.Int, err error) {
	var dens []weights.Nat
	for _, f := range fs {
		if f != nil {
			dens = append(dens, f.den.Bits())
		}
	}
	if den, err = weights.LCM(dens); err != nil {
		return nil, nil, err
	}
	nums = make([]*big.Int, len(fs))
	var scale big.Int
	for i, f := range fs {
		if nums[i] = new(big.Int); f != nil {
			nums[i].Mul(f.num, scale.Quo(den, f.den))
		}
	}
	return nums, den, nil
}
