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
		return orderBy(vs, reflect.Value.Int), true
	case first.CanUint():
		return orderBy(vs, reflect.Value.Uint), true
	case first.CanFloat():
		return orderBy(vs, reflect.Value.Float), true
	}
	if rats, ok := vs.Interface().([]*big.Rat); ok && !slices.Contains(rats, nil) {
		return pmf.Order(rats, (*big.Rat).Cmp), true
	}
	if ints, ok := vs.Interface().([]*big.Int); ok && !slices.Contains(ints, nil) {
		return pmf.Order(ints, (*big.Int).Cmp), true
	}
	return pmf.Consecutive(0, vs.Len()), false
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

// held returns element i of vs, or what it holds if it is an interface.
func held(vs reflect.Value, i int) reflect.Value {
	v := vs.Index(i)
	if v.Kind() == reflect.Interface {
		return v.Elem()
	}
	return v
}

func orderBy[K cmp.Ordered](vs reflect.Value, key func(reflect.Value) K) []int {
	keys := make([]K, vs.Len())
	for i := range keys {
		keys[i] = key(held(vs, i))
	}
	return pmf.Order(keys, cmp.Compare)
}
