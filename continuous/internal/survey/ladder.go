package survey

import (
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/vector"
)

const (
	// An octave is a doubling of the distance from a ladder's anchor. Where the ladder is
	// dense, an octave has this many points, 1.1% of that distance apart. Elsewhere it has one.
	rungs = 64
	// With evenRungs evenly spaced points, an octave has no gap wider than that either.
	evenRungs = 92
	// evenCells cut a finite range finely enough to put a point in each of 2,000 bins.
	evenCells = 2048
	// A ladder is dense within denseOctaves of each scale that the problem
	// suggests. Past manyBreaks, the ladders share a fixed number of octaves.
	denseOctaves, fewestOctaves = 40, 2
	manyBreaks                  = 16
	// Subnormal numbers are left out: they are slow, and math.Log misreads them.
	firstOctave, lastOctave = -1022, 1023
)

// ratios holds 2^(k/rungs).
var ratios = func() (r [rungs]float64) {
	for k := range r {
		r[k] = math.Exp2(float64(k) / rungs)
	}
	return r
}()

// A ladder leads from anchor toward limit, and stops short of it. No two of its
// points are more than gap apart.
type ladder struct{ anchor, limit, gap float64 }

// walk appends the ladder's points, in ascending order, from the octave first
// on. An octave is a range of distances [2^e, 2^(e+1)).
func (l ladder) walk(xs []float64, first int, dense func(octave int) bool) []float64 {
	start, last := len(xs), l.anchor
	reach, side := math.Abs(l.limit-l.anchor), math.Copysign(1, l.limit-l.anchor)
	add := func(distance float64) {
		if x := l.anchor + side*distance; x != last && side*x < side*l.limit {
			xs, last = append(xs, x), x
		}
	}
	first = max(first, firstOctave, octaveOf(ulp(l.anchor))-1)
	for e, unit := first, math.Ldexp(1, first); e <= lastOctave && unit < reach; e, unit = e+1, 2*unit {
		even := 1.0
		if unit > l.gap {
			even = math.Ceil(unit / l.gap)
		}
		switch {
		case !dense(e):
		case even > evenRungs/2: // the last of the ratios would be more than gap apart
			even = max(even, evenRungs)
		default:
			for _, ratio := range ratios {
				add(unit * ratio)
			}
			continue
		}
		for k := 0.0; k < even; k++ {
			add(unit * (1 + k/even))
		}
	}
	if side < 0 {
		slices.Reverse(xs[start:])
	}
	return xs
}

// octaveOf returns the octave of |x|, or one far out of range for 0, a subnormal
// number and infinity. Unlike math.Ilogb, it is inlined.
func octaveOf(x float64) int {
	e := int(math.Float64bits(x)>>52&0x7ff) - lastOctave
	if e < firstOctave || e > lastOctave {
		return 4 * e
	}
	return e
}

// evenGap returns the width of evenCells that span the finite places given.
func evenGap(places []float64) float64 {
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, x := range places {
		if numeric.Finite(x) {
			lo, hi = min(lo, x), max(hi, x)
		}
	}
	if gap := hi/evenCells - lo/evenCells; gap > 0 {
		return gap
	}
	return math.Inf(1)
}

// explore fills the range with points. A sparse walk comes first, to learn the
// scale of the mass, so that the second can be dense there too. Costlier
// searches follow for as long as no mass has been seen.
func (s *Survey) explore(gap float64) {
	const sparse = -1
	s.probeAll(s.ladders(sparse, 0, math.Inf(1)))
	depth := max(fewestOctaves, min(denseOctaves, denseOctaves*manyBreaks/len(s.Breaks)))
	_, bulk := heaviest(s.Points)
	s.probeAll(s.ladders(depth, bulk, gap))
	if !slices.ContainsFunc(s.Points, Point.Positive) && len(s.Breaks) <= manyBreaks {
		s.probeAll(s.ladders(lastOctave, 0, gap))
	}
	if !slices.ContainsFunc(s.Points, Point.Positive) {
		s.probeDecimals()
	}
}

// ladders returns the points of a ladder from each break to halfway to the
// next. It is dense within depth octaves of 1, of the octave bulk, of the break's own
// size and of the distance to the next.
func (s *Survey) ladders(depth, bulk int, gap float64) []float64 {
	xs := make([]float64, 0, min(len(s.Breaks), manyBreaks)*(lastOctave+(rungs+rungs/4)*min(depth+1, denseOctaves)))
	walk := func(l ladder) {
		own, length := octaveOf(l.anchor), octaveOf(l.limit-l.anchor)+1
		xs = l.walk(xs, firstOctave, func(e int) bool {
			near := func(scale int) bool { return scale-depth <= e && e <= scale+depth }
			return near(0) || near(bulk) || near(own) || near(length)
		})
	}
	for i, b := range s.Breaks[1:] {
		a := s.Breaks[i]
		switch middle := Middle(a, b); {
		case math.IsInf(b, 1):
			walk(ladder{a, b, math.Inf(1)})
		case math.IsInf(a, -1):
			walk(ladder{b, a, math.Inf(1)})
		case a < middle && middle < b:
			// The stretch from 0 to the nearest hint may be far longer than the span of gap.
			gap := max(gap, (b-a)/evenCells)
			walk(ladder{a, middle, gap})
			xs = append(xs, middle)
			walk(ladder{b, middle, gap})
		}
	}
	return xs
}

// probeAll makes the ascending xs the survey's points, and calls the density at
// those that are new.
func (s *Survey) probeAll(xs []float64) {
	known := s.Points
	s.Points = make([]Point, len(xs))
	for i, x := range xs {
		for len(known) > 1 && known[0].X < x {
			known = known[1:]
		}
		if len(known) > 0 && known[0].X == x {
			s.Points[i] = known[0]
		} else {
			s.Points[i] = s.probe(x)
		}
	}
}

// probeDecimals looks just above each number of four digits from 1e-4 to 1e10,
// and its negative: a narrow density is most often centred on one, or starts there.
func (s *Survey) probeDecimals() {
	const firstDecade, lastDecade, justAbove = -7, 6, 0x1p-48
	var seen []Point
	for decade := firstDecade; decade <= lastDecade; decade++ {
		for digits := 1000.0; digits < 10000; digits++ {
			size := digits * math.Pow10(decade)
			for _, x := range [...]float64{size * (justAbove - 1), size * (justAbove + 1)} {
				if s.inRange(x) && !s.IsBreak(x) {
					seen = append(seen, s.probe(x))
				}
			}
		}
	}
	s.insert(seen)
}

// around returns the points of dense ladders on both sides of x, at distances
// from near to far, that stay between the breaks beside x.
func (s *Survey) around(x, near, far float64) []Point {
	i, _ := slices.BinarySearch(s.Breaks, x)
	var xs []float64
	for _, limit := range []float64{max(x-far, s.Breaks[i-1]), min(x+far, s.Breaks[i])} {
		xs = ladder{x, limit, math.Inf(1)}.walk(xs, octaveOf(near), func(int) bool { return true })
	}
	return vector.Map(xs, s.probe)
}
