package fraction

import (
	"context"
	"math/big"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// Room is how many bytes of exact numbers one stage of a solve may hold.
type Room int64

// NewRoom reads the memory budget.
func NewRoom() Room { return Room(budget.LoopNumbers.Bytes()) }

// Check halts with ErrTooLarge unless that many bytes fit.
func (r Room) Check(bytes int64) {
	if bytes > int64(r) {
		budget.Refuse("the exact numbers of the states would take more than %s", budget.Size(int64(r)))
	}
}

// CheckFor is [Room.Check] for n numbers of that many bits.
func (r Room) CheckFor(n, bits int) { r.Check(bytesOf(n, bits)) }

// Fits reports whether [Room.CheckFor] would pass.
func (r Room) Fits(n, bits int) bool { return bytesOf(n, bits) <= int64(r) }

func bytesOf(n, bits int) int64 { return int64(n) * int64(bits) / 8 }

// A Vector is fractions over one denominator, not always the least.
type Vector struct {
	Nums []big.Int
	Den  *big.Int // shared, so never written to
}

// Gather writes vs, in which nil is 0, over their least common denominator. It halts
// if their numerators over it would be too large.
func Gather(ctx context.Context, vs []*Value) Vector {
	nums, common := make([]big.Int, len(vs)), commonOf(ctx, vs, NewRoom().CheckFor)
	for i, v := range vs {
		if v.Sign() != 0 {
			common.rescale(ctx, &nums[i], &v.Num, v.Den)
		}
	}
	return Vector{nums, common.den}
}

// GatherCells is [Gather] for chances, whose numerators it writes side by side. It
// clears vs as it goes, so that they can be freed. check takes the place of [Room.CheckFor].
func GatherCells(ctx context.Context, vs []*Value, check func(n, bits int)) (nums weights.Vec, den *big.Int) {
	common := commonOf(ctx, vs, check)
	nums = weights.Make(len(vs), len(common.den.Bits()))
	var num big.Int
	for i, v := range vs {
		nums.At(i).Set(common.rescale(ctx, &num, &v.Num, v.Den).Bits())
		vs[i] = nil
	}
	return nums, common.den
}

// Reduce makes x's denominator the least.
func (x *Vector) Reduce(ctx context.Context) {
	common := x.Den
	var rem big.Int
	for i := 0; i < len(x.Nums) && common.BitLen() > 1; i++ {
		common = weights.GCDContext(ctx, common, rem.Mod(&x.Nums[i], common))
	}
	for i := 0; i < len(x.Nums) && common.BitLen() > 1; i++ {
		halt.Check(ctx)
		weights.QuoExact(&x.Nums[i], &x.Nums[i], common)
	}
	x.Den = weights.QuoExact(new(big.Int), x.Den, common)
}
