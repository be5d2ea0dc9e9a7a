package graph

import (
	"encoding/binary"
	"slices"

	"github.com/odds/odds/internal/pmf"
)

// A Diagram is a law as a reduced decision diagram. A fork reads a variable, and has
// a branch for each of its values. Each path ends in a row. Equal rows and equal
// forks are stored once, so a law that stops reading early, or needs only a summary
// of what it has read, stays small. The zero Diagram is empty.
type Diagram struct {
	Usage   // of the diagram itself, and of the values that its rows number
	points  []point
	known   map[string]int32 // the number of each point, by its contents
	key     []byte           // a buffer for those contents
	pending []int32          // the finished branches of the forks on the current path
	parents pmf.Index[*Variable]
	edges   int // the branches that fork has been given in all, as a measure of work
}

// A point is a fork, or the end of a path.
type point struct {
	reads  *Variable // nil at an end
	oldest *Variable // of those read here or further on
	next   []int32   // the point that follows each value of reads
	row    *Row      // at an end
}

// Add records that the law gave row after those readings. Paths come depth first, with
// each variable's values in order, so a fork is finished when its last value has been.
// It keeps row.Weights and row.Total.
func (d *Diagram) Add(path []Reading, row Row) {
	for _, r := range path {
		d.parents.Slot(r.Variable)
	}
	d.pending = append(d.pending, d.end(row))
	for _, r := range slices.Backward(path) {
		if r.Value < r.Variable.Size-1 {
			break
		}
		first := len(d.pending) - r.Variable.Size
		d.pending = append(d.pending[:first], d.fork(r.Variable, d.pending[first:]))
	}
}

// Parents returns the variables that were read, in order of first reading.
func (d *Diagram) Parents() []*Variable { return d.parents.Outcomes }

// end returns the point at which paths end in row.
func (d *Diagram) end(row Row) int32 {
	d.setKey(0, row.Values)
	for _, limb := range row.Weights.Words() {
		d.key = binary.AppendUvarint(d.key, uint64(limb))
	}
	if n, ok := d.known[string(d.key)]; ok {
		return n
	}
	d.Entries += float64(len(row.Values))
	d.Limbs += float64(len(row.Weights.Words()))
	return d.store(point{row: &Row{slices.Clone(row.Values), row.Weights, row.Total}})
}

// fork returns the point that goes on to next[x] when v is x. It does not keep next.
func (d *Diagram) fork(v *Variable, next []int32) int32 {
	d.edges += len(next)
	if !slices.ContainsFunc(next, func(n int32) bool { return n != next[0] }) {
		return next[0]
	}
	d.setKey(v.serial, next)
	if n, ok := d.known[string(d.key)]; ok {
		return n
	}
	oldest := v
	for _, n := range next {
		if below := d.points[n].oldest; below != nil && ByAge(below, oldest) < 0 {
			oldest = below
		}
	}
	return d.store(point{reads: v, oldest: oldest, next: slices.Clone(next)})
}

func (d *Diagram) setKey(serial uint64, numbers []int32) {
	d.key = binary.AppendUvarint(d.key[:0], serial)
	d.key = binary.AppendUvarint(d.key, uint64(len(numbers)))
	for _, n := range numbers {
		d.key = binary.AppendUvarint(d.key, uint64(n))
	}
}

// store adds a new point under the key that was last set, and returns its number.
func (d *Diagram) store(n point) int32 {
	const pointBytes = 240 // with its Row, its place in known, and their spare room
	if d.known == nil {
		d.known = map[string]int32{}
	}
	d.Tables += float64(pointBytes + 2*len(d.key)) // its numbers take about as much again as the key
	d.Check()
	d.known[string(d.key)] = int32(len(d.points))
	d.points = append(d.points, n)
	return int32(len(d.points) - 1)
}

// forksFrom returns the forks that root leads to, and how many edges they have.
func (d *Diagram) forksFrom(root int32) (forks []point, edges int) {
	seen := make([]bool, len(d.points))
	for queue := []int32{root}; len(queue) > 0; queue = queue[1:] {
		if n := d.points[queue[0]]; n.reads != nil && !seen[queue[0]] {
			seen[queue[0]] = true
			forks, edges, queue = append(forks, n), edges+len(n.next), append(queue, n.next...)
		}
	}
	return forks, edges
}
