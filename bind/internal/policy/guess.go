package policy

import (
	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/halt"
)

const (
	// maxRounds ends a search that rounding errors keep going. Exact rounds
	// take over from wherever it stops.
	maxRounds = 200

	// maxSweeps is how many more times a round may improve every state. Each sweep
	// carries a gain further, for a fifth of what an evaluation costs. On the
	// games in bench/, anything from 3 to 8 is about as fast.
	maxSweeps = 7

	// The values of a guess are less accurate than exact ones rounded, so a row
	// must beat the pick by this many times the bounds of their estimates.
	caution = 5
)

// guess improves the picks of c by policy iteration in floats, for which it uses
// y.rounded. If one player's picks stop, the new ones do too. Nothing else about
// them is promised.
func (y *solver) guess(c sparse.Component) {
	p := y.follow(c, !y.needNotEnd())
	for range maxRounds {
		for part := range p.parts.Backward(y.ctx) {
			if i := part.Members[0]; len(part.Members) == 1 {
				s := p.Members[i]
				y.rounded[s] = float64(y.side(s)) * y.estimate(s, p.rows[i]).worth
			} else {
				y.eliminate(p.statesOf(part))
			}
		}
		sweeps := 0
		for switched := y.sweep(c); switched && sweeps < maxSweeps; switched = y.sweep(c) {
			sweeps++
		}
		if sweeps == 0 {
			return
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
func (y *solver) sweep(c sparse.Component) (switched bool) {
	for _, s := range c.Members {
		halt.Check(y.ctx)
		was := y.pick[s]
		best := y.estimate(s, was)
		if resting := (estimate{row: rest}); y.mayRest[s] && resting.beats(best, caution) {
			best = resting
		}
		for row, end := y.rows(s); row < end; row++ {
			if !y.open[row] || row == was {
				continue
			}
			if e := y.estimate(s, row); e.beats(best, caution) {
				best = e
			}
		}
		y.pick[s], y.rounded[s], switched = best.row, float64(y.side(s))*best.worth, switched || best.row != was
	}
	return switched
}

// eliminate is [solver.evaluateTogether] in floats, by Gaussian elimination.
// As Grassmann, Taksar and Heyman did, it takes each pivot as the sum of the chances
// of leaving. Nothing is then subtracted, so a rare way out is not lost to rounding.
func (y *solver) eliminate(states []int32, local func(int32) (int32, bool)) {
	n := len(states)
	inner := y.inner.Emptied()
	for _, s := range states {
		halt.Check(y.ctx)
		for _, t := range y.Edges.At(y.pick[s]) {
			if k, inside := local(t); inside && t != s {
				inner.Add(k)
			}
		}
		inner.EndRow()
	}
	fill := y.elimination.Fill(y.ctx, inner)

	// In the order of elimination, x[i] = gain[i] + Σ upper·x[j] over j > i, and out[i] = 1 - Σ upper.
	gain, out, work := make([]float64, n), make([]float64, n), make([]float64, n)
	upper := make([]float64, len(fill.Upper.Items))
	for place, node := range fill.Order {
		halt.Check(y.ctx)
		row := y.pick[states[node]]
		ownGain, ownOut, ownChances := y.floats.gain[row], y.floats.leak[row], y.floats.chance[y.Edges.Start(row):]
		for k, t := range y.Edges.At(row) {
			if next, inside := local(t); inside {
				work[fill.Place[next]] = ownChances[k]
			} else {
				ownGain, ownOut = ownGain+ownChances[k]*y.rounded[t], ownOut+ownChances[k]
			}
		}
		for _, earlier := range fill.Lower.At(int32(place)) {
			share, chances := work[earlier], upper[fill.Upper.Start(earlier):]
			ownGain, ownOut, work[earlier] = ownGain+share*gain[earlier], ownOut+share*out[earlier], 0
			for k, j := range fill.Upper.At(earlier) {
				work[j] += share * chances[k]
			}
		}
		later, leaving := fill.Upper.At(int32(place)), ownOut
		for _, j := range later {
			leaving += work[j]
		}
		chances := upper[fill.Upper.Start(int32(place)):]
		for k, j := range later {
			chances[k], work[j] = work[j]/leaving, 0
		}
		gain[place], out[place], work[place] = ownGain/leaving, ownOut/leaving, 0
	}
	for place := int32(n) - 1; place >= 0; place-- {
		halt.Check(y.ctx)
		chances := upper[fill.Upper.Start(place):]
		for k, j := range fill.Upper.At(place) {
			gain[place] += chances[k] * gain[j]
		}
		y.rounded[states[fill.Order[place]]] = gain[place]
	}
}
