package strictjson

import (
	"slices"
	"strings"
)

// The functions here cut JSON into pieces, many times faster than encoding/json
// can, because they do not look inside them. The whole is valid if every piece
// is, so the caller must read every piece. They expect what [Compact] returns.

// Compact returns data without the spacing outside its strings. It keeps a space
// that parts two words, as in "1 2", so that what was not JSON does not become it.
func Compact(data []byte) string {
	tight, from := make([]byte, 0, len(data)), 0 // data[from:i] is yet to be copied
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			i = endOfString(data, i)
		case ' ', '\n', '\r', '\t':
			tight, from = append(tight, data[from:i]...), i+1
			if from < len(data) && isInWord(data[from]) && len(tight) > 0 && isInWord(tight[len(tight)-1]) {
				tight = append(tight, ' ')
			}
		}
	}
	return string(append(tight, data[from:]...))
}

func isInWord(c byte) bool { return c > ' ' && strings.IndexByte(`[]{},:"`, c) < 0 }

// Items returns the items of array, unless it is not one.
func Items(array string) (items []string, ok bool) { return split(array, "[", "]") }

// A Member is a key of an object, unquoted, and its value.
type Member struct{ Key, Value string }

// Members returns the members of object in order, repeats too, unless it is not one.
func Members(object string) (members []Member, ok bool) {
	pieces, ok := split(object, "{", "}")
	for _, piece := range pieces {
		colon := next(piece, ':')
		key, isString := Unquote(piece[:colon])
		if !isString || colon == len(piece) {
			return nil, false
		}
		members = append(members, Member{key, piece[colon+1:]})
	}
	return members, ok
}

// Unquote returns what the JSON string s holds, or else s if it is not one. It lets
// through characters that lack an escape, so the caller must expect none of those.
func Unquote(s string) (held string, ok bool) {
	held, ok = between(s, `"`, `"`)
	if !ok {
		return s, false
	}
	if !strings.Contains(held, `\`) {
		return held, true
	}
	var unescaped string
	err := Decode(s, &unescaped)
	return unescaped, err == nil
}

func split(s, opening, closing string) (pieces []string, ok bool) {
	s, ok = between(s, opening, closing)
	if !ok || s == "" {
		return nil, ok
	}
	for whole := len(s); ; {
		if n := len(pieces); n == cap(pieces) {
			// append would grow by only a quarter. Expect the pieces to go on as they began, within reason.
			ahead := min(float64(len(s))/float64(whole-len(s)+1), 16)
			pieces = slices.Grow(pieces, 8+int(float64(n)*(ahead+0.125)))
		}
		comma := next(s, ',')
		pieces = append(pieces, s[:comma])
		if comma == len(s) {
			return pieces, true
		}
		s = s[comma+1:]
	}
}

// next returns the index of the first mark outside all strings and brackets, or else len(s).
func next(s string, mark byte) int {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '"':
			i = endOfString(s, i)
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

// endOfString returns the index of the quote that closes the one at i, or else one past s.
func endOfString[S string | []byte](s S, i int) int {
	for i++; i < len(s) && s[i] != '"'; i++ {
		if s[i] == '\\' {
			i++
		}
	}
	return i
}

func between(s, opening, closing string) (inside string, ok bool) {
	s, isOpened := strings.CutPrefix(s, opening)
	s, isClosed := strings.CutSuffix(s, closing)
	return s, isOpened && isClosed
}
