// Package survey finds where the mass of a density lies, knowing nothing but its
// logarithm at the points that it asks for.
//
// Densities have their features at every scale, so the survey walks ladders: points
// whose distance from a break grows geometrically (ladder.go). The breaks are the ends
// of the range, 0, the caller's hints, and any poles that are found. It then climbs
// every local maximum, however low, since the far tail of a narrow mode may be all that
// shows (maxima.go), and finds each edge, where the density stops (bisect.go). Last, it
// decides whether what it saw is a density at all (judge.go).
//
// A histogram of the points, the [Sketch], gives the scale for those decisions. The bulk
// is the place of its median. The density is dead at a point if it is too low there to
// hold 1e-10 of the mass. A formula may break down, to NaN, +Inf, a panic or rounding
// noise. Where that can hide no mass, as where the density is dead, it is forgiven: taken
// as zero (undefined.go, noise.go). Elsewhere NaN and +Inf are errors, and a panic
// passes through.
package survey

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/vector"
)

// A Point is a place and the logarithm of a density there.
type Point struct{ X, Log float64 }

// A Survey is what was learned of a density.
type Survey struct {
	// Density is the log density as given, but zero where a tail turns to noise.
	Density func(float64) float64
	// Breaks ascend from one end of the range to the other, through 0, the
	// hints and the poles. The density need not be defined at them.
	Breaks []float64
	// Points ascend and avoid the Breaks. Each Log is finite or -Inf.
	Points []Point
	// Offset has been taken from every logarithm, here and in the Sketch and
	// Tails, so that a constant factor costs no precision.
	Offset float64
	// Tails holds the mass that lies beyond the Points.
	Tails []Tail
	Sketch

	edgesMeant bool      // see Run
	trimmed    []float64 // the places beyond which Density was made zero
}

// Run surveys a log density on [lo, hi]. The hints are inside that range. With
// edgesMeant, no drop to zero is taken for overflow. It halts if log is no density.
func Run(log func(float64) float64, lo, hi float64, hints []float64, edgesMeant bool) *Survey {
	s := &Survey{Density: log, Breaks: []float64{lo, hi}, edgesMeant: edgesMeant}
	s.Breaks = append(s.Breaks, vector.Map(hints, s.snap)...)
	gap := evenGap(s.Breaks)
	if lo < 0 && 0 < hi {
		s.Breaks = append(s.Breaks, 0)
	}
	slices.Sort(s.Breaks)
	s.Breaks = slices.Compact(s.Breaks)

	s.explore(gap)
	for _, x := range usualBreakdowns { // before climbing, which is costly in noise
		s.trimBreakdown(-x)
		s.trimBreakdown(x)
	}
	s.climbPeaks()
	s.Sketch = sketch(s.Points)
	for _, side := range sides {
		s.trimNoise(side)
	}
	s.findEdges()
	s.judge()
	return s
}

// Within returns the points strictly between a and b.
func (s *Survey) Within(a, b float64) []Point {
	return s.Points[s.search(math.Nextafter(a, b)):s.search(b)]
}

// IsBreak reports whether x is one of the Breaks.
func (s *Survey) IsBreak(x float64) bool { return s.Broken(x, x) }

// Broken reports whether a break lies from a to b, given in either order.
func (s *Survey) Broken(a, b float64) bool { return s.nextBreak(min(a, b)) <= max(a, b) }

// nextBreak returns the first break at or beyond x, or NaN if there is none.
func (s *Survey) nextBreak(x float64) float64 {
	i, _ := slices.BinarySearch(s.Breaks, x)
	if i == len(s.Breaks) {
		return math.NaN()
	}
	return s.Breaks[i]
}

// sides are the two directions along the line.
var sides = [...]int{-1, 1}

// end returns the end of the range on one side.
func (s *Survey) end(side int) float64 {
	if side < 0 {
		return s.Breaks[0]
	}
	return s.Breaks[len(s.Breaks)-1]
}

func (s *Survey) inRange(x float64) bool { return s.end(-1) < x && x < s.end(1) }

// has reports whether i is the index of a point.
func (s *Survey) has(i int) bool { return 0 <= i && i < len(s.Points) }

// search returns the index of the first point at or beyond x.
func (s *Survey) search(x float64) int {
	return sort.Search(len(s.Points), func(i int) bool { return s.Points[i].X >= x })
}

// outermost returns the index of the wanted point that is farthest to one side,
// or one out of range if none is wanted.
func (s *Survey) outermost(side int, wanted func(Point) bool) int {
	i := 0
	if side > 0 {
		i = len(s.Points) - 1
	}
	for s.has(i) && !wanted(s.Points[i]) {
		i -= side
	}
	return i
}

// clearBeyond makes the density zero at the points on one side of x.
func (s *Survey) clearBeyond(x float64, side int) {
	for i, p := range s.Points {
		if cmp.Compare(p.X, x) == side {
			s.Points[i].Log = numeric.LogZero
		}
	}
}

func (s *Survey) probe(x float64) Point { return Point{x, Try(s.Density, x)} }

// recorder returns a probe that also appends each point to *seen.
func (s *Survey) recorder(seen *[]Point) func(float64) Point {
	return func(x float64) Point {
		*seen = append(*seen, s.probe(x))
		return (*seen)[len(*seen)-1]
	}
}

// insert adds points, given in any order, and drops any at a new break.
func (s *Survey) insert(points []Point) {
	slices.SortFunc(points, func(p, q Point) int { return cmp.Compare(p.X, q.X) })
	merged, old := make([]Point, 0, len(s.Points)+len(points)), s.Points
	for _, p := range points {
		for len(old) > 0 && old[0].X <= p.X {
			merged, old = append(merged, old[0]), old[1:]
		}
		if len(merged) == 0 || merged[len(merged)-1].X != p.X {
			merged = append(merged, p)
		}
	}
	s.Points = slices.DeleteFunc(append(merged, old...), func(p Point) bool { return !p.Positive() && s.IsBreak(p.X) })
}

// Positive reports whether the density at p is a number above zero.
func (p Point) Positive() bool { return numeric.Finite(p.Log) }

// defined reports whether the density at p is a number, be it zero.
func (p Point) defined() bool { return numeric.IsLog(p.Log) }

// Middle returns the number halfway between a and b, whose signs agree.
func Middle(a, b float64) float64 { return a + (b-a)/2 }
