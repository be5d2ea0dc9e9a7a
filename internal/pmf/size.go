package pmf

import (
	"reflect"

	"github.com/odds/odds/internal/weights"
)

// checkGrowth refuses a result that has these outcomes so far, with a total of
// that many bits, and may yet get more. The last of them stands for the size of
// all. An input that is itself past the limit on counted outcomes lifts it.
func checkGrowth[T comparable](outcomes []T, largestInput int, totalBits float64) error {
	const fewToWeigh = 1 << 10
	n := len(outcomes)
	if n <= max(fewToWeigh, largestInput) || largestInput > weights.MaxCounted {
		return weights.CheckSize(float64(n), totalBits)
	}
	return weights.CheckCounted(float64(n), totalBits+8*float64(new(Sizer[T]).Bytes(&outcomes[n-1])))
}

// A Sizer measures a user's values, with their strings and what their interfaces
// hold. What they point to is the user's, and is not counted. The zero Sizer is ready.
type Sizer[T any] struct {
	known, indirect bool // indirect means that a T may hold more than its size
	size            int64
}

// Bytes returns the memory that *v takes.
func (s *Sizer[T]) Bytes(v *T) int64 {
	if !s.known {
		t := reflect.TypeFor[T]()
		*s = Sizer[T]{true, isIndirect(t), int64(t.Size())}
	}
	if s.indirect {
		return s.size + indirectBytes(reflect.ValueOf(v).Elem())
	}
	return s.size
}

func isIndirect(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.String, reflect.Interface:
		return true
	case reflect.Array:
		return isIndirect(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if isIndirect(field.Type) {
				return true
			}
		}
	}
	return false
}

func indirectBytes(v reflect.Value) (bytes int64) {
	switch v.Kind() {
	case reflect.String:
		return int64(v.Len())
	case reflect.Interface:
		if !v.IsNil() {
			return int64(v.Elem().Type().Size()) + indirectBytes(v.Elem())
		}
	case reflect.Array:
		if isIndirect(v.Type()) {
			for i := range v.Len() {
				bytes += indirectBytes(v.Index(i))
			}
		}
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += indirectBytes(v.Field(i))
		}
	}
	return bytes
}
