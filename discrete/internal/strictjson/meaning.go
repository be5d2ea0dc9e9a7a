package strictjson

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/odds/odds/internal/text"
)

// checkMeaning returns what was lost when given was read into a value of type t,
// and written again as kept. Both are valid, compact JSON. The error is a cause for [refusal].
func checkMeaning(given, kept string, t reflect.Type) error {
	if given == kept {
		return nil // whatever it holds, it is what the type itself writes
	}
	if !utf8.ValidString(given) || hasLoneSurrogate(given) {
		return errors.New("is not valid UTF-8, and would be read with U+FFFD in it")
	}
	err := compare(given, kept, t, 0)
	if err == errBent {
		return fmt.Errorf("would be read as %s", text.Brief(kept))
	}
	return err
}

var errBent = errors.New("is bent to fit")

// maxDepth bounds the nesting that is compared, since each level reads its text again.
const maxDepth = 100

// compare finds what encoding/json bends to fit the type t: a null that becomes 0 or
// "", an array that is cut or padded, an integer that is rounded, and two keys that
// fill one field. Any other change is that of the type's own methods, and is meant.
// Below such methods t is any, and kept is empty where they wrote nothing for given.
func compare(given, kept string, t reflect.Type, depth int) error {
	switch {
	case given == kept:
		return nil
	case depth > maxDepth:
		return fmt.Errorf("nests more than %d deep", maxDepth)
	case given[0] == '{':
		return compareObjects(given, kept, t, depth)
	case given[0] == '[':
		return compareArrays(given, kept, t, depth)
	case given == "null" && kept != "":
		return errBent
	}
	// The option ",string" puts numbers in quotes, and null too.
	given, _ = Unquote(given)
	kept, _ = Unquote(kept)
	if given != kept && (given == "null" && isPlain(t) || isRounded(given, kept)) {
		return errBent
	}
	return nil
}

func compareArrays(given, kept string, t reflect.Type, depth int) error {
	items, _ := Items(given)
	keptItems, isArray := Items(kept)
	if !isArray {
		keptItems = make([]string, len(items))
	} else if len(keptItems) != len(items) {
		return errBent
	}
	itemType := reflect.TypeFor[any]()
	if t.Kind() == reflect.Array || t.Kind() == reflect.Slice {
		itemType = t.Elem()
	}
	for i, item := range items {
		err := compare(item, keptItems[i], itemType, depth+1)
		if err != nil {
			return err
		}
	}
	return nil
}

// compareObjects matches keys as encoding/json does: exactly, or else in any case.
// A field that omitempty or omitzero left out of kept is compared with its zero value.
func compareObjects(given, kept string, t reflect.Type, depth int) error {
	members, _ := Members(given)
	keptMembers, _ := Members(kept)
	fields, values, keysByFold := fieldsByKey(t), map[string]string{}, map[string][]string{}
	for _, m := range keptMembers {
		fields[m.Key], values[m.Key] = cmp.Or(fields[m.Key], unknownField), m.Value
	}
	for key := range fields {
		keysByFold[Fold(key)] = append(keysByFold[Fold(key)], key)
	}
	filled := map[string]bool{}
	for _, m := range members {
		key, alike := m.Key, keysByFold[Fold(m.Key)]
		switch {
		case len(alike) == 0: // only the type's own methods know it
			key = Fold(key)
		case len(alike) == 1:
			key = alike[0]
		case fields[key] == keyedField{}:
			return fmt.Errorf("has the key %s, which could be any of %d fields", text.Brief(key), len(alike))
		}
		if filled[key] {
			return fmt.Errorf("has a repeated key, %s", text.Brief(key))
		}
		filled[key] = true
		if values[key] == "" && len(alike) > 0 {
			zero, _ := json.Marshal(reflect.New(fields[key].Type).Interface())
			values[key] = string(zero)
		}
		err := compare(m.Value, values[key], cmp.Or(fields[key], unknownField).Type, depth+1)
		if err != nil {
			return err
		}
	}
	return nil
}

var unknownField = keyedField{Type: reflect.TypeFor[any]()}

// Fold returns the same string for keys that differ only in case.
func Fold(key string) string { return strings.ToLower(strings.ToUpper(key)) }

// escapes matches a pair of surrogates, or one alone, or the start of any other escape.
var escapes = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\ud[89a-f]..|\\.`)

func hasLoneSurrogate(s string) bool {
	mayHave := strings.Contains(s, `\ud`) || strings.Contains(s, `\uD`)
	return mayHave && slices.ContainsFunc(escapes.FindAllString(s, -1), func(escape string) bool { return len(escape) == len(`\ud800`) })
}
