package strictjson

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/odds/odds/internal/pmf"
)

// codecs are the ways for a type to take over its own JSON.
var codecs = []reflect.Type{
	reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](),
	reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[encoding.TextUnmarshaler](), reflect.TypeFor[encoding.TextAppender](),
}

func hasCodec(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	_, writes := pointer.MethodByName("MarshalJSONTo") // Go 1.26 cannot name the interfaces of these two
	_, reads := pointer.MethodByName("UnmarshalJSONFrom")
	return writes || reads || slices.ContainsFunc(codecs, pointer.Implements)
}

// isPlain reports whether encoding/json reads back every value of t that it
// writes, if its strings are UTF-8. It says no when in doubt.
func isPlain(t reflect.Type) bool {
	if hasCodec(t) || t == reflect.TypeFor[json.Number]() {
		return false
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Interface:
		return false
	case reflect.Array:
		return isPlain(t.Elem())
	case reflect.Struct:
		return hasPlainFields(t)
	}
	return true
}

// simpleTag is a name with no options, or no tag at all.
var simpleTag = regexp.MustCompile(`^\w*$`)

// hasPlainFields reports whether each field is plain, and is always written under a key of its own.
func hasPlainFields(t reflect.Type) bool {
	for field := range t.Fields() {
		if !field.IsExported() || field.Anonymous || !simpleTag.MatchString(field.Tag.Get("json")) || !isPlain(field.Type) {
			return false
		}
	}
	return len(fieldsByKey(t)) == t.NumField()
}

// A keyedField is a field of a struct that JSON can fill.
type keyedField struct {
	reflect.Type
	rank int // of those with one key, the lowest is filled: the least embedded, and then one named by its tag
}

// fieldsByKey returns the fields of t, if it is a struct, with those of the structs
// that it embeds. Embedded pointers are left out, since they never come back.
func fieldsByKey(t reflect.Type) map[string]keyedField {
	fields := map[string]keyedField{}
	if t.Kind() != reflect.Struct {
		return fields
	}
	add := func(key string, t reflect.Type, rank int) {
		if rival, isTaken := fields[key]; !isTaken || rank < rival.rank {
			fields[key] = keyedField{t, rank}
		}
	}
	for field := range t.Fields() {
		tag := field.Tag.Get("json")
		name, _, _ := strings.Cut(tag, ",")
		switch {
		case field.Anonymous && name == "" && field.Type.Kind() == reflect.Struct:
			for key, inner := range fieldsByKey(field.Type) {
				add(key, inner.Type, inner.rank+2)
			}
		case tag != "-" && (field.IsExported() || field.Anonymous):
			add(cmp.Or(name, field.Name), field.Type, 1-min(len(name), 1))
		}
	}
	return fields
}

// hasOnlyUTF8 reports whether every string in list is UTF-8. encoding/json changes any other.
func hasOnlyUTF8(list reflect.Value) bool {
	hasNoStrings := everyString(reflect.Zero(list.Type().Elem()), func(string) bool { return false })
	return hasNoStrings || everyString(list, utf8.ValidString)
}

func everyString(v reflect.Value, holds func(string) bool) bool {
	if v.Kind() == reflect.String {
		return holds(v.String())
	}
	return pmf.EveryPart(v, func(_ int, part reflect.Value) bool { return everyString(part, holds) })
}

// equal is ==, and false where that would panic. It is much faster than asking reflect first.
func equal(a, b reflect.Value) (isEqual bool) {
	defer func() { _ = recover() }()
	return a.Equal(b)
}

// equalInAnyZone is ==, except that it passes over the zones of times. Only the
// local zone is read as the same pointer twice, and a time that was written in
// one zone must open in every other.
func equalInAnyZone(a, b reflect.Value) bool {
	return pmf.Matches(a, b, func(a, b reflect.Value) bool { return a.Type() == reflect.TypeFor[*time.Location]() || equal(a, b) })
}
