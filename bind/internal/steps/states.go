package steps

import (
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// states is a user's step function, seen through numbers that it gives to the states
// in order of first appearance. So all that walks a chain is compiled only once.
type states interface {
	len() int
	bytes() int64

	// step returns where state s leads. The targets are good until the next call.
	step(s int32) (targets []int32, chances *pmf.Body)

	// keep forgets all but the given states, and writes their new numbers over the old.
	keep(live []int32)

	// hasReturned reports whether a state that was forgotten has been numbered again. It
	// knows of one from each call of keep.
	hasReturned() bool
}

// numbered is the states of type S.
type numbered[S comparable] struct {
	next      func(S) pmf.Dist[S]
	index     pmf.Index[S]
	sizer     pmf.Sizer[S]
	sized     int   // states that are counted in size
	size      int64 // in bytes
	targets   []int32
	forgotten []S // a sample
}

// numberStart returns the states of a chain, and start with numbers for outcomes.
func numberStart[S comparable, D ~pmf.Dist[S]](start pmf.Dist[S], step func(S) D) (*numbered[S], pmf.Dist[int32]) {
	n := &numbered[S]{next: func(s S) pmf.Dist[S] { return pmf.Dist[S](step(s)) }}
	return n, pmf.New(n.index.AppendSlots(nil, pmf.Outcomes(start)), pmf.BodyOf(start).ForOtherOutcomes())
}

func (n *numbered[S]) len() int { return len(n.index.Outcomes) }

func (n *numbered[S]) bytes() int64 {
	const hashBytes = 16
	for ; n.sized < n.len(); n.sized++ {
		n.size += hashBytes + n.sizer.Bytes(&n.index.Outcomes[n.sized])
	}
	return n.size
}

func (n *numbered[S]) step(s int32) (targets []int32, chances *pmf.Body) {
	from := n.index.Outcomes[s]
	next := n.next(from)
	if !pmf.BodyOf(next).IsUsable() {
		halt.On(pmf.BodyOf(next).Check("the step from " + text.Brief(from)))
	}
	n.targets = n.index.AppendSlots(n.targets[:0], pmf.Outcomes(next))
	return n.targets, pmf.BodyOf(next)
}

func (n *numbered[S]) hasReturned() bool {
	return slices.ContainsFunc(n.forgotten, func(s S) bool { return n.index.Find(s) >= 0 })
}

func (n *numbered[S]) keep(live []int32) {
	if middle := int32(n.len() / 2); !slices.Contains(live, middle) {
		n.forgotten = append(n.forgotten, n.index.Outcomes[middle])
	}
	n.index = pmf.Index[S]{Outcomes: append(n.index.Outcomes[:0], n.values(live)...), Expected: n.len()}
	n.sized, n.size = 0, 0
	copy(live, weights.Consecutive[int32](0, len(live)))
}

func (n *numbered[S]) values(numbers []int32) []S { return pmf.Select(n.index.Outcomes, numbers) }
