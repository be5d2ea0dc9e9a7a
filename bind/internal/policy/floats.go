package policy

import (
	"math"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// floatRows holds the open rows of a game in floats. As in [solver.worth], a row is
// taken until the state changes, and is worth gain + Σ chance·value over its targets.
type floatRows struct {
	gain   []float64 // of each row
	leak   []float64 // of each row: the chance that it leads to no target
	chance []float64 // of each edge; 0 for one after which the row is taken again
}

// round fills y.floats. Unless extraLeak is 0, they stand for a game that also
// stops with about that chance after each step.
func (y *solver) round(extraLeak float64) {
	rows, leak := y.Graph.Len(), extraLeak
	f := floatRows{make([]float64, rows), make([]float64, rows), make([]float64, len(y.Edges.Items))}
	if y.Discount != nil {
		leak, _ = new(big.Rat).Sub(big.NewRat(1, 1), y.Discount).Float64()
	}
	for s := range y.states() {
		for row, end := y.rows(s); row < end; row++ {
			halt.Check(y.ctx)
			if !y.open[row] {
				continue
			}
			targets, ws, total := y.Step(row)
			again := y.repeats(s, row)
			over, scale := y.Leaving(row, again), 1.0 // a weight w has the chance w/over × scale
			if extraLeak > 0 {
				again, over, scale = s, total, 1/(weights.FloatRatio(y.Leaving(row, s), total)+extraLeak)
			}
			f.gain[row] = y.Gains.At(row).Over(over) * scale
			if leak > 0 {
				f.leak[row] = leak * weights.FloatRatio(total, over) * scale
			}
			chances := f.chance[y.Edges.Start(row):]
			for k, t := range targets {
				if t != again {
					chances[k] = weights.FloatRatio(ws.At(k), over) * scale
				}
			}
		}
	}
	y.floats = f
}

// Most rows are so much worse than the best that floats can prove it, which spares
// their exact sums. The proof needs a bound on the error of a sum of n products a·b.
//
// With no extra leak, each factor is an exact fraction after 3 roundings: of the leading
// 64 bits of its numerator, of those of its denominator, and of their quotient. With
// u = 2^-53, it is off by less than 4u of itself, plus 2^-1074 if it underflows. So a
// product, rounded, is off by less than
//
//	10u·|a·b| + 2^-1072·(|a| + |b| + 1)
//
// and the additions lose less than 2nu of Σ|a·b| more. Both are well within
//
//	(n + 16)·8u·Σ (|a| + tiny)·(|b| + tiny) + tiny
//
// which leaves over half to spare for the roundings of the bound itself, and of adding
// it to the sum. A fused multiply-add only rounds less. If anything overflows, the
// bound is +Inf or NaN, and then no comparison with it holds.
const eightU, tiny = 0x1p-50, 0x1p-1000

// An estimate is the worth of a row to the side that chooses it, give or take bound.
type estimate struct {
	row          int32
	worth, bound float64
}

// beats reports whether e is better than other by more than times × the sum of their
// bounds. If the values in y.rounded are exact ones rounded, times = 1 proves it.
func (e estimate) beats(other estimate, times float64) bool {
	return e.worth-times*e.bound > other.worth+times*other.bound
}

// estimate is [solver.worth] in floats. The row may be rest.
func (y *solver) estimate(s, row int32) estimate {
	if row == rest {
		return estimate{row: rest}
	}
	sum, size := 0.0, 0.0
	add := func(a, b float64) { sum, size = sum+a*b, size+(a+tiny)*(math.Abs(b)+tiny) }
	if y.gains != nil {
		add(1, y.floats.gain[row])
	}
	if y.toll != nil {
		_, _, total := y.Step(row)
		add(weights.FloatRatio(total, y.Leaving(row, y.repeats(s, row))), -y.toll.rounded[s])
	}
	targets, chances := y.Edges.At(row), y.floats.chance[y.Edges.Start(row):]
	for k, t := range targets {
		add(chances[k], y.rounded[t])
	}
	// There are n products: one for each target, the gain and the toll.
	return estimate{row, float64(y.side(s)) * sum, float64(len(targets)+2+16)*eightU*size + tiny}
}

// contenders returns the open rows of s, in order, but for those that are
// sure to be worse than another. The result is good until the next call.
func (y *solver) contenders(s int32) []estimate {
	y.estimates = y.estimates[:0]
	best := estimate{worth: math.Inf(-1)}
	for row, end := y.rows(s); row < end; row++ {
		if y.open[row] {
			halt.Check(y.ctx)
			e := y.estimate(s, row)
			y.estimates = append(y.estimates, e)
			if e.worth-e.bound > best.worth-best.bound {
				best = e
			}
		}
	}
	return slices.DeleteFunc(y.estimates, func(e estimate) bool { return best.beats(e, 1) })
}
