package strictjson

import (
	"encoding/json"
	"strings"
)

// The functions here cut JSON into pieces, many times faster than encoding/json can,
// because they do not look inside them. They expect what json.Compact has accepted.

// Items returns the items of array, unless it is not one.
func Items(array string) (items []string, ok bool) { return split(array, "[") }

// A Member is a key of an object, unquoted, and its value.
type Member struct{ Key, Value string }

// Members returns the members of object in order, repeats too, unless it is not one.
func Members(object string) (members []Member, ok bool) {
	pieces, ok := split(object, "{")
	for _, piece := range pieces {
		colon := next(piece, ':')
		key, _ := Unquote(piece[:colon])
		members = append(members, Member{key, piece[colon+1:]})
	}
	return members, ok
}

// Unquote returns what the JSON string s holds, or else s if it is not one.
func Unquote(s string) (held string, ok bool) {
	switch {
	case !strings.HasPrefix(s, `"`):
		return s, false
	case !strings.Contains(s, `\`):
		return s[1 : len(s)-1], true
	}
	var unescaped string
	err := json.Unmarshal([]byte(s), &unescaped)
	return unescaped, err == nil
}

func split(s, opening string) (pieces []string, ok bool) {
	if s, ok = strings.CutPrefix(s, opening); !ok {
		return nil, false
	}
	for pieces = make([]string, 0, min(strings.Count(s, ",")+1, 1<<20)); len(s) > 1; {
		end := next(s[:len(s)-1], ',') // the last byte closes the whole
		pieces, s = append(pieces, s[:end]), s[end+1:]
	}
	return pieces, true
}

// next returns the index of the first mark outside all strings and brackets, or else len(s).
func next(s string, mark byte) int {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '"':
			for i++; s[i] != '"'; i++ {
				if s[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case mark:
			if depth == 0 {
				return i
			}
		}
	}
	return len(s)
}
