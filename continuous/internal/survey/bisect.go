package survey

import "math"

// findEdges bisects down to neighbouring floats wherever a positive density gives
// way to zero, NaN or infinity. A pole or a lone NaN there becomes a break.
func (s *Survey) findEdges() {
	var seen []Point
	probe := s.recorder(&seen)
	added := 0
	for i := 1; i < len(s.Points); i++ {
		in, out := s.Points[i-1], s.Points[i]
		if in.Positive() == out.Positive() || s.Broken(in.X, out.X) {
			continue
		}
		if out.Positive() {
			in, out = out, in
		}
		if s.dead(in) && !s.felt(in, highestMoment) {
			continue
		}
		in, out = bisect(probe, in, out, Point.Positive)
		known := s.Broken(out.X-lastFloats*ulp(out.X), out.X+lastFloats*ulp(out.X))
		lone := s.isolated(out)
		if lone && !s.dead(in) {
			s.Density(out.X) // a lone NaN amid the mass is forgiven, but a panic passes through
		}
		if added < maxLadders && !known && (lone || s.soars(in.X, out.X)) {
			seen, added = append(seen, s.addBreak(out.X, math.Abs(out.X))...), added+1
		}
	}
	if len(seen) > 0 {
		s.insert(seen)
		s.Sketch = sketch(s.Points)
	}
}

// bisect returns neighbouring floats, from in to out, of which only the first is inside.
func bisect(probe func(float64) Point, in, out Point, inside func(Point) bool) (Point, Point) {
	for x := Middle(in.X, out.X); x != in.X && x != out.X; x = Middle(in.X, out.X) {
		p := probe(x)
		if inside(p) {
			in = p
		} else {
			out = p
		}
	}
	return in, out
}

// Edge returns the last float from in toward out at which log is finite, given
// that it is at in and is not at out.
func Edge(log func(float64) float64, in, out float64) float64 {
	last, _ := bisect(func(x float64) Point { return Point{x, Try(log, x)} }, Point{X: in}, Point{X: out}, Point.Positive)
	return last.X
}
