package pmf

import "reflect"

// EveryPart reports whether holds is true of each field or element that v has.
func EveryPart(v reflect.Value, holds func(i int, part reflect.Value) bool) bool {
	parts := 0
	switch v.Kind() {
	case reflect.Array, reflect.Slice:
		parts = v.Len()
	case reflect.Struct:
		parts = v.NumField()
	}
	for i := range parts {
		if !holds(i, partOf(v, i)) {
			return false
		}
	}
	return true
}

// partOf returns field or element i of v.
func partOf(v reflect.Value, i int) reflect.Value {
	if v.Kind() == reflect.Struct {
		return v.Field(i)
	}
	return v.Index(i)
}

// Matches compares a and b part by part, through structs, arrays and interfaces, as ==
// does. Where that ends, at two values of one type, it asks same.
func Matches(a, b reflect.Value, same func(a, b reflect.Value) bool) bool {
	switch {
	case !a.IsValid() || !b.IsValid() || a.Type() != b.Type():
		return !a.IsValid() && !b.IsValid()
	case a.Kind() == reflect.Interface:
		return Matches(a.Elem(), b.Elem(), same)
	case a.Kind() != reflect.Struct && a.Kind() != reflect.Array:
		return same(a, b)
	}
	return EveryPart(a, func(i int, part reflect.Value) bool {
		return Matches(part, partOf(b, i), same) || a.Kind() == reflect.Struct && a.Type().Field(i).Name == "_"
	})
}

// mayHold reports whether a value of type t may have a part, at any depth, of a type that is wanted.
func mayHold(t reflect.Type, wanted func(reflect.Type) bool) bool {
	switch t.Kind() {
	case reflect.Array:
		return mayHold(t.Elem(), wanted)
	case reflect.Struct:
		for i := range t.NumField() {
			if mayHold(t.Field(i).Type, wanted) {
				return true
			}
		}
	}
	return t.Kind() == reflect.Interface || wanted(t)
}
