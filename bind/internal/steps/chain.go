package steps

import (
	"math/big"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/weights"
)

// A chain is what a step function has said so far: a row of transitions for each
// state that it was asked about.
type chain struct {
	states  states
	room    int64 // in bytes, for the states and their rows
	rows    []row // by state
	asked   int   // rows that are filled in
	targets []int32
	ways    []big.Word // beside targets; unused where the total of a row passes a word

	longLimbs int // of those rows
}

// A row is the transitions from one state.
type row struct {
	from, to int32         // in targets and ways
	place    int32         // of the state in the list that follow is building, from 1
	over     big.Word      // what the ways are out of; 0 if that passes a word, or the row is not filled in
	long     *weights.Term // in place of ways and over
}

func (r *row) isFilled() bool { return r.over != 0 || r.long != nil }

func (c *chain) bytes() int64 {
	const rowBytes, limbBytes = 32, weights.WordBits / 8
	return c.states.bytes() + rowBytes*int64(len(c.rows)) + (4+limbBytes)*int64(len(c.targets)) + limbBytes*int64(c.longLimbs)
}

// clear forgets every row.
func (c *chain) clear() {
	c.rows = append(c.rows[:0], make([]row, c.states.len())...)
	c.asked, c.targets, c.ways, c.longLimbs = 0, c.targets[:0], c.ways[:0], 0
}

// ask fills in the row of state s, and reports whether the chain is still within its room.
func (c *chain) ask(s int32) (fits bool) {
	targets, body := c.states.step(s)
	chances := body.Term(weights.One)
	r := row{from: int32(len(c.targets)), to: int32(len(c.targets) + len(targets))}
	c.targets = append(c.targets, targets...)
	c.ways = append(c.ways, make([]big.Word, len(targets))...)
	switch {
	case len(targets) == 0:
		r.over = 1
	case len(chances.Over) > 1:
		const termLimbs = 10
		r.long = new(chances)
		c.longLimbs += termLimbs + (1+len(targets))*len(chances.Over)
	default:
		r.over = chances.Over[0]
		for i, w := range chances.Weights.Words() {
			c.ways[int(r.from)+i] = w * chances.Share[0]
		}
	}
	c.rows = append(c.rows, make([]row, c.states.len()-len(c.rows))...)
	c.rows[s] = r
	c.asked++
	return c.bytes() <= c.room && len(c.targets) <= budget.MostNumbered
}

func (c *chain) targetsOf(s int32) []int32 { return c.targets[c.rows[s].from:c.rows[s].to] }

// term returns the row of state s, which is filled in, as a term of mass share.
func (c *chain) term(s int32, share weights.Nat) weights.Term {
	r := &c.rows[s]
	if r.long != nil {
		return weights.Term{Share: share.Times(r.long.Share), Over: r.long.Over, Weights: r.long.Weights}
	}
	return weights.Term{Share: share, Over: weights.Nat{r.over}, Weights: weights.VecOf(c.ways[r.from:r.to], 1)}
}

// follow lists the successors of the states in current, in order of first appearance,
// reusing buf. For each transition, it appends to slots its target's place in that list.
func (c *chain) follow(current, buf, slots []int32) (successors, _ []int32) {
	successors = buf[:0]
	for _, s := range current {
		for _, target := range c.targetsOf(s) {
			place := &c.rows[target].place
			if *place == 0 {
				successors = append(successors, target)
				*place = int32(len(successors))
			}
			slots = append(slots, *place-1)
		}
	}
	for _, s := range successors {
		c.rows[s].place = 0
	}
	return successors, slots
}
