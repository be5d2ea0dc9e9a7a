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
func differByPointers(a, b any) bool { return alike(reflect.ValueOf(a), reflect.ValueOf(b), false) }

// alike follows only the first pointer on any route, so that it ends. Behind that, it
// passes all that == could not compare.
func alike(a, b reflect.Value, behindPointer bool) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return !a.IsValid() && !b.IsValid()
	}
	switch a.Kind() {
	case reflect.Pointer:
		return a.IsNil() == b.IsNil() && (behindPointer || a.Equal(b) || alike(a.Elem(), b.Elem(), true))
	case reflect.Chan, reflect.UnsafePointer, reflect.Map, reflect.Func:
		return a.IsNil() == b.IsNil()
	case reflect.Interface:
		return alike(a.Elem(), b.Elem(), behindPointer)
	case reflect.Struct:
		for i := range a.NumField() {
			if a.Type().Field(i).Name != "_" && !alike(a.Field(i), b.Field(i), behindPointer) {
				return false
			}
		}
		return true
	case reflect.Array, reflect.Slice:
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len() && (a.Kind() == reflect.Array || !behindPointer); i++ {
			same = alike(a.Index(i), b.Index(i), behindPointer)
		}
		return same
	}
	return a.Equal(b) || !a.Equal(a) && !b.Equal(b) // NaN
}
