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
	halt.Check(q.ctx)
	if q.arithmetic == inFloats {
		l.values.Floats = make([]factor.Float, len(l.entries))
		for i, entry := range l.entries {
			l.values.Floats[i] = factor.FloatOf(l.table.Weight(entry)).Over(factor.FloatOf(l.table.Totals()[l.table.TotalOf(entry)]))
		}
		return one
	}
	lcm, scales := q.commonDenominator(l)
	values := weights.Make(len(l.entries), len(lcm.Bits()))
	var scratch big.Int
	for i, entry := range l.entries {
		const entriesPerCheck = 1 << 10
		if (i+1)%entriesPerCheck == 0 {
			halt.Check(q.ctx)
		}
		if scale := scales[l.table.TotalOf(entry)]; scale.IsOne() {
			copy(values.At(i), l.table.Weight(entry))
		} else {
			values.At(i).AddMul(scale, l.table.Weight(entry), &scratch)
		}
	}
	l.values = factor.ValuesOf(values)
	return lcm
}

// commonDenominator returns the LCM of the totals of l's entries, and for each of those totals
// what it must be multiplied by. It halts if numerators that long would not fit in memory.
func (q *question) commonDenominator(l *leaf) (lcm *big.Int, scales []weights.Nat) {
	totals := l.table.Totals()
	lcm, scales = totals[l.table.TotalOf(l.entries[0])].Int(), make([]weights.Nat, len(totals))
	for _, entry := range l.entries {
		if t := l.table.TotalOf(entry); scales[t] == nil {
			halt.Check(q.ctx)
			scales[t] = weights.One
			weights.Widen(lcm, totals[t])
			if bytes := float64(len(l.entries)) * float64(lcm.BitLen()) / 8; q.bytes+bytes > q.maxBytes {
				halt.On(TooLong{q.tooLarge(plan.Cost{Bytes: bytes, Widest: [2][]int32{l.scope}})})
			}
		}
	}
	for t, total := range totals {
		if scales[t] != nil && total.Cmp(lcm.Bits()) != 0 {
			halt.Check(q.ctx)
			scales[t] = weights.QuoExact(new(big.Int), lcm, total.View(new(big.Int))).Bits()
		}
	}
	return lcm, scales
}

// rowBits bounds the length of the sum of any row of leaf n, which is what it adds to the numbers above it.
func (q *question) rowBits(n int) float64 {
	l := &q.leaves[n]
	return min(weights.Nat(q.divisor[n].Bits()).Log2(), float64(l.values.Bits+bits.Len(uint(q.sizes[l.own()]-1))))
}
