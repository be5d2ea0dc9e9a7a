package plan

import (
	"context"
	"math/bits"

	"github.com/odds/odds/internal/halt"
)

// keyBits is the length of the key by which package factor knows an entry. A
// variable's field is the bits of a key that hold its value.
const keyBits = 64

func fieldBits(size int) int { return bits.Len(uint(size - 1)) }

// assignFields gives fields that do not overlap to variables that meet in a product.
//
// It works down from the roots. Each variable takes the lowest bits that are free in
// the product that sums it out. Below that it only meets variables that were there
// too, or that choose after it.
func (p *Forest) assignFields(ctx context.Context) {
	p.Fields = make([]uint64, len(p.Sizes))
	if p.Keep >= 0 {
		p.Fields[p.Keep] = 1<<fieldBits(p.Sizes[p.Keep]) - 1
	}
	for n := len(p.Tables) - 1; n >= len(p.Leaves); n-- {
		halt.Check(ctx)
		t := &p.Tables[n]
		free := ^p.Mask(t.Scope)
		for _, scope := range [...][]int32{p.Tables[t.X].Scope, p.Tables[t.Y].Scope} {
			for _, v := range scope {
				for bits.OnesCount64(p.Fields[v]) < fieldBits(p.Sizes[v]) {
					p.Fields[v] |= free & -free
					free &= free - 1
				}
			}
		}
	}
}

// Mask returns the bits of those variables.
func (p *Forest) Mask(scope []int32) (mask uint64) {
	for _, v := range scope {
		mask |= p.Fields[v]
	}
	return mask
}
