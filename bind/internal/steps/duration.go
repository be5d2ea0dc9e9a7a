package steps

import (
	"context"
	"errors"
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// Duration returns how many steps a run from start, which is possible, takes to be
// done, in ascending order. limit+1 stands for more. The evidence of start is ignored.
func Duration[S comparable, D ~pmf.Dist[S]](start pmf.Dist[S], limit int, step func(S) D, done func(S) bool) (pmf.Dist[uint], error) {
	states, numbers, err := newStopping(start, step, done, gone)
	if err != nil {
		return pmf.Dist[uint]{}, err
	}
	return newWalk(states, numbers, limit, budget.Growing).duration()
}

const useWithin = "for the chance of an end by one given step, use Within, which needs far less"

func (w *walk) duration() (none pmf.Dist[uint], err error) {
	if err := w.askAhead(); errors.Is(err, errNoRoom) {
		return none, budget.Refusal("the first %d states, with %d transitions, take %s; %s", len(w.rows), len(w.targets), budget.Size(w.bytes()), useWithin)
	} else if err != nil {
		return none, err
	}
	var record durations
	for limit := uint(w.left); ; {
		if err := record.add(uint(w.taken), w.weightOf(ended), w.ws); err != nil {
			return none, err
		}
		if err := record.checkOutlook(w); err != nil {
			return none, err
		}
		if w.left == 0 || w.isDecided() {
			going := w.ws.Sum()
			going.Sub(w.weightOf(ended))
			going.Sub(w.weightOf(gone))
			if err := record.add(limit+1, going.Trim(), w.ws); err != nil {
				return none, err
			}
			return record.distribution()
		}
		if err := w.step(); err != nil {
			return none, err
		}
	}
}

// askAhead fills in the row of every state that can take one of the steps that are left.
// So a loop whose states have no bound is refused in seconds, and not after as many steps.
func (w *walk) askAhead() error {
	depth, deeper := 0, len(w.rows) // deeper is the first state that takes more steps to reach
	for s := 0; s < len(w.rows); s++ {
		if s == deeper {
			depth, deeper = depth+1, len(w.rows)
		}
		if depth == w.left {
			break
		}
		if err := w.ask(int32(s)); err != nil {
			return err
		}
	}
	return nil
}

// durations is the chance of each number of steps so far, as the fraction that the walk had then.
type durations struct {
	steps      []uint
	nums, dens []*big.Int
}

// add notes that the runs which take that many steps have some of the weights in all.
func (d *durations) add(steps uint, some weights.Nat, all weights.Vec) error {
	if len(some) == 0 {
		return nil
	}
	total := all.Sum()
	d.steps, d.nums, d.dens = append(d.steps, steps), append(d.nums, some.Int()), append(d.dens, total.Int())
	return checkDurations(float64(len(d.steps)), float64(total.BitLen()))
}

// checkOutlook refuses now what the steps that are left would surely bring. If runs still end
// after more steps than there are states, they come off a cycle, and so go on ending
// at a steady rate, with weights that grow at a steady rate.
func (d *durations) checkOutlook(w *walk) error {
	const margin = 2
	n := len(d.steps)
	if w.taken <= margin*len(w.rows) || n == 0 || d.steps[n-1] != uint(w.taken) {
		return nil
	}
	growth := float64(w.left) / float64(w.taken) / margin
	return checkDurations(growth*float64(n), growth*float64(d.dens[n-1].BitLen()-d.dens[0].BitLen()))
}

func checkDurations(n, totalBits float64) error {
	const fractionBytes = 80
	if weights.CheckGrowing(n, fractionBytes, totalBits) != nil {
		return budget.Refusal("there would be %.0f numbers of steps or more, with weights of %.0f bits, and there is room for %s; %s",
			n, totalBits, budget.Size(budget.Growing.Bytes()), useWithin)
	}
	return nil
}

// distribution brings the chances over one denominator. What they lack of 1 was rejected.
func (d *durations) distribution() (pmf.Dist[uint], error) {
	var common fraction.Common
	ctx := context.Background() // so nothing below fails
	for _, den := range d.dens {
		_ = common.Include(ctx, den)
	}
	if err := checkDurations(float64(len(d.steps)), float64(common.Den().BitLen())); err != nil {
		return pmf.Dist[uint]{}, err
	}
	ws := weights.Make(len(d.steps), len(common.Den().Bits()))
	var product big.Int
	for i, num := range d.nums {
		scale, _ := common.Scale(ctx, d.dens[i])
		ws.At(i).Set(weights.MulInts(&product, num, scale).Bits())
		d.nums[i] = nil
	}
	return pmf.New(d.steps, pmf.Unreduced{Weights: ws, Whole: common.Den().Bits()}.Reduce()), nil
}
