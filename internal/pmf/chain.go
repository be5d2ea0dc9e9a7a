package pmf

import (
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// Iterate forgets what step said, and leaves the rest to [Steps], past any of these.
const (
	maxRemembered      = 1 << 21 // states
	maxRememberedBytes = 1 << 27 // of the states
	maxRememberedWords = 1 << 24 // of their transitions
)

// A chain is what a step function has said so far, with its states numbered.
type chain[S comparable] struct {
	step    func(S) Dist[S]
	states  Index[S]
	rows    []row // by state
	asked   int   // rows that are filled in
	targets []int32
	ways    []big.Word // for each target of a row that is short

	words int
	bytes int64
	sizer Sizer[S]
}

// A row is the transitions from one state.
type row struct {
	from, to int32         // in targets and ways
	place    int32         // of the state in the order being built, from 1
	over     big.Word      // what the ways are out of; 0 if unknown or long
	long     *weights.Term // in place of ways and over
}

// ask fills in the row of state s, unless that would be too much to remember.
func (c *chain[S]) ask(s int32) (ok bool) {
	next := c.step(c.states.Outcomes[s])
	term := next.Term(weights.One)
	c.words += next.Len() * len(term.Over)
	if len(c.rows)+next.Len() > maxRemembered || c.words > maxRememberedWords || c.bytes > maxRememberedBytes {
		return false
	}
	r := row{from: int32(len(c.targets)), to: int32(len(c.targets) + next.Len())}
	c.targets = c.states.AppendSlots(c.targets, next.Outcomes())
	c.ways = append(c.ways, make([]big.Word, next.Len())...)
	switch {
	case next.Len() == 0:
		r.over = 1
	case len(term.Over) > 1:
		r.long = new(term)
	default:
		r.over = term.Over[0]
		for i, w := range term.Weights.Words() {
			c.ways[int(r.from)+i] = w * term.Share[0]
		}
	}
	for found := len(c.rows); found < len(c.states.Outcomes); found++ {
		c.rows, c.bytes = append(c.rows, row{}), c.bytes+c.sizer.Bytes(&c.states.Outcomes[found])
	}
	c.rows[s] = r
	c.asked++
	return true
}

// term returns the row of state s, which is known, as a term of mass share.
func (c *chain[S]) term(s int32, share weights.Nat) weights.Term {
	r := &c.rows[s]
	if r.long != nil {
		return weights.Term{Share: times(share, r.long.Share), Over: r.long.Over, Weights: r.long.Weights}
	}
	return weights.Term{Share: share, Over: weights.Nat{r.over}, Weights: weights.VecOf(c.ways[r.from:r.to], 1)}
}

// follow returns the states that come after now in order of first appearance, in
// then's room. It appends to slots the place among them of each transition.
func (c *chain[S]) follow(now, then, slots []int32) (_, _ []int32) {
	then = then[:0]
	for _, s := range now {
		for _, target := range c.targets[c.rows[s].from:c.rows[s].to] {
			place := &c.rows[target].place
			if *place == 0 {
				then = append(then, target)
				*place = int32(len(then))
			}
			slots = append(slots, *place-1)
		}
	}
	for _, s := range then {
		c.rows[s].place = 0
	}
	return then, slots
}
