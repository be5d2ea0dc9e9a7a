package factor

import "slices"

// Groups are the numbers from 0 up, parted into groups by a counting sort.
type Groups struct {
	Starts []int32 // of each group in sorted, and then the end of the last
	sorted []int32
}

// Sort puts each i in group groupOf[i], which is below n. It reuses g's memory.
func (g *Groups) Sort(groupOf []int32, n int) {
	g.Starts, g.sorted = resized(g.Starts, n+1), resized(g.sorted, len(groupOf))
	clear(g.Starts)
	for _, group := range groupOf {
		g.Starts[group]++
	}
	for group := range n {
		g.Starts[group+1] += g.Starts[group]
	}
	for i, group := range slices.Backward(groupOf) {
		g.Starts[group]--
		g.sorted[g.Starts[group]] = int32(i)
	}
}

// Members returns those of a group, in ascending order.
func (g *Groups) Members(group int32) []int32 { return g.sorted[g.Starts[group]:g.Starts[group+1]] }
