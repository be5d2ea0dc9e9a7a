package discrete

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/odds/odds/internal/pmf"
)

// tableOrder returns the indices of vs, which is not empty, in the order of a
// table's rows: ascending if they are numbers of one type, and else as they are.
func tableOrder[T comparable](vs []T) (order []int, areNumbers bool) {
	return orderOf(reflect.ValueOf(vs))
}

// orderOf is not generic, or three sorts would be compiled for every type of outcome.
func orderOf(vs reflect.Value) (order []int, areNumbers bool) {
	switch first := held(vs, 0); {
	case !first.IsValid() || !ofOneType(vs):
	case first.CanInt():
		return orderBy(vs, reflect.Value.Int), true
	case first.CanUint():
		return orderBy(vs, reflect.Value.Uint), true
	case first.CanFloat():
		return orderBy(vs, reflect.Value.Float), true
	}
	return pmf.Consecutive(0, vs.Len()), false
}

// held returns element i of vs, or what it holds if it is an interface.
func held(vs reflect.Value, i int) reflect.Value {
	v := vs.Index(i)
	if v.Kind() == reflect.Interface {
		return v.Elem()
	}
	return v
}

func ofOneType(vs reflect.Value) bool {
	first := held(vs, 0).Type()
	for i := range vs.Len() {
		if v := held(vs, i); !v.IsValid() || v.Type() != first {
			return false
		}
	}
	return true
}

func orderBy[K cmp.Ordered](vs reflect.Value, key func(reflect.Value) K) []int {
	type entry struct {
		key   K
		index int
	}
	entries := make([]entry, vs.Len())
	for i := range entries {
		entries[i] = entry{key(held(vs, i)), i}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	order := make([]int, len(entries))
	for i, e := range entries {
		order[i] = e.index
	}
	return order
}
