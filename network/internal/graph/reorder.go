package graph

import "github.com/odds/odds/internal/budget"

// Laws that share many parents are cheap together only if their chains read them in
// the same order. So a diagram is rebuilt to read the oldest variable first, unless
// that would swell it, as reading a selector after the inputs that it selects from does.
const (
	maxSwelling    = 2       // times as many edges
	maxReorderWork = 1 << 21 // edges: about 0.2 s

	// maxReorderDepth bounds the recursion. It is the most parents that one run of a law may read.
	maxReorderDepth = 10_000
)

// A reordering adds the rebuilt points to the diagram, beside the old ones.
type reordering struct {
	*Diagram
	giveUpAt   int                // a count of edges
	sorted     map[int32]int32    // the results of sort
	restricted map[[2]int32]int32 // the results of restrict, by point and value
}

// oldestFirst returns a point that gives the same rows as root, reading the oldest variable first if it can.
func (d *Diagram) oldestFirst(root int32) int32 {
	_, before := d.forksFrom(root)
	work := min(maxSwelling*int64(before)*int64(len(d.Parents())), maxReorderWork, budget.ReorderEdges.Bytes()) // each parent may pass every edge
	r := reordering{d, d.edges + int(work), map[int32]int32{}, map[[2]int32]int32{}}
	sorted := r.sort(root, 0)
	if _, after := d.forksFrom(sorted); r.gaveUp() || after > maxSwelling*before {
		return root
	}
	return sorted
}

func (r reordering) gaveUp() bool { return r.edges > r.giveUpAt }

// sort returns n rebuilt, by Shannon expansion on its oldest variable.
func (r reordering) sort(n int32, depth int) int32 {
	if depth > maxReorderDepth {
		r.edges = r.giveUpAt + 1
	}
	v := r.points[n].oldest
	if v == nil || r.gaveUp() {
		return n
	}
	if sorted, ok := r.sorted[n]; ok {
		return sorted
	}
	next := make([]int32, v.Size)
	for value := range next {
		next[value] = r.sort(r.restrict(n, v, int32(value)), depth+1)
	}
	r.sorted[n] = r.fork(v, next)
	return r.sorted[n]
}

// restrict returns what is left of n once v has that value. n reads nothing older than v.
func (r reordering) restrict(n int32, v *Variable, value int32) int32 {
	fork := r.points[n]
	switch {
	case fork.oldest != v || r.gaveUp():
		return n
	case fork.reads == v:
		return fork.next[value]
	}
	key := [2]int32{n, value}
	if restricted, ok := r.restricted[key]; ok {
		return restricted
	}
	next := make([]int32, len(fork.next))
	for i, branch := range fork.next {
		next[i] = r.restrict(branch, v, value)
	}
	r.restricted[key] = r.fork(fork.reads, next)
	return r.restricted[key]
}

// ranks numbers the variables of the diagram at root from 1, by a topological sort. If
// all its paths agree on an order, one that is read earlier has a higher rank.
func (d *Diagram) ranks(root int32) map[*Variable]int {
	forks, _ := d.forksFrom(root)
	ranks, followers := map[*Variable]int{}, map[*Variable][]*Variable{} // what is read right after each that is yet to be visited
	for _, fork := range forks {
		for _, n := range fork.next {
			followers[fork.reads] = append(followers[fork.reads], d.points[n].reads)
		}
	}
	enter := func(v *Variable) ([]*Variable, bool) {
		next, isNew := followers[v]
		delete(followers, v)
		return next, isNew
	}
	Walk(d.points[root].reads, enter, func(v *Variable) { ranks[v] = len(ranks) + 1 })
	return ranks
}
