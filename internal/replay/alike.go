package replay

import (
	"reflect"

	"github.com/odds/odds/internal/pmf"
)

// Alike compares the results of two runs. A model may allocate anew in each run, so
// two pointers are alike if what they point to is.
func Alike[T comparable](a, b T) bool {
	return pmf.CheckOutcome(b) == nil && (pmf.Same(a, b) || !pmf.IsNumber[T]() && differByPointers(a, b))
}

// differByPointers reports whether two values, or lists of them, that are not equal
// would be but for their pointers.
func differByPointers(a, b any) bool {
	return pmf.Matches(reflect.ValueOf(a), reflect.ValueOf(b), follow)
}

// follow compares what two pointers point to, or two lists hold. It follows only the first
// pointer on any route, so that it ends.
func follow(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Pointer:
		return a.Equal(b) || pmf.Matches(a.Elem(), b.Elem(), glance)
	case reflect.Slice:
		return a.Len() == b.Len() && pmf.EveryPart(a, func(i int, v reflect.Value) bool { return pmf.Matches(v, b.Index(i), follow) })
	}
	return glance(a, b)
}

// glance passes all that lies behind a reference.
func glance(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Pointer, reflect.Chan, reflect.UnsafePointer, reflect.Map, reflect.Func:
		return a.IsNil() == b.IsNil()
	case reflect.Slice:
		return a.Len() == b.Len()
	}
	return a.Equal(b) || !a.Equal(a) && !b.Equal(b) // NaN
}
