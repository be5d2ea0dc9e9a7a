package pool

import (
	"math/big"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// A table counts the ways to reach each state. The zero table is empty.
type table[S comparable] struct {
	index pmf.Index[S]
	ways  weights.Vec
}

// tableOf returns the table with one way to reach s.
func tableOf[S comparable](s S) (t table[S]) {
	t.index.Slot(s)
	t.ways = weights.Ones(1)
	return t
}

func (t *table[S]) states() []S { return t.index.Outcomes }

func (t *table[S]) empty() {
	t.index = pmf.Index[S]{Outcomes: t.states()[:0], Expected: len(t.states())}
	t.ways = t.ways.Slice(0, 0)
}

// distribution consumes t, in which some state has a way.
func (t *table[S]) distribution() pmf.Dist[S] {
	states, kept := t.states(), 0
	for i, s := range states {
		if !t.ways.At(i).IsZero() {
			states[kept] = s
			copy(t.ways.At(kept), t.ways.At(i))
			kept++
		}
	}
	return pmf.New(states[:kept], pmf.NewBody(t.ways.Resize(kept).Reduce()))
}

// A ledger makes entries in tables. Each table has to keep to its limit, and so
// do all the entries since it last restarted.
type ledger[S comparable] struct {
	width   int // of the ways
	entries int
	limit   func(entries, bits float64) error
	sizer   pmf.Sizer[S]

	slots   []int32
	product big.Int
}

// newLedger returns a ledger for numbers of ways of about that many bits.
func newLedger[S comparable](bits float64) *ledger[S] {
	return &ledger[S]{width: weights.WidthFor(int(bits) + 2), limit: weights.CheckCounted}
}

func (l *ledger[S]) restart() { l.entries = 0 }

// add adds ways[i] × scale to states[i] in t.
func (l *ledger[S]) add(t *table[S], states []S, ways weights.Vec, scale weights.Nat) error {
	known := len(t.states())
	l.slots = t.index.AppendSlots(l.slots[:0], states)
	if n := len(t.states()); n > known {
		l.entries += n - known
		bits := int64(l.width*weights.WordBits) + 8*l.sizer.Bytes(&t.states()[n-1])
		err := l.limit(float64(max(l.entries, n)), float64(bits))
		if err != nil {
			return err
		}
		t.ways = weights.VecOf(t.ways.Words(), l.width).Resize(n)
	}
	t.ways.AddScaled(l.slots, ways, scale.Trim(), &l.product)
	return nil
}
