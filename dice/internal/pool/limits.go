package pool

import (
	"math"
	"slices"

	"github.com/odds/odds/internal/halt"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/weights"
)

// check halts with ErrTooLarge if the group has too many remainders or moves, whatever the rule.
func (d *dealer) check() {
	const remainderBytes = 256
	const few = 1 << 6 // splits, which spare a small pool a look at the budget
	lots, next := slices.Clone(d.lots), []lot(nil)
	for face := range d.faces {
		remainders, moves := d.splits(lots, face)
		// A remainder has a tally, a count and a byte of key for each lot, and another like it at the next face.
		bytes := 2 * remainders * float64(remainderBytes+(wordBytes+1)*len(lots))
		if most := max(remainders, moves); most > few && (most > float64(budget.Splits.Count()) ||
			remainders*moves > float64(budget.Moves.Bytes()) || bytes > float64(budget.ResultBytes())) {
			budget.Refuse("the dice or cards can be split in up to %.3g ways before a face, and each of those in %.3g at it; "+
				"leave out any hands that the rule does not read, and give one face to all that it treats alike", remainders, moves)
		}
		halt.On(weights.CheckSize(remainders, d.bits))
		lots, next = lotsAfter(next, lots, d.tails, face), lots
	}
}

// splits bounds the ways to split the group: the remainders before a face, and the moves from one of them.
func (d *dealer) splits(lots []lot, face int) (remainders, moves float64) {
	mostPlaced, mostShown := math.MaxInt, math.MaxInt
	if d.reach != everything {
		mostPlaced, mostShown = d.reach-1, d.reach-1
	}
	before, at := choices{ways: 1}, choices{ways: 1}
	for _, l := range lots {
		before.add(l.most - l.least)
		switch t := &d.tails[l.tail]; {
		case t.face != face:
		case t.isDeck():
			at.add(min(l.most, t.copies, t.later))
			if d.cards > 0 { // the hands are told apart by what they have, or by what they lack
				mostPlaced, mostShown = min(d.cards-t.copies-t.later, t.copies+t.later), min(t.copies, t.later)
			}
		case t.rest != 0:
			at.add(l.most)
		}
	}
	return before.count(mostPlaced), at.count(mostShown)
}

// choices are several counts, each from 0 to a bound of its own.
type choices struct {
	open int     // how many have a bound above 0
	ways float64 // to choose them all
}

func (c *choices) add(bound int) {
	if bound > 0 {
		c.open, c.ways = c.open+1, c.ways*(float64(bound)+1)
	}
}

// count bounds the ways to choose counts that add up to no more than total.
func (c choices) count(total int) float64 {
	return min(c.ways, weights.Multisets(float64(total), float64(c.open+1)))
}
