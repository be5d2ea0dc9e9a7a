package pmf

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/weights"
)

// Iterate takes up to n steps from start, calling step once for each state. It
// returns how many are left because there were too many states to remember.
func Iterate[S comparable](start Dist[S], n int, step func(S) Dist[S]) (steps *Steps[S], left int, err error) {
	steps = NewSteps(start)
	if start.Len() > maxRemembered {
		return steps, n, nil
	}
	c := &chain[S]{step: step, states: Index[S]{Outcomes: make([]S, 0, Few)}}
	w := walk[S]{chain: c, mass: &steps.mass, now: c.states.AppendSlots(nil, start.Outcomes())}
	c.rows = make([]row, len(w.now), max(Few, len(w.now)))
	w.ws = w.ws.Clone()
	for left = n; left > 0 && len(w.now) > 0 && err == nil && w.learn(); {
		var taken int
		taken, err = w.advance(n-left, left)
		left -= taken
	}
	steps.outcomes = make([]S, len(w.now))
	for i, s := range w.now {
		steps.outcomes[i] = c.states.Outcomes[s]
	}
	return steps, left, err
}

// A walk pushes mass along a chain.
type walk[S comparable] struct {
	*chain[S]
	*mass
	now, then []int32    // the states that hold mass, before and after a step
	slots     []int32    // in then, of each transition from now
	settled   bool       // whether then is now, so that slots stay as they are
	spare     []big.Word // the limbs of the step before
	lastBits  int        // of the total, when a leap was last considered
}

// learn asks about the states that hold mass, and reports whether it could.
func (w *walk[S]) learn() bool {
	for i := 0; !w.settled && i < len(w.now); i++ {
		if r := &w.rows[w.now[i]]; r.over == 0 && r.long == nil && !w.ask(w.now[i]) {
			return false
		}
	}
	return true
}

// advance takes one step, or all that are left.
func (w *walk[S]) advance(done, left int) (taken int, err error) {
	leapt, err := w.considerLeap(done, left)
	if leapt || err != nil {
		return left, err
	}
	if !w.settled {
		w.then, w.slots = w.follow(w.now, w.then, w.slots[:0])
		w.settled = slices.Equal(w.now, w.then)
	}
	if lcm, ok := w.wordLCM(); ok {
		err = w.pushWords(lcm)
	} else {
		err = w.pushTerms()
	}
	w.now, w.then = w.then, w.now
	if err == nil && len(w.now) > 0 && w.due() {
		w.reduce()
	}
	return 1, err
}

func (w *walk[S]) wordLCM() (lcm big.Word, ok bool) {
	lcm, ok = 1, true
	for i := 0; ok && i < len(w.now); i++ {
		if over := w.rows[w.now[i]].over; over == 0 {
			ok = false
		} else if over != lcm {
			lcm, ok = weights.LCMWord(lcm, over)
		}
	}
	return lcm, ok
}

// pushWords takes a step in which every chance is a word over lcm.
func (w *walk[S]) pushWords(lcm big.Word) error {
	w.scaleBy(weights.Nat{lcm})
	if err := weights.CheckSize(float64(len(w.then)), float64(w.bits())); err != nil {
		return err
	}
	width := weights.WidthFor(w.bits())
	if size := len(w.then) * width; cap(w.spare) < size {
		w.spare = make([]big.Word, size, size+size/4)
	} else {
		w.spare = w.spare[:size]
		clear(w.spare)
	}
	next, slots := weights.VecOf(w.spare, width), w.slots
	for i, s := range w.now {
		r, share, scale := &w.rows[s], w.ws.At(i).Trim(), big.Word(1)
		if r.over != lcm {
			scale = lcm / r.over
		}
		for k, ways := range w.ways[r.from:r.to] {
			next.At(int(slots[k])).AddMulWord(share, scale*ways)
		}
		slots = slots[r.to-r.from:]
	}
	w.ws, w.spare = next, w.ws.Words()
	return nil
}

// pushTerms takes any step, as Bind does.
func (w *walk[S]) pushTerms() error {
	terms := make([]weights.Term, len(w.now))
	for i, s := range w.now {
		terms[i] = w.term(s, w.ws.At(i).Trim())
	}
	sum := weights.Mix{Bound: w.ws.Sum()}
	err := sum.Rescale(len(w.then), sum.LCM(terms))
	if err != nil {
		return err
	}
	sum.Add(terms, w.slots)
	w.ws = sum.Cells
	w.scaleBy(sum.Denominator.Bits())
	return nil
}
