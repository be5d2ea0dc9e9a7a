package steps

import (
	"math"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// Set by BenchmarkLongIterate in package bind.
const (
	firstPower     = 16  // steps before a matrix power is first considered
	maxPowerStates = 512 // whose square is the size of the matrix

	transitionNanos      = 10
	limbNanos            = 1.5
	productsPerReduction = 100 // for each state
)

// considerPower takes all the steps that are left by squaring the matrix of the
// chain, if all its states are known and that is faster. It looks each time that
// the steps taken have doubled, and reduces the weights to see how they grow. If
// they will outgrow the limits, it says so now.
func (w *walk) considerPower() {
	states, taken, left := len(w.rows), w.taken, w.left
	if taken < firstPower || taken&(taken-1) != 0 || w.asked < states {
		return
	}
	w.reduce()
	bits, grown := w.bits(), 0
	if w.lastBits > 0 {
		grown = max(0, bits-w.lastBits)
	}
	w.lastBits = bits
	meanBits := float64(bits) + float64(grown)*float64(left)/float64(taken)

	// Once every state has been passed, weights grow at a steady rate.
	if taken > 4*states && grown > weights.WordBits {
		halt.On(weights.CheckSize(float64(len(w.now)), meanBits))
	}
	if states > maxPowerStates {
		return
	}
	terms := make([]weights.Term, states)
	for s := range terms {
		terms[s] = w.term(int32(s), weights.One)
	}
	over := new(weights.Mix).LCM(terms)
	powerBits := float64(left) * weights.Nat(over.Bits()).Log2()
	stepping := float64(left) * float64(len(w.targets)) * (transitionNanos + limbNanos*meanBits/weights.WordBits)
	cancelledBits := max(0, powerBits-2*meanBits) // which stepping drops as it goes
	squaring := matrixPowerNanos(states, left, powerBits) +
		productsPerReduction*float64(states)*weights.MulNanos(cancelledBits/weights.WordBits, cancelledBits/weights.WordBits)
	if squaring <= stepping && weights.CheckSize(math.Pow(float64(states), 2), float64(bits)+powerBits) == nil {
		w.power(terms, over, left)
		w.taken, w.left = taken+left, 0
	}
}

// power takes that many steps, given the term of each state and the LCM of their totals.
func (w *walk) power(terms []weights.Term, over *big.Int, steps int) {
	states := len(terms)
	matrix := make([][]big.Int, states)
	for s, term := range terms {
		sum := weights.Mix{Bound: weights.One}
		sum.Rescale(states, over)
		sum.Add([]weights.Term{term}, w.targetsOf(int32(s)))
		matrix[s] = make([]big.Int, states)
		for t := range matrix[s] {
			sum.Cells.At(t).View(&matrix[s][t])
		}
	}
	shares := make([]big.Int, states)
	for i, s := range w.now {
		w.ws.At(i).View(&shares[s])
	}
	shares = timesMatrixPower(shares, matrix, steps)

	w.skip(steps)
	held := make([]*big.Int, len(w.now))
	for i, s := range w.now {
		held[i] = &shares[s]
	}
	w.ws = weights.FromInts(held)
	w.scaleBy(over.Bits())
	weights.MulInts(&w.scale, &w.scale, weights.Pow(over.Bits(), steps-1))
}

// skip puts the states in the order that they would have after that many steps.
// Each order follows from the last, so they come round, which Brent's method sees.
func (w *walk) skip(steps int) {
	mark := slices.Clone(w.now)
	for since, lap := 0, 1; steps > 0; {
		w.next, w.slots = w.follow(w.now, w.next, w.slots[:0])
		w.now, w.next = w.next, w.now
		steps, since = steps-1, since+1
		if slices.Equal(w.now, mark) {
			steps %= since
		} else if since == lap {
			mark, since, lap = append(mark[:0], w.now...), 0, 2*lap
		}
	}
}
