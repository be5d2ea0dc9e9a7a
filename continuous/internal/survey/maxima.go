package survey

import (
	"cmp"
	"math"
	"slices"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/continuous/internal/vector"
)

// These limits matter only to a density that oscillates without end.
const (
	maxRounds  = 4
	maxClimbs  = 4096 // in a round, highest first
	maxLadders = 32   // in a round
)

// A bracket is three points around a local maximum: the middle one is the highest.
type bracket struct{ left, top, right Point }

func (p bracket) width() float64 { return p.right.X - p.left.X }

// level reports whether both sides are within tolerance of the top, or differ
// from it by no more than rounding would.
func (p bracket) level(tolerance float64) bool {
	return height(p.top)-min(height(p.left), height(p.right)) <= tolerance+rounding(p.top.Log)
}

// height returns the log density at p, with NaN as -Inf, so that points can be compared.
func height(p Point) float64 {
	if math.IsNaN(p.Log) {
		return numeric.LogZero
	}
	return p.Log
}

func byHeight(p, q Point) int { return cmp.Compare(height(p), height(q)) }

// climb narrows p by golden sections until it is level or float64 runs out.
func (p bracket) climb(probe func(float64) Point, tolerance float64) bracket {
	for !p.level(tolerance) {
		wide, other := &p.left, &p.right
		if p.right.X-p.top.X > p.top.X-p.left.X {
			wide, other = other, wide
		}
		x := p.top.X + (wide.X-p.top.X)*(2-math.Phi)
		if x == p.top.X || x == wide.X {
			break
		}
		next := probe(x)
		if height(next) > height(p.top) {
			*other, p.top = p.top, next
		} else {
			*wide = next
		}
	}
	return p
}

// peaks returns the highest local maxima that are wanted and not yet level.
func peaks(points []Point, tolerance float64, wanted func(bracket) bool) (found []bracket) {
	for i := 2; i < len(points); i++ {
		p := bracket{points[i-2], points[i-1], points[i]}
		// A tie is a mode halfway between two points, unless it goes on as a plateau.
		falls := p.top.Log > height(p.right) || p.top.Log == p.right.Log && i+1 < len(points) && p.top.Log > height(points[i+1])
		if p.top.Log > height(p.left) && falls && (math.IsInf(p.top.Log, 1) || !p.level(tolerance)) && wanted(p) {
			found = append(found, p)
		}
	}
	slices.SortStableFunc(found, func(p, q bracket) int { return cmp.Compare(q.top.Log, p.top.Log) })
	return found[:min(len(found), maxClimbs)]
}

// Highest returns the highest point of log that can be reached by climbing
// from the ascending xs, to within tolerance.
func Highest(log func(float64) float64, xs []float64, tolerance float64) Point {
	probe := func(x float64) Point { return Point{x, Try(log, x)} }
	points := vector.Map(xs, probe)
	for _, p := range peaks(points, tolerance, func(bracket) bool { return true }) {
		points = append(points, p.climb(probe, tolerance).top)
	}
	best := slices.MaxFunc(points, byHeight)
	return Point{best.X, height(best)}
}

// climbPeaks finds the top of each mode. One that is too narrow for the ladder
// that saw it gets ladders of its own, which may show more modes beside it.
func (s *Survey) climbPeaks() {
	const tolerance = 0.01 // the accuracy of the Sketch
	unbroken := func(p bracket) bool { return !s.Broken(p.left.X, p.right.X) }
	for range maxRounds {
		var seen []Point
		probe, ladders := s.recorder(&seen), 0
		for _, foot := range peaks(s.Points, tolerance, unbroken) {
			top := foot.climb(probe, tolerance)
			switch x, far := top.top.X, foot.width()*rungs; {
			case ladders == maxLadders:
			case s.isolated(top.top):
				seen, ladders = append(seen, s.addBreak(x, far)...), ladders+1
			case top.width() < foot.width()/2 && top.level(tolerance):
				seen, ladders = append(seen, s.around(x, top.width()/2, far)...), ladders+1
			}
		}
		if len(seen) == 0 {
			break
		}
		s.insert(seen)
	}
}
