package graph

import (
	"context"
	"maps"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A Set is distinct variables, oldest first.
type Set []*Variable

// Index returns where v is in s, or -1.
//
// Serial numbers rise by at least 1 at each place, which bounds the search from both
// ends. For all the variables of one network, only one place is left to try.
func (s Set) Index(v *Variable) int {
	last := len(s) - 1
	if last < 0 || v.serial < s[0].serial || v.serial > s[last].serial {
		return -1
	}
	from := last - int(min(s[last].serial-v.serial, uint64(last)))
	to := int(min(v.serial-s[0].serial, uint64(last)))
	i, found := slices.BinarySearchFunc(s[from:to+1], v, ByAge)
	if !found {
		return -1
	}
	return from + i
}

// Visible returns a copy of s without its hidden variables.
func (s Set) Visible() Set { return slices.DeleteFunc(slices.Clone(s), (*Variable).IsHidden) }

// Row returns the distribution of v, when each variable of s has the value at its
// place in values. s has all that v's law is given.
func (s Set) Row(v *Variable, values []int32) Row {
	given := make([]int32, 0, 8) // on the stack
	for _, parent := range v.Law.Given {
		given = append(given, values[s.Index(parent)])
	}
	return v.Law.Row(given)
}

// Parts finds the connected components of the graph, by union-find with path halving. For each
// variable it returns the place of one that stands for its component. s has all the
// ancestors of its variables, and none that is hidden.
func (s Set) Parts(ctx context.Context) []int {
	up := make([]int, len(s))
	find := func(i int) int {
		for ; up[i] != i; i = up[i] {
			up[i] = up[up[i]]
		}
		return i
	}
	for i, v := range s {
		halt.Check(ctx)
		up[i] = i
		for _, parent := range v.Parents {
			up[find(i)] = find(s.Index(parent))
		}
	}
	for i := range up {
		up[i] = find(i)
	}
	return up
}

// Ancestry returns vs and all their ancestors, hidden ones too.
func Ancestry(ctx context.Context, vs []*Variable) Set {
	return Reach(ctx, vs, func(v *Variable) []*Variable { return v.Law.Given }, func(v *Variable) []*Variable { return v.Parents })
}

// Open returns the variables of nodes. It halts with ErrInvalid if one has none.
func Open[N Holder](nodes []N) []*Variable {
	vs := make([]*Variable, len(nodes))
	for i, node := range nodes {
		if vs[i] = heldBy(node); vs[i] == nil {
			halt.Invalid("the node at index %d is nil or the zero Var, which is no variable", i)
		}
	}
	return vs
}

func heldBy(node Holder) *Variable {
	defer func() { _ = recover() }() // a nil interface or pointer panics, however it is wrapped
	return node.held()
}

// Reach returns vs and all that links lead to from them.
//
// It files each variable by its serial number, in pages. Those of a network are
// nearly consecutive, so that is several times as fast as a map of them and a sort.
func Reach(ctx context.Context, vs []*Variable, links ...func(*Variable) []*Variable) Set {
	const pageSize = 32
	pages, queue := map[uint64]*[pageSize]*Variable{}, make([]*Variable, 0, max(len(vs), pageSize))
	add := func(vs []*Variable) {
		for _, v := range vs {
			halt.Check(ctx)
			page := pages[v.serial/pageSize]
			if page == nil {
				page = new([pageSize]*Variable)
				pages[v.serial/pageSize] = page
			}
			if page[v.serial%pageSize] == nil {
				page[v.serial%pageSize], queue = v, append(queue, v)
			}
		}
	}
	add(vs)
	for i := 0; i < len(queue); i++ {
		for _, link := range links {
			add(link(queue[i]))
		}
	}
	reached := queue[:0]
	for _, number := range slices.Sorted(maps.Keys(pages)) {
		reached = append(reached, slices.DeleteFunc(pages[number][:], func(v *Variable) bool { return v == nil })...)
	}
	return reached
}

// UpTo returns the numbers from 0 to n-1.
func UpTo(n int) []int32 { return weights.Consecutive[int32](0, n) }
