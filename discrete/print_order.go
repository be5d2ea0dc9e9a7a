package discrete

import (
	"cmp"
	"math/big"
	"reflect"
	"slices"

	"github.com/odds/odds/internal/pmf"
)

// tableOrder returns the indices of vs, which is not empty, in the order of a
// table's rows: ascending if they are numbers of one type, and else as they are.
func tableOrder(vs reflect.Value) (order []int, areNumbers bool) {
	switch first := held(vs, 0); {
	case !first.IsValid() || !ofOneType(vs):
	case first.CanInt():
		return orderBy(vs, reflect.Value.Int, cmp.Compare), true
	case first.CanUint():
		return orderBy(vs, reflect.Value.Uint, cmp.Compare), true
	case first.CanFloat():
		return orderBy(vs, reflect.Value.Float, cmp.Compare), true
	}
	switch numbers := vs.Interface().(type) {
	case []*big.Rat:
		if !slices.Contains(numbers, nil) {
			return orderBy(vs, asType[*big.Rat], (*big.Rat).Cmp), true
		}
	case []*big.Int:
		if !slices.Contains(numbers, nil) {
			return orderBy(vs, asType[*big.Int], (*big.Int).Cmp), true
		}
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

func asType[K any](v reflect.Value) K { return v.Interface().(K) }

func orderBy[K any](vs reflect.Value, key func(reflect.Value) K, compare func(a, b K) int) []int {
	type entry struct {
		key   K
		index int
	}
	entries := make([]entry, vs.Len())
	for i := range entries {
		entries[i] = entry{key(held(vs, i)), i}
	}
	slices.SortFunc(entries, func(a, b entry) int { return compare(a.key, b.key) })
	order := make([]int, len(entries))
	for i, e := range entries {
		order[i] = e.index
	}
	return order
}
