package policy

import (
	"math"
	"slices"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/halt"
)

// Most rows are so much worse than the best that floats can prove it, which spares
// their exact sums. The proof needs a bound on the error of a sum of n products a·b.
//
// Each factor is an exact fraction rounded by fraction.Ratio or Value.Over, in at most
// 5 operations on the leading 64 bits. With u = 2^-53, it is off by less than 6u of
// itself, plus 2^-1073 if it underflows. So a product, rounded, is off by less than
//
//	14u·|a·b| + 2^-1072·(|a| + |b| + 1)
//
// and the additions lose less than 2nu of Σ|a·b| more. Both are well within
//
//	(n + 16)·8u·Σ (|a| + tiny)·(|b| + tiny) + tiny
//
// which leaves over half to spare for the roundings of the bound itself, and of adding
// it to the sum. A fused multiply-add only rounds less. If anything overflows, the
// bound is +Inf or NaN, and the row neither rules out another nor is ruled out.
const (
	eightU = 0x1p-50
	tiny   = 0x1p-1000
)

// A bracket holds the worth of a row, to the side that chooses it, between two floats.
type bracket struct {
	row       int32
	low, high float64
}

// contenders returns the open rows of s, in order, but for those that are
// sure to be worse than another. The result is good until the next call.
func (y *solver) contenders(s int32) []bracket {
	y.brackets = y.brackets[:0]
	for row, end := y.rows(s); row < end; row++ {
		if y.open[row] {
			y.brackets = append(y.brackets, bracket{row: row})
		}
	}
	if len(y.brackets) < 2 {
		return y.brackets
	}
	floor := math.Inf(-1)
	for i, b := range y.brackets {
		halt.Check(y.ctx)
		y.brackets[i] = y.bracket(s, b.row)
		if low := y.brackets[i].low; low > floor { // max would let a NaN in
			floor = low
		}
	}
	return slices.DeleteFunc(y.brackets, func(b bracket) bool { return b.high < floor })
}

// bracket is [solver.worth] in floats.
func (y *solver) bracket(s, row int32) bracket {
	sum, size := 0.0, 0.0
	add := func(a, b float64) { sum, size = sum+a*b, size+(math.Abs(a)+tiny)*(math.Abs(b)+tiny) }

	targets, ws, total := y.Step(row)
	again := y.repeats(s, row)
	over := y.Leaving(row, again)
	add(1, y.gains.At(row).Over(over))
	if y.toll != nil {
		add(fraction.Ratio(total, over), -y.toll.rounded[s])
	}
	for k, t := range targets {
		if t != again {
			add(fraction.Ratio(ws.At(k), over), y.rounded[t])
		}
	}
	sum *= float64(y.side(s))
	bound := float64(len(targets)+2+16)*eightU*size + tiny
	return bracket{row, sum - bound, sum + bound}
}
