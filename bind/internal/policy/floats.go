package policy

import (
	"context"
	"math"
	"slices"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/halt"
	"github.com/odds/odds/bind/internal/sparse"
)

// A floatGame is one component in floats. It numbers the states by their index
// among the members, and counts the values of other states as gains.
type floatGame struct {
	states []floatState
	values []float64
	rows   []floatRow
	links  []link
}

type floatState struct {
	first, end int32 // its rows
	pick       int32 // a row of the exact game, or rest
	shift      int32 // what to add to a row of the exact game, to get its index in floatGame.rows
	mayRest    bool
	side       int8
}

// A floatRow is taken until the state changes, and is worth gain + Σ chance·value over its links.
type floatRow struct {
	first, end int32   // its links
	gain       float64 // infinitely bad for its side if the row is not open
	out        float64 // the chance that it takes no link
}

type link struct {
	to     int32
	chance float64
}

func (f *floatGame) linksOf(row int32) []link { return f.links[f.rows[row].first:f.rows[row].end] }

// picked returns the row that member i has picked.
func (f *floatGame) picked(i int32) int32 { return f.states[i].pick + f.states[i].shift }

// approximate makes y.floats the game in c, reusing its memory.
func (y *solver) approximate(c sparse.Component) {
	rows, links := 0, 0
	for _, s := range c.Members {
		first, end := y.rows(s)
		rows, links = rows+int(end-first), links+int(y.Edges.Start(end)-y.Edges.Start(first))
	}
	f, n := &y.floats, len(c.Members)
	*f = floatGame{emptied(f.states, n), emptied(f.values, n)[:n], emptied(f.rows, rows), emptied(f.links, links)}
	for _, s := range c.Members {
		row, end := y.rows(s)
		first := int32(len(f.rows))
		f.states = append(f.states, floatState{first, first + end - row, y.pick[s], first - row, y.mayRest[s], int8(y.side(s))})
		for ; row < end; row++ {
			halt.Check(y.ctx)
			f.rows = append(f.rows, y.approximateRow(c, s, row))
		}
	}
}

// emptied returns an empty slice with room for n. Unlike slices.Grow, it does not
// write to new memory, which for millions of rows would keep a context waiting.
func emptied[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, 0, n)
	}
	return s[:0]
}

func (y *solver) approximateRow(c sparse.Component, s, row int32) floatRow {
	if !y.open[row] {
		return floatRow{gain: math.Inf(-y.side(s))}
	}
	f := &y.floats
	targets, ws, total := y.Step(row)
	over, scale := y.Leaving(row, s), 1.0 // a weight w has the chance w/over × scale
	r := floatRow{first: int32(len(f.links))}
	switch {
	case y.Discounted:
		leak := slices.Clone(total)
		leak.Sub(ws.Sum())
		r.out = fraction.Ratio(leak, over)
	case y.Average:
		over, scale = total, 1/(fraction.Ratio(over, total)+averageLeak)
		r.out = averageLeak * scale
	}
	r.gain = y.Gains.At(row).Over(over) * scale
	for k, t := range targets {
		chance := fraction.Ratio(ws.At(k), over) * scale
		switch j, inside := c.Local(t); {
		case !inside:
			r.gain, r.out = r.gain+chance*y.rounded[t], r.out+chance
		case t != s:
			f.links = append(f.links, link{j, chance})
		}
	}
	r.end = int32(len(f.links))
	return r
}

// evaluateFloats is [solver.evaluate] in floats.
func (y *solver) evaluateFloats(p *chain) {
	f := &y.floats
	for part := range p.parts.Backward(y.ctx) {
		switch i := part.Members[0]; {
		case len(part.Members) > 1:
			f.eliminate(y.ctx, part)
		case p.rows[i] == rest:
			f.values[i] = 0
		default:
			f.values[i] = f.worth(f.picked(i))
		}
	}
}

// eliminate finds the values of a part with a cycle, by Gaussian elimination.
// As Grassmann, Taksar and Heyman did, it takes each pivot as the sum of the chances
// of leaving. Nothing is then subtracted, so a rare way out is not lost to rounding.
func (f *floatGame) eliminate(ctx context.Context, part sparse.Component) {
	n := int32(len(part.Members))
	most := 0
	for _, i := range part.Members {
		most += len(f.linksOf(f.picked(i)))
	}
	inner := sparse.MakeRows(int(n), most)
	for _, i := range part.Members {
		halt.Check(ctx)
		for _, l := range f.linksOf(f.picked(i)) {
			if k, inside := part.Local(l.to); inside {
				inner.Add(k)
			}
		}
		inner.EndRow()
	}
	fill := inner.Eliminate(ctx)

	// In the order of elimination, x[i] = gain[i] + Σ upper·x[j] over j > i, and out[i] = 1 - Σ upper.
	gain, out, work := make([]float64, n), make([]float64, n), make([]float64, n)
	upper := make([]float64, len(fill.Upper.Items))
	for place, node := range fill.Order {
		halt.Check(ctx)
		row := f.picked(part.Members[node])
		ownGain, ownOut := f.rows[row].gain, f.rows[row].out
		for _, l := range f.linksOf(row) {
			if next, inside := part.Local(l.to); inside {
				work[fill.Place[next]] = l.chance
			} else {
				ownGain, ownOut = ownGain+l.chance*f.values[l.to], ownOut+l.chance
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
	for place := n - 1; place >= 0; place-- {
		halt.Check(ctx)
		chances := upper[fill.Upper.Start(place):]
		for k, j := range fill.Upper.At(place) {
			gain[place] += chances[k] * gain[j]
		}
		f.values[part.Members[fill.Order[place]]] = gain[place]
	}
}
