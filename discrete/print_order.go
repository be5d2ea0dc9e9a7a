package discrete

import (
	"cmp"
	"math/big"
	"reflect"
	"slices"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// tableOrder returns the indices of vs, which is not empty, in the order of a
// table's rows: ascending if they are numbers of one type, and else as they are.
func tableOrder(vs reflect.Value) (order []int, areNumbers bool) {
	switch first := held(vs.Index(0)); {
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
	return weights.Consecutive(0, vs.Len()), false
}

func ofOneType(vs reflect.Value) bool {
	first := held(vs.Index(0)).Type()
	return pmf.EveryPart(vs, func(_ int, v reflect.Value) bool { return held(v).IsValid() && held(v).Type() == first })
}

// held returns v, or what it holds if it is an interface.
func held(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		return v.Elem()
	}
	return v
}

func orderBy[K cmp.Ordered](vs reflect.Value, key func(reflect.Value) K) []int {
	keys := make([]K, vs.Len())
	for i := range keys {
		keys[i] = key(held(vs.Index(i)))
	}
	return pmf.Order(keys, cmp.Compare)
}
