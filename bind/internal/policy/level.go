package policy

import (
	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/halt"
)

// level returns the values that improving some states will read, over one
// denominator. Each is then scaled once, and not once for each row that leads to
// it. If the denominators have little in common, it leaves them as they are.
func (y *solver) level(states []int32) (valueOf func(int32) *fraction.Value) {
	if y.leveled == nil {
		y.leveled = make([]*fraction.Value, y.states())
	}
	for _, s := range states {
		y.read(s)
		for row, end := y.rows(s); row < end; row++ {
			if y.open[row] && row != y.pick[s] {
				y.read(y.Edges.At(row)...)
			}
		}
	}
	common, worthIt := y.commonDenominator()
	for i := 0; worthIt && i < len(y.wasRead); i++ {
		s := y.wasRead[i]
		if v := y.values[s]; v.Sign() != 0 && v.Den != common.Den() {
			y.leveled[s] = &fraction.Value{Den: common.Den()}
			fraction.Rescale(y.ctx, &y.leveled[s].Num, v, common)
		}
	}
	return func(s int32) *fraction.Value { return y.leveled[s] }
}

func (y *solver) read(states ...int32) {
	halt.Check(y.ctx)
	for _, s := range states {
		if y.leveled[s] == nil {
			y.leveled[s], y.wasRead = y.values[s], append(y.wasRead, s)
		}
	}
}

// commonDenominator gives up where copies over it would take much more room than the values do.
func (y *solver) commonDenominator() (common *fraction.Common, worthIt bool) {
	const mostGrowth, slackBits = 4, 256
	bits := int64(0)
	for _, s := range y.wasRead {
		bits += mostGrowth*int64(y.values[s].Num.BitLen()) + slackBits
	}
	mostBits := min(bits, 8*(fraction.MaxBytes-y.bytes)) / int64(max(1, len(y.wasRead)))
	common = new(fraction.Common)
	for _, s := range y.wasRead {
		if v := y.values[s]; v.Sign() != 0 {
			halt.On(common.Include(y.ctx, v.Den))
		}
		if int64(common.Den().BitLen()) > mostBits {
			return nil, false
		}
	}
	return common, true
}

// unlevel drops what [solver.level] made.
func (y *solver) unlevel() {
	for _, s := range y.wasRead {
		y.leveled[s] = nil
	}
	y.wasRead = y.wasRead[:0]
}
