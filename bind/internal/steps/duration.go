package steps

import (
	"context"
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// Duration returns how many steps a run from start, which is possible, takes to be
// done, in ascending order. limit+1 stands for more. The evidence of start is ignored.
func Duration[S comparable, D ~pmf.Dist[S]](start pmf.Dist[S], limit int, step func(S) D, done func(S) bool) pmf.Dist[uint] {
	states, numbers := newStopping(start, step, done, gone)
	w := newWalk(states, numbers, limit, budget.Growing)
	w.askAhead()
	var record durations
	record.add(w, 0, w.weightOf(ended))
	for w.left > 0 && !w.isDecided() {
		w.step()
		record.add(w, uint(w.taken), w.weightOf(ended))
	}
	going := w.ws.Sum()
	going.Sub(w.weightOf(ended))
	going.Sub(w.weightOf(gone))
	w.left = 0
	record.add(w, uint(limit)+1, going.Trim())
	return record.distribution()
}

const useWithin = "for the chance of an end by one given step, use Within, which needs far less"

// askAhead fills in the row of every state that can take one of the steps that are left.
// So a loop whose states have no bound is refused in seconds, and not after as many steps.
func (w *walk) askAhead() {
	depth, deeper := 0, len(w.rows) // deeper is the first state that takes more steps to reach
	for s := 0; s < len(w.rows) && depth < w.left; {
		if !w.ask(int32(s)) {
			halt.On(budget.Refusal("the first %d states, with %d transitions, take %s; %s", len(w.rows), len(w.targets), budget.Size(w.bytes()), useWithin))
		}
		if s++; s == deeper {
			depth, deeper = depth+1, len(w.rows)
		}
	}
}

// durations is the chance of each number of steps so far, as the fraction that the walk had then.
type durations struct {
	steps      []uint
	nums, dens []*big.Int
}

// add notes that the runs which take that many steps have that weight in w.
func (d *durations) add(w *walk, steps uint, weight weights.Nat) {
	if len(weight) == 0 {
		return
	}
	total := w.ws.Sum().Int()
	d.steps, d.nums, d.dens = append(d.steps, steps), append(d.nums, weight.Int()), append(d.dens, total)
	checkDurations(float64(len(d.steps)), float64(total.BitLen()))

	// Runs that end after more steps than there are states come off a cycle. So they go on
	// ending, and their weights on growing, at a steady rate.
	const margin, steadyBits = 2, 512
	if grown := total.BitLen() - d.dens[0].BitLen(); w.taken > margin*len(w.rows) && grown > steadyBits {
		times := float64(w.left) / float64(w.taken) / margin
		checkDurations(times*float64(len(d.steps)), times*float64(grown))
	}
}

func checkDurations(n, totalBits float64) {
	const fractionBytes = 80
	if weights.CheckGrowing(n, fractionBytes, totalBits) != nil {
		halt.On(budget.Refusal("there would be %.0f numbers of steps or more, with weights of %.0f bits, and there is room for %s; %s",
			n, totalBits, budget.Size(budget.Growing.Bytes()), useWithin))
	}
}

// distribution brings the chances over one denominator. What they lack of 1 was rejected.
func (d *durations) distribution() pmf.Dist[uint] {
	var common fraction.Common
	for _, den := range d.dens {
		common.Include(context.Background(), den)
	}
	checkDurations(float64(len(d.steps)), float64(common.Den().BitLen()))
	ws := weights.Make(len(d.steps), len(common.Den().Bits()))
	var product big.Int
	for i, num := range d.nums {
		ws.At(i).Set(common.Rescale(context.Background(), &product, num, d.dens[i]).Bits())
		d.nums[i] = nil
	}
	return pmf.New(d.steps, pmf.Unreduced{Weights: ws, Whole: common.Den().Bits()}.Reduce())
}
