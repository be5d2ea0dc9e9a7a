package infer

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
	"github.com/odds/odds/network/internal/plan"
)

// weighLeaves gives each leaf its numbers.
func (q *question) weighLeaves(ctx context.Context) error {
	q.leaves[plan.Unit].values = units[q.arithmetic]
	q.divisor = make([]*big.Int, len(q.leaves))
	q.divisor[plan.Unit] = big.NewInt(1)
	for n := plan.Unit + 1; n < len(q.leaves); n++ {
		var err error
		l := &q.leaves[n]
		q.divisor[n], err = q.weigh(ctx, l)
		if err != nil {
			return err
		}
		q.bytes += float64(len(l.entries))*entryBytes + l.values.Bytes()
	}
	return nil
}

// weigh sets l.values. Exact ones are numerators over the least common denominator, which it returns.
func (q *question) weigh(ctx context.Context, l *leaf) (*big.Int, error) {
	if q.arithmetic == inFloats {
		l.values.Floats = make([]factor.Float, len(l.entries))
		for i, entry := range l.entries {
			total := l.table.Totals()[l.table.TotalOf(int(entry))]
			l.values.Floats[i] = factor.FloatOf(l.table.Weight(int(entry))).Over(factor.FloatOf(total))
		}
		return nil, ctx.Err()
	}
	lcm, seen := big.NewInt(1), make([]bool, len(l.table.Totals()))
	for _, entry := range l.entries {
		t := l.table.TotalOf(int(entry))
		if seen[t] {
			continue
		}
		seen[t] = true
		weights.Widen(lcm, l.table.Totals()[t])
		if bytes := float64(len(l.entries)) * float64(lcm.BitLen()) / 8; q.bytes+bytes > q.maxBytes {
			return nil, tooLong{q.tooLarge(plan.Cost{Bytes: bytes, Widest: [2][]int32{l.scope}})}
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return lcm, l.bringOver(ctx, lcm)
}

// cellsPerCheck is how many weights may be scaled between looks at a context. A new
// scale takes a long division, and has a look of its own.
const cellsPerCheck = 1 << 10

// bringOver sets l.values to the numerators of its entries over lcm.
func (l *leaf) bringOver(ctx context.Context, lcm *big.Int) error {
	values, scales := weights.Make(len(l.entries), len(lcm.Bits())), make([]weights.Nat, len(l.table.Totals()))
	var scratch, view big.Int
	for cell, entry := range l.entries {
		t := l.table.TotalOf(int(entry))
		if (scales[t] == nil || cell%cellsPerCheck == 0) && ctx.Err() != nil {
			return ctx.Err()
		}
		if scales[t] == nil {
			scales[t] = weights.One
			if total := l.table.Totals()[t].View(&view); total.Cmp(lcm) != 0 {
				scales[t] = weights.QuoExact(new(big.Int), lcm, total).Bits()
			}
		}
		values.At(cell).AddMul(scales[t], l.table.Weight(int(entry)), &scratch)
	}
	l.values = factor.ValuesOf(values)
	return nil
}

// rowBits bounds the length of the sum of any row of leaf n, which is what it adds to the numbers above it.
func (q *question) rowBits(n int) float64 {
	if q.arithmetic == inFloats {
		return 0
	}
	l := &q.leaves[n]
	return min(weights.Nat(q.divisor[n].Bits()).Log2(), float64(l.values.Bits+bits.Len(uint(q.sizes[l.own()]-1))))
}
