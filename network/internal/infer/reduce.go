package infer

import (
	"cmp"
	"context"
	"math/big"

	"github.com/odds/odds/internal/parallel"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
)

// reduceAll divides the weights of each marginal by their GCD. They all have the same sum.
//
// Each GCD divides that sum and the marginal's first weight, so it divides the
// GCD of the sum and the product of the first weights. That one GCD is most often
// short, and then makes all the others quick.
func reduceAll(ctx context.Context, ms []Marginal) error {
	bits := float64(ms[0].Weights.Width * weights.WordBits)
	errs := make([]error, len(ms))
	parallel.Ranges(len(ms), float64(len(ms))*weights.MulNanos(factor.Limbs(bits), factor.Limbs(bits)), func(lo, hi int) { errs[lo] = reduceTogether(ctx, ms[lo:hi]) })
	return cmp.Or(errs...)
}

func reduceTogether(ctx context.Context, ms []Marginal) error {
	sum, product := ms[0].Weights.Sum().Int(), big.NewInt(1)
	var first, long, quotient big.Int
	for _, m := range ms {
		quotient.QuoRem(weights.MulInts(&long, product, m.Weights.At(0).View(&first)), sum, product)
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	multiple, err := weights.GCDContext(ctx, product, sum)
	for i := 0; i < len(ms) && err == nil; i++ {
		n := ms[i].Weights.Len()
		with := ms[i].Weights.Resize(n + 1)
		with.At(n).Set(multiple.Bits())
		with, err = with.ReduceContext(ctx)
		if err == nil {
			ms[i].Weights = with.Slice(0, n).Narrow()
		}
	}
	return err
}
