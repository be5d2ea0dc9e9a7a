package policy

import (
	"slices"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// solveComponent finds the best picks and the values of c, given those of the states
// that it leads to. It returns a state on a cycle that gains without bound, or None.
func (y *solver) solveComponent(c sparse.Component) (gainer int32) {
	if len(c.Members) == 1 {
		s := c.Members[0]
		y.pick[s] = rest
		y.improve(s, nil)
		y.evaluateAlone(s, y.pick[s])
		return markov.None
	}
	// States are numbered breadth first. So from the last down, a pass reads memory in
	// order, and carries what the ends are worth back towards the start.
	c.SortDown()
	if slices.ContainsFunc(c.Members, func(s int32) bool { first, end := y.rows(s); return end-first > 1 }) {
		y.guess(c)
	}
	for {
		p := y.follow(c, y.Discount == nil)
		if s := y.gainer(p); s != markov.None {
			return s
		}
		y.evaluate(p)
		switched := y.improveSide(c, player) || y.Opposed != nil && y.improveOpposed(c)
		if !switched {
			return markov.None
		}
	}
}

// improveSide improves the states of c in which one side chooses, and reports
// whether any pick changed.
func (y *solver) improveSide(c sparse.Component, side int) (switched bool) {
	for _, s := range c.Members {
		halt.Check(y.ctx)
		if was := y.pick[s]; y.side(s) == side {
			y.improve(s, y.values[s])
			switched = switched || y.pick[s] != was
		}
	}
	return switched
}

// improve picks the best choice of s, and marks the rows that are as good. The
// present pick is worth best, and wins a tie. A nil best means that there is none.
func (y *solver) improve(s int32, best *fraction.Value) {
	first, end := y.rows(s)
	clear(y.tight[first:end])
	contenders := y.contenders(s)
	if len(contenders) == 1 && !y.mayRest[s] {
		row := contenders[0].row
		y.pick[s], y.tight[row] = row, true
		return
	}
	was, bestOver, free := y.pick[s], weights.One, 0 // best is never y.sums[free]
	for _, c := range contenders {
		if c.row == was {
			continue
		}
		worth, over := y.worth(&y.sums[free], s, c.row)
		order := 1
		if best != nil {
			order = y.side(s) * y.calc.Compare(worth, over, best, bestOver)
		}
		y.tight[c.row] = order >= 0
		if order > 0 {
			clear(y.tight[first:c.row])
			y.pick[s], best, bestOver, free, first = c.row, worth, over, 1-free, c.row
		}
	}
	switch {
	case y.mayRest[s] && y.side(s)*best.Sign() < 0:
		y.pick[s] = rest
		clear(y.tight[first:end])
	case y.pick[s] != rest:
		y.tight[y.pick[s]] = true
	}
}
