package markov

import (
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// Chances gives some states, ascending, the chances Nums[i]/Den.
type Chances struct {
	States []int32
	Nums   weights.Vec
	Den    *big.Int
}

// chances takes the mass that is left in the wanted states, and writes it over one denominator.
func (f *flow) chances(wanted func(state int32) bool) Chances {
	var states []int32
	var masses []*fraction.Value
	for s := range f.Len() {
		halt.Check(f.ctx)
		if f.at[s] != nil && wanted(s) {
			states, masses = append(states, s), append(masses, f.at[s])
			f.at[s] = nil
		}
	}
	common := fraction.Include(f.ctx, masses)
	nums := weights.Make(len(states), weights.WidthFor(common.Den().BitLen()))
	var num big.Int
	for i, mass := range masses {
		nums.At(i).Set(fraction.Rescale(f.ctx, &num, mass, common).Bits())
		masses[i] = nil
	}
	return Chances{states, nums, common.Den()}
}
