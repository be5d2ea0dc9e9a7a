package policy

import (
	"slices"

	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
)

// Two players take strategy iteration, as Hoffman and Karp gave it: the opponent
// switches only once the player's picks are a best reply. Each of the opponent's
// plans is then better than the last, so none comes twice.
//
// Neither side can idle without the other, so only a state that can stay put may rest.
// Instead the picks may close a cycle. That has no gains, and is worth 0. A side whose
// values are below that may profit by closing one, though each of its rows only ties
// with its pick. That is to stall, and [solver.stall] finds those switches.

// A side is the sign of what it wants.
const player, opponent = +1, -1

// side returns who chooses in s.
func (g *Game) side(s int32) int {
	if g.Opposed != nil && g.Opposed[s] {
		return opponent
	}
	return player
}

// beginOpposed is [solver.begin] for two players. It fails if they could collect
// a gain for ever.
func (y *solver) beginOpposed() (Verdict, int32) {
	r := y.reach
	for i, s := range r.owner {
		halt.Check(y.ctx)
		switch row := int32(i); {
		case !y.staysPut(s, row):
			y.pick[s] = row
		case y.Gains.At(row) != nil:
			return PaysForEver, s
		default:
			y.open[row], y.mayRest[s] = false, true
		}
	}
	r.attract(r.statesWhere(y.isEnd), y.open, y.pick)

	// The rows that could be taken for ever are those of the maximal end components: sets
	// of states that can all reach each other by rows that never leave the set.
	// endless narrows down to them, for as long as it has a row with a gain.
	endless := slices.Clone(y.open)
	for slices.Contains(r.confine(endless), true) {
		paying := slices.Index(r.rowsWhere(func(_, row int32) bool { return endless[row] && y.Gains.At(row) != nil }), true)
		if paying < 0 {
			y.stalemate = &stalemate{make([]int32, y.states()), make([]bool, len(endless))}
			break
		}
		exits := r.exits(endless)
		if len(exits) == 0 {
			return PaysForEver, r.owner[paying]
		}
		r.seal(endless, make([]bool, y.states()), exits)
	}
	return Solved, markov.None
}

// improveOpposed ends a round in which no state of the player could improve. It
// reports whether any pick changed. If none did, the tight rows are those that
// hold the value against every reply.
func (y *solver) improveOpposed(c sparse.Component) (switched bool) {
	for _, s := range c.Members {
		for row, end := y.rows(s); row < end && y.Opposed[s]; row++ {
			y.tight[row] = row == y.pick[s] // for now, the player only has to reply to these
		}
	}
	return y.stall(c, player) || y.improveSide(c, opponent) || y.stall(c, opponent) || y.stall(c, player)
}

// A stalemate is a set of states in which one side might keep play going for ever.
// It is empty between the calls of [solver.stall].
type stalemate struct {
	ways  []int32 // for each state of the set, how many of its rows hold; 0 for the others
	holds []bool  // a row holds if it is tight, and not yet known to have a gain or to leave the set
}

// stall finds the states of c that are worse than 0 for side, and in which it can keep
// play going by tight rows, whichever tight rows the other side takes. If there are
// any, side switches to those rows.
//
// It starts from all such states, and drops those that the other side can get out of.
// That side keeps as tight only the rows that do get out, the first where it can.
func (y *solver) stall(c sparse.Component, side int) (switched bool) {
	if y.stalemate == nil {
		return false
	}
	ways, holds := y.stalemate.ways, y.stalemate.holds
	var candidates, later []int32 // rows that hold at first; states that can get out, but not by their first row
	for _, s := range c.Members {
		halt.Check(y.ctx)
		for row, end := y.rows(s); row < end && y.values[s].Sign() == -side; row++ {
			if y.tight[row] {
				holds[row], candidates = true, append(candidates, row)
				ways[s]++
			}
		}
	}
	getOut := func(s int32) {
		for row, end := y.rows(s); row < end; row++ {
			y.tight[row], holds[row] = y.tight[row] && !holds[row], false
		}
		ways[s] = 0
	}
	leaves := func(s, row int32) (dropped bool) {
		if !holds[row] {
			return false
		}
		holds[row] = false
		switch {
		case y.side(s) == side:
			ways[s]--
		case row == y.reach.first(s, y.tight):
			getOut(s)
		default:
			later = append(later, s)
		}
		return ways[s] == 0
	}

	isOut := func(t int32) bool { return ways[t] == 0 }
	for _, row := range candidates {
		halt.Check(y.ctx)
		if y.Gains.At(row) == nil && !slices.ContainsFunc(y.Edges.At(row), isOut) {
			continue
		}
		s := y.reach.owner[row]
		if dropped := leaves(s, row); dropped {
			y.reach.spread([]int32{s}, leaves)
		}
	}
	for i := 0; i < len(later); i++ {
		if s := later[i]; !isOut(s) {
			getOut(s)
			y.reach.spread([]int32{s}, leaves)
		}
	}

	for _, row := range candidates {
		s := y.reach.owner[row]
		if holds[row] && y.side(s) == side {
			y.pick[s], switched = row, true
		}
		holds[row], ways[s] = false, 0
	}
	return switched
}
