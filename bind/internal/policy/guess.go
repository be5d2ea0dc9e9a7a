package policy

import (
	"context"
	"math"

	"github.com/odds/odds/bind/internal/halt"
	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/bind/internal/sparse"
)

const (
	// maxRounds ends a search that rounding errors keep going. Exact rounds
	// take over from wherever it stops.
	maxRounds = 200

	// maxSweeps is how many times a round may improve every state. Each sweep
	// carries a gain further, for a fifth of what an evaluation costs. On the
	// games in bench/, anything from 3 to 8 is about as fast.
	maxSweeps = 5

	// A row must beat the pick by noise times the size of their terms, which is
	// more than rounding is likely to explain.
	noise = 1e-13

	// statesPerCheck keeps a look at the context, which costs as much as a row, out of the inner loop.
	statesPerCheck = 64
)

// guess improves the picks of c by policy iteration in floats. If one player's picks
// stop, the new ones do too. Nothing else about them is promised.
func (y *solver) guess(c sparse.Component) {
	y.approximate(c)
	f, p := &y.floats, y.follow(c, !y.needNotEnd())
	for range maxRounds {
		y.evaluateFloats(p)
		sweeps := 0
		for ; sweeps < maxSweeps; sweeps++ {
			switched := f.sweep(y.ctx)
			if !switched {
				break
			}
		}
		if sweeps == 0 {
			return
		}
		for i, s := range c.Members {
			y.pick[s] = f.states[i].pick
		}
		before := p.rows
		p = y.follow(c, !y.needNotEnd())
		if y.gainer(p) != markov.None {
			for i, s := range c.Members {
				y.pick[s] = before[i] // only exact rounds may find that a game has no bound
			}
			return
		}
	}
}

// sweep is a Gauss-Seidel pass: each state in turn picks its best row by the latest
// values, and takes its worth. It reports whether any pick changed.
func (f *floatGame) sweep(ctx context.Context) (switched bool) {
	for i := range f.states {
		if i%statesPerCheck == 0 {
			halt.Check(ctx)
		}
		s := &f.states[i]
		side, own, best, bestRow := float64(s.side), 0.0, math.Inf(-1), int32(rest)
		if s.mayRest {
			best = 0
		}
		for row := s.first; row < s.end; row++ {
			worth := side * f.worth(row)
			if row == s.pick+s.shift && s.pick != rest {
				own = worth
			}
			if worth > best {
				best, bestRow = worth, row-s.shift
			}
		}
		f.values[i] = side * own
		if best > own+noise*math.Abs(own) && best > own+noise*(f.size(s, s.pick)+f.size(s, bestRow)) {
			f.values[i], s.pick, switched = side*best, bestRow, true
		}
	}
	return switched
}

func (f *floatGame) worth(row int32) float64 {
	worth := f.rows[row].gain
	for _, l := range f.linksOf(row) {
		worth += l.chance * f.values[l.to]
	}
	return worth
}

// size adds up the sizes of the terms in the worth of a pick.
func (f *floatGame) size(s *floatState, pick int32) float64 {
	if pick == rest {
		return 0
	}
	size := math.Abs(f.rows[pick+s.shift].gain)
	for _, l := range f.linksOf(pick + s.shift) {
		size += l.chance * math.Abs(f.values[l.to])
	}
	return size
}
