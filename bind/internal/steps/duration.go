package steps

import (
	"context"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/internal/budget"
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
	w.left = 0
	record.add(w, uint(limit)+1, w.ws.Sum().Minus(w.weightOf(ended)).Minus(w.weightOf(gone)).Trim())
	return record.distribution()
}

const useWithin = "for the chance of an end by one given step, use Within, which needs far less"

// askAhead fills in the row of every state that can take one of the steps that are left.
// So a loop whose states have no bound is refused in seconds, and not after as many steps.
func (w *walk) askAhead() {
	depth, deeper := 0, len(w.rows) // deeper is the first state that takes more steps to reach
	for s := 0; s < len(w.rows) && depth < w.left; {
		if !w.ask(int32(s)) {
			budget.Refuse("the first %d states, with %d transitions, take %s; %s", len(w.rows), len(w.targets), budget.Size(w.bytes()), useWithin)
		}
		if s++; s == deeper {
			depth, deeper = depth+1, len(w.rows)
		}
	}
}

// durations is the chance of each number of steps so far, as the fraction that the walk had then.
type durations struct {
	steps   []uint
	chances []*fraction.Value
}

// add notes that the runs which take that many steps have that weight in w.
func (d *durations) add(w *walk, steps uint, weight weights.Nat) {
	if len(weight) == 0 {
		return
	}
	total := w.ws.Sum().Int()
	d.steps, d.chances = append(d.steps, steps), append(d.chances, &fraction.Value{Num: *weight.Int(), Den: total})
	checkDurations(float64(len(d.steps)), float64(total.BitLen()))

	// Runs that end after more steps than there are states come off a cycle. So they go on
	// ending, and their weights on growing, at a steady rate.
	const margin, steadyBits = 2, 512
	if grown := total.BitLen() - d.chances[0].Den.BitLen(); w.taken > margin*len(w.rows) && grown > steadyBits {
		times := float64(w.left) / float64(w.taken) / margin
		checkDurations(times*float64(len(d.steps)), times*float64(grown))
	}
}

func checkDurations(n, totalBits float64) {
	const fractionBytes = 80
	if weights.CheckGrowing(n, fractionBytes, totalBits) != nil {
		budget.Refuse("there would be %.0f numbers of steps or more, with weights of %.0f bits, and there is room for %s; %s",
			n, totalBits, budget.Size(budget.Growing.Bytes()), useWithin)
	}
}

// distribution brings the chances over one denominator. What they lack of 1 was rejected.
func (d *durations) distribution() pmf.Dist[uint] {
	ws, den := fraction.GatherCells(context.Background(), d.chances, func(n, bits int) { checkDurations(float64(n), float64(bits)) })
	return pmf.New(d.steps, pmf.Unreduced{Weights: ws, Whole: den.Bits()}.Reduce(context.Background()))
}
