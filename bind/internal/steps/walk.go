package steps

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// A walk pushes the mass of a distribution along a chain, for some number of steps.
type walk struct {
	chain
	*mass
	trend       trend
	taken, left int        // steps
	now, next   []int32    // the states that hold mass, before and after a step
	slots       []int32    // in next, of each transition from now
	settled     bool       // whether the last step left the list of states as it was, so that slots still hold
	returns     bool       // whether a state that was forgotten has come back
	spare       []big.Word // the limbs of the step before
	lastBits    int        // of the total, when a matrix power was last considered
}

func newWalk(s states, start pmf.Dist[int32], steps int, room budget.Share) *walk {
	w := &walk{chain: chain{states: s, room: room.Bytes()}, mass: newMass(pmf.BodyOf(start)), left: steps, now: pmf.Outcomes(start)}
	w.ws = w.ws.Clone()
	w.clear()
	return w
}

// learn fills in the rows of the states that hold mass, and reports whether there was room.
func (w *walk) learn() (fits bool) {
	w.forgetIfHoarding()
	for i := 0; !w.settled && i < len(w.now); i++ {
		if s := w.now[i]; !w.rows[s].isFilled() && !w.ask(s) {
			return false
		}
	}
	return true
}

// advance takes one step or all that are left, from states whose rows are filled in.
func (w *walk) advance() {
	if w.considerPower(); w.left > 0 {
		w.step()
		w.trend.check(w.ws, w.left)
	}
}

// forgetIfHoarding starts the chain afresh if nearly all of its states hold no mass, as
// when states count the steps and so never return. Once one does return, as in a chain
// with a long period, it remembers all that there is room for.
func (w *walk) forgetIfHoarding() {
	const smallBytes, mostPerLive = 4 << 20, 32
	perLive, bytes := len(w.rows)/len(w.now), w.bytes()
	isHoarding := !w.returns && bytes > smallBytes && perLive >= mostPerLive
	if isHoarding {
		w.returns = w.states.hasReturned()
	}
	if isHoarding && !w.returns || bytes > w.room/2 && perLive >= 2 {
		w.forget()
	}
}

func (w *walk) forget() {
	w.states.keep(w.now)
	w.clear()
	w.settled = false
}

func (w *walk) step() {
	if !w.settled {
		w.next, w.slots = w.follow(w.now, w.next, w.slots[:0])
		w.settled = slices.Equal(w.now, w.next)
	}
	w.taken, w.left = w.taken+1, w.left-1
	if lcm, fits := w.wordLCM(); fits {
		w.pushWords(lcm)
	} else {
		w.pushTerms()
	}
	w.now, w.next = w.next, w.now
	w.reduceIfDue()
}

func (w *walk) wordLCM() (lcm big.Word, fits bool) {
	lcm, fits = 1, true
	for i := 0; fits && i < len(w.now); i++ {
		if over := w.rows[w.now[i]].over; over == 0 {
			fits = false
		} else if over != lcm {
			lcm, fits = weights.LCMWord(lcm, over)
		}
	}
	return lcm, fits
}

// scaleTo notes that the step's chances are over lcm, unless the weights would then be too large.
func (w *walk) scaleTo(lcm weights.Nat) {
	before := float64(len(w.now)) * float64(w.bits())
	w.scaleBy(lcm)
	halt.On(weights.Growth{
		Outcomes: float64(len(w.next)), TotalBits: float64(w.bits()), IsBounded: true, StepsLeft: w.left, BitsBefore: before,
	}.Check())
}

// pushWords takes a step in which every chance is a word over lcm.
func (w *walk) pushWords(lcm big.Word) {
	w.scaleTo(weights.Nat{lcm})
	width := weights.WidthFor(w.bits())
	if size := len(w.next) * width; cap(w.spare) < size {
		w.spare = nil // so that it can be freed first
		w.spare = weights.Make(size+size/4, 1).Words()[:size]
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
}

// pushTerms takes any step, as Bind does.
func (w *walk) pushTerms() {
	terms := make([]weights.Term, len(w.now))
	for i, s := range w.now {
		terms[i] = w.term(s, w.ws.At(i).Trim())
	}
	sum := weights.Mix{Bound: w.ws.Sum()}
	lcm := sum.LCM(terms)
	w.scaleTo(lcm.Bits())
	sum.Rescale(len(w.next), lcm)
	sum.Add(terms, w.slots)
	w.ws = sum.Cells
}
