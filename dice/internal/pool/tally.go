package pool

import (
	"math"
	"math/big"

	"github.com/odds/odds/internal/halt"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// A tally counts the ways to reach each state. The zero tally is empty.
type tally[S comparable] struct {
	index pmf.Index[S]
	ways  weights.Vec
}

func (t *tally[S]) states() []S { return t.index.Outcomes }

// empty drops t's states, but keeps its memory.
func (t *tally[S]) empty() {
	t.index = pmf.Index[S]{Outcomes: t.states()[:0], Expected: len(t.states())}
	t.ways = t.ways.Slice(0, 0)
}

// distribution consumes t, in which some state has a way.
func (t *tally[S]) distribution() pmf.Dist[S] {
	states, ways := weights.WithoutZeros(t.states(), t.ways)
	return pmf.New(states, pmf.NewBody(ways.Reduce()))
}

// A ledger adds to tallies, and keeps them within the memory budget. An entry is one state of one
// tally. Each tally has to fit [budget.PoolStates], and so do all the entries since the last restart.
type ledger[S comparable] struct {
	width     int // of the ways
	entries   int
	holdsSums bool // the states are our own, so the user cannot make them smaller
	bounded   bool // and are known to be no more than a result may have
	sizer     pmf.Sizer[S]

	room    float64 // in bytes
	after   []S
	slots   []int32
	product big.Int
}

// newLedger returns a ledger for numbers of ways of about that many bits.
func newLedger[S comparable](bits float64) *ledger[S] {
	return &ledger[S]{width: weights.WidthFor(int(bits) + 2), room: float64(budget.PoolStates.Bytes())}
}

func (l *ledger[S]) restart() { l.entries = 0 }

// statesAtOnce is the most states that are added between two looks at the budget,
// and so what a tally can pass it by.
const statesAtOnce = 1 << 10

// add adds ways[i] × scale to the state in t that step makes of states[i]. step works in place, on a copy.
func (l *ledger[S]) add(t *tally[S], states []S, ways weights.Vec, scale weights.Nat, step func([]S)) {
	for lo := 0; lo < len(states); lo += statesAtOnce {
		hi, known := min(lo+statesAtOnce, len(states)), len(t.states())
		l.after = append(l.after[:0], states[lo:hi]...)
		step(l.after)
		l.slots = t.index.AppendSlots(l.slots[:0], l.after)
		if n := len(t.states()); n > known {
			l.entries += n - known
			l.check(float64(max(l.entries, n)), float64(l.sizer.Bytes(&t.states()[n-1])))
			t.ways = weights.VecOf(t.ways.Words(), l.width).Resize(n)
		}
		t.ways.AddScaled(l.slots, ways.Slice(lo, hi), scale.Trim(), &l.product)
	}
}

// roomFor returns how many entries fit, if each state takes that many bytes.
func (l *ledger[S]) roomFor(stateBytes float64) float64 {
	const hashBytes = 12
	return min(l.room/(stateBytes+hashBytes+float64(l.width*wordBytes)), math.MaxInt32/2)
}

// fewStates is so few states that they cannot come of a runaway: a rule whose states multiply without end.
const fewStates = 1 << 19

const wordBytes = weights.WordBits / 8

// check halts with ErrTooLarge unless that many entries fit. Where no memory limit is set,
// entries that are known to be few or bounded are no runaway, and may take as much as any result.
func (l *ledger[S]) check(entries, stateBytes float64) {
	switch bits := float64(l.width) * weights.WordBits; {
	case entries <= l.roomFor(stateBytes):
	case !budget.IsSet() && (l.bounded || entries <= fewStates && entries*stateBytes <= l.room):
		halt.On(weights.CheckSize(entries, bits))
	case bits > 8*stateBytes || l.holdsSums:
		budget.Refuse("the pool has %.0f states or sums so far, with weights of %.0f bits", entries, bits)
	default:
		budget.Refuse("the rule has reached %.0f states of %.0f bytes; keep less in each, so that more of them merge", entries, stateBytes)
	}
}
