package infer

import (
	"math/big"
	"math/bits"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
	"github.com/odds/odds/network/internal/plan"
)

// one is the denominator of floats. Nothing may write to it.
var one = big.NewInt(1)

// weighLeaves gives each leaf its numbers.
func (q *question) weighLeaves() {
	q.divisor = make([]*big.Int, len(q.leaves))
	q.leaves[plan.Unit].values, q.divisor[plan.Unit] = units[q.arithmetic], one
	for n := plan.Unit + 1; n < len(q.leaves); n++ {
		l := &q.leaves[n]
		q.divisor[n] = q.weigh(l)
		q.bytes += float64(len(l.entries))*entryBytes + l.values.Bytes()
	}
}

// weigh sets l.values. Exact ones are numerators over the least common denominator, which it returns.
func (q *question) weigh(l *leaf) *big.Int {
	totals := l.table.Totals()
	if q.arithmetic == inFloats {
		halt.Check(q.ctx)
		l.values.Floats = make([]factor.Float, len(l.entries))
		for i, entry := range l.entries {
			l.values.Floats[i] = factor.FloatOf(l.table.Weight(entry)).Over(factor.FloatOf(totals[l.table.TotalOf(entry)]))
		}
		return one
	}
	lcm := q.commonDenominator(l)
	values, scales := weights.Make(len(l.entries), len(lcm.Bits())), make([]weights.Nat, len(totals))
	var scratch, view big.Int
	for i, entry := range l.entries {
		const cellsPerCheck = 1 << 10 // a new scale takes a long division, and has a look of its own
		t := l.table.TotalOf(entry)
		if scales[t] == nil || i%cellsPerCheck == 0 {
			halt.Check(q.ctx)
		}
		if scales[t] == nil {
			scales[t] = weights.One
			if totals[t].View(&view).Cmp(lcm) != 0 {
				scales[t] = weights.QuoExact(new(big.Int), lcm, &view).Bits()
			}
		}
		values.At(i).AddMul(scales[t], l.table.Weight(entry), &scratch)
	}
	l.values = factor.ValuesOf(values)
	return lcm
}

// commonDenominator returns the LCM of the totals of l's entries, unless they would not fit over it.
func (q *question) commonDenominator(l *leaf) *big.Int {
	lcm, seen := big.NewInt(1), make([]bool, len(l.table.Totals()))
	for _, entry := range l.entries {
		if t := l.table.TotalOf(entry); !seen[t] {
			halt.Check(q.ctx)
			seen[t] = true
			weights.Widen(lcm, l.table.Totals()[t])
			if bytes := float64(len(l.entries)) * float64(lcm.BitLen()) / 8; q.bytes+bytes > q.maxBytes {
				halt.On(TooLong{q.tooLarge(plan.Cost{Bytes: bytes, Widest: [2][]int32{l.scope}})})
			}
		}
	}
	return lcm
}

// rowBits bounds the length of the sum of any row of leaf n, which is what it adds to the numbers above it.
func (q *question) rowBits(n int) float64 {
	l := &q.leaves[n]
	return min(weights.Nat(q.divisor[n].Bits()).Log2(), float64(l.values.Bits+bits.Len(uint(q.sizes[l.own()]-1))))
}
