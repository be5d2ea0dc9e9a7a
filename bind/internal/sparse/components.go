package sparse

import (
	"context"
	"iter"
	"slices"

	"github.com/odds/odds/internal/halt"
)

// Components groups the nodes of a graph that can each reach the others.
type Components struct {
	order Rows    // the members of each component, those downstream first
	place []int32 // of each node in order.Items
}

// A Component is a group of nodes.
type Component struct {
	Members []int32
	place   []int32
	from    int32 // the place of the first member
}

// Split is Tarjan's algorithm, with its own stack so that depth is no danger.
func (r *Rows) Split(ctx context.Context) *Components {
	type frame struct{ node, edge, number int32 }
	const unseen, assigned = 0, 1 << 30
	n := r.Len()
	c := &Components{MakeRows(int(n), int(n)), make([]int32, n)}
	low := make([]int32, n) // the earliest open node that each is known to reach
	const likelyDepth = 64
	calls, open := make([]frame, 0, likelyDepth), make([]int32, 0, likelyDepth)
	numbered := int32(0)
	visit := func(node int32) {
		numbered++
		calls, open, low[node] = Append(calls, frame{node, r.Start(node), numbered}), Append(open, node), numbered
	}
	for root := range n {
		if low[root] == unseen {
			visit(root)
		}
		for len(calls) > 0 {
			halt.Check(ctx)
			top := &calls[len(calls)-1]
			end := r.Ends[top.node]
			for ; top.edge < end && low[r.Items[top.edge]] != unseen; top.edge++ {
				low[top.node] = min(low[top.node], low[r.Items[top.edge]])
			}
			if top.edge < end {
				visit(r.Items[top.edge])
				continue
			}
			calls = calls[:len(calls)-1]
			if low[top.node] < top.number {
				continue
			}
			for node := int32(-1); node != top.node; {
				node, open = open[len(open)-1], open[:len(open)-1]
				c.place[node], low[node] = int32(len(c.order.Items)), assigned
				c.order.Items = append(c.order.Items, node)
			}
			c.order.EndRow()
		}
	}
	return c
}

// Len returns the number of components.
func (cs *Components) Len() int32 { return cs.order.Len() }

// Forward yields the components, each before any that it leads to.
func (cs *Components) Forward(ctx context.Context) iter.Seq[Component] {
	return func(yield func(Component) bool) {
		for i := cs.Len() - 1; i >= 0 && yield(cs.at(i)); i-- {
			halt.Check(ctx)
		}
	}
}

// Backward yields the components, each after all that it leads to. Those that node 0 can
// reach come first, then the others that node 1 can, and so on.
func (cs *Components) Backward(ctx context.Context) iter.Seq[Component] {
	return func(yield func(Component) bool) {
		for i := int32(0); i < cs.Len() && yield(cs.at(i)); i++ {
			halt.Check(ctx)
		}
	}
}

// Of returns the component of a node.
func (cs *Components) Of(node int32) Component {
	i, _ := slices.BinarySearch(cs.order.Ends, cs.place[node]+1)
	return cs.at(int32(i))
}

// All returns every node as one group.
func (cs *Components) All() Component { return Component{cs.order.Items, cs.place, 0} }

func (cs *Components) at(i int32) Component {
	return Component{cs.order.At(i), cs.place, cs.order.Start(i)}
}

// Local returns the index of node among the members, if it is one.
func (c Component) Local(node int32) (index int32, ok bool) {
	index = c.place[node] - c.from
	return index, uint32(index) < uint32(len(c.Members))
}

// SortDown puts the members in descending order.
func (c Component) SortDown() {
	slices.Sort(c.Members)
	slices.Reverse(c.Members)
	for i, node := range c.Members {
		c.place[node] = c.from + int32(i)
	}
}

// Holds reports whether all of nodes are members.
func (c Component) Holds(nodes []int32) bool {
	return !slices.ContainsFunc(nodes, func(node int32) bool { _, inside := c.Local(node); return !inside })
}
