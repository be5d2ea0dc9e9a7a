package survey

import (
	"math"

	"github.com/odds/odds/continuous/internal/numeric"
)

const (
	// A bend ends where the curvature is down to sharp times its greatest. With a lower
	// share, neighbouring bends would merge into one wide one.
	sharp = 0.75
	// A search for a bend cuts its stretch into bendCells, and the bend is smooth
	// once it covers smoothCells of them. A kink, a jump or a pole never does.
	bendCells, smoothCells = 64, 6
	// maxZooms, each of about 8 times, reach the last digits of a float64.
	maxZooms = 16
	// A second difference below leastTurn may be rounding.
	leastTurn = 1e-6
	// A bend counts if it has changed the log density by leastEffect at the edge.
	leastEffect = 0.05
	// Bends are sought from a quarter of a unit from the edge to 2,048 units.
	nearestBend, farthestBend = 0.25, 512
)

// A bend is a stretch on which a function curves down at least sharp times as
// much as it does at its sharpest there.
type bend struct {
	from, to float64
	turn     float64 // how much the slope falls across it
}

// widthsFrom returns how far x is from b, in widths of b.
func (b bend) widthsFrom(x float64) float64 {
	return min(math.Abs(x-b.from), math.Abs(x-b.to)) / math.Abs(b.to-b.from)
}

// lasts reports whether f still curves down over several widths of b, as far as
// edge and limit allow. It does not where one mode of a mixture gives way to the next.
func (b bend) lasts(f func(float64) float64, edge, limit float64) bool {
	const widths = 3
	x := b.from/2 + b.to/2
	reach := min(widths*math.Abs(b.to-b.from), math.Abs(x-edge), math.Abs(x-limit))
	return 2*Try(f, x) > Try(f, x-reach)+Try(f, x+reach)
}

// widthsFromABend returns how far edge is, at most, from a bend of a log density on
// the way to limit. An exponential bends it as a function of x, in which the bulk
// lies a distance away, and a power as a function of log|x|.
func widthsFromABend(log func(float64) float64, edge, limit, distance float64) (widths float64) {
	for _, b := range bends(log, edge, limit, distance) {
		widths = max(widths, b.widthsFrom(edge))
	}
	place := func(u float64) float64 { return math.Copysign(math.Exp(u), edge) }
	logEdge, logLimit := math.Log(math.Abs(edge)), math.Log(max(limit*math.Copysign(1, edge), numeric.LeastNormal))
	for _, b := range bends(func(u float64) float64 { return log(place(u)) }, logEdge, logLimit, 1) {
		inX := bend{from: place(b.from), to: place(b.to)}
		widths = max(widths, b.widthsFrom(logEdge), inX.widthsFrom(edge))
	}
	return widths
}

// bends returns the sharpest bend of f at each scale of distance from edge, toward limit.
func bends(f func(float64) float64, edge, limit, unit float64) (found []bend) {
	reach, side := math.Abs(limit-edge), math.Copysign(1, limit-edge)
	for d := nearestBend; d <= farthestBend && d*unit < reach; d *= 2 {
		// The stretches overlap, so that each bend is well inside one.
		b, ok := sharpestBend(f, edge+side*d*unit, edge+side*min(4*d*unit, reach))
		if ok && b.turn*math.Abs(b.to-edge) > leastEffect && b.lasts(f, edge, limit) {
			found = append(found, b)
		}
	}
	return found
}

// sharpestBend zooms in on the greatest local maximum of f's downward curvature
// between from and to, and reports whether it is smooth and lies wholly inside. For a
// kink or a jump, it returns a tiny stretch around that.
func sharpestBend(f func(float64) float64, from, to float64) (b bend, ok bool) {
	for range maxZooms {
		start, step := from, (to-from)/bendCells
		at := func(i int) float64 { return start + float64(i)*step }
		var values, turns [bendCells + 1]float64
		for i := range values {
			values[i] = Try(f, at(i))
		}
		for i := 1; i < bendCells; i++ {
			turns[i] = 2*values[i] - values[i-1] - values[i+1]
		}
		top := 0
		for i := 2; i < bendCells-1; i++ {
			if turns[i] > turns[top] && turns[i] >= max(turns[i-1], turns[i+1]) {
				top = i
			}
		}
		if !(turns[top] > leastTurn+rounding(values[top])) {
			break
		}
		first, last := top, top
		for turns[first] >= sharp*turns[top] {
			first--
		}
		for turns[last] >= sharp*turns[top] {
			last++
		}
		fall := values[first+1] - values[first] - (values[last] - values[last-1])
		b = bend{at(first), at(last), fall / math.Abs(step)}
		if last-first > smoothCells {
			return bend{at(first + 1), at(last - 1), b.turn}, first > 0 && last < bendCells
		}
		from, to = at(max(first-2, 0)), at(min(last+2, bendCells))
	}
	return b, false
}
