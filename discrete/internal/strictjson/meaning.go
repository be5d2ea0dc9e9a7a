package strictjson

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/odds/odds/internal/text"
)

// checkMeaning returns what was lost when given was read into a value of type t,
// and written again as kept. Both are valid JSON. The error is a cause for [refusal].
func checkMeaning(given, kept string, t reflect.Type) error {
	if given == kept || compact(given) == kept {
		return nil // whatever it holds, it is what the type itself writes
	}
	if !utf8.ValidString(given) || hasLoneSurrogate(given) {
		return errors.New("is not valid UTF-8, and would be read with U+FFFD in it")
	}
	before, after := parse(given), parse(kept)
	if keysIn(before) != colonsIn(given) {
		return errRepeatedKey
	}
	err := compare(before, after, t)
	if err == errBent {
		return fmt.Errorf("would be read as %s", text.Brief(kept))
	}
	return err
}

var (
	errBent        = errors.New("is bent to fit")
	errRepeatedKey = errors.New("has a repeated key")
)

// parse returns valid JSON as a tree, with its numbers as they are spelled.
func parse(data string) (tree any) {
	decoder := json.NewDecoder(strings.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&tree) // valid JSON always fits
	return tree
}

// keysIn counts the keys of tree, in which those that were repeated have merged.
func keysIn(tree any) (keys int) {
	switch tree := tree.(type) {
	case []any:
		for _, item := range tree {
			keys += keysIn(item)
		}
	case map[string]any:
		for _, value := range tree {
			keys += 1 + keysIn(value)
		}
	}
	return keys
}

// compare finds what encoding/json bends to fit the type t: a null that becomes 0 or
// "", an array that is cut or padded, an integer that is rounded, and two keys that
// fill one field. Any other change is that of the type's own methods, and is meant.
// Below such methods the type is not known, and t is any.
func compare(given, kept any, t reflect.Type) error {
	isBent := false
	switch given := given.(type) {
	case nil:
		isBent = kept != nil
	case json.Number, string: // the option ",string" puts numbers in quotes, and null too
		isBent = given != kept && (given == "null" && isPlain(t) || isRounded(fmt.Sprint(given), fmt.Sprint(kept)))
	case []any:
		kept, isArray := kept.([]any)
		isBent = isArray && len(given) != len(kept)
		itemType := reflect.TypeFor[any]()
		if t.Kind() == reflect.Array || t.Kind() == reflect.Slice {
			itemType = t.Elem()
		}
		for i := range min(len(given), len(kept)) {
			err := compare(given[i], kept[i], itemType)
			if err != nil {
				return err
			}
		}
	case map[string]any:
		kept, _ := kept.(map[string]any)
		return compareObjects(given, kept, t)
	}
	if isBent {
		return errBent
	}
	return nil
}

// compareObjects matches keys as encoding/json does: exactly, or else in any case.
// A field that omitempty or omitzero left out of kept is compared with its zero value.
func compareObjects(given, kept map[string]any, t reflect.Type) error {
	fields := fieldsByKey(t)
	for key := range kept {
		fields[key] = cmp.Or(fields[key], keyedField{Type: reflect.TypeFor[any]()})
	}
	keysByFold := make(map[string][]string, len(fields))
	for key := range fields {
		keysByFold[Fold(key)] = append(keysByFold[Fold(key)], key)
	}
	filled := make(map[string]bool, len(given))
	for _, key := range slices.Sorted(maps.Keys(given)) {
		name, alike := key, keysByFold[Fold(key)]
		switch _, isExact := fields[key]; {
		case isExact:
		case len(alike) == 0: // only the type's own methods know it
			name = Fold(key)
		case len(alike) == 1:
			name = alike[0]
		default:
			return fmt.Errorf("has the key %s, which could be any of %d fields", text.Brief(key), len(alike))
		}
		if filled[name] {
			return fmt.Errorf("%w, %s in another case", errRepeatedKey, text.Brief(key))
		}
		filled[name] = true
		field, isKnown := fields[name]
		if !isKnown {
			continue
		}
		value, isKept := kept[name]
		if !isKept {
			value = zeroTree(field.Type)
		}
		err := compare(given[key], value, field.Type)
		if err != nil {
			return err
		}
	}
	return nil
}

// zeroTree returns what the zero value of t is written as, or null if it cannot be.
func zeroTree(t reflect.Type) any {
	zero, _ := json.Marshal(reflect.New(t).Interface())
	return parse(string(zero))
}

// Fold returns the same string for keys that differ only in case.
func Fold(key string) string { return strings.ToLower(strings.ToUpper(key)) }

// escapes matches a pair of surrogates, or one alone, or the start of any other escape.
var escapes = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\ud[89a-f]..|\\.`)

func hasLoneSurrogate(s string) bool {
	if !strings.Contains(s, `\ud`) && !strings.Contains(s, `\uD`) {
		return false
	}
	return slices.ContainsFunc(escapes.FindAllString(s, -1), func(escape string) bool { return len(escape) == len(`\ud800`) })
}
