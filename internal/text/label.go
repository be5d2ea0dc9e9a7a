// Package text turns outcomes into labels that are safe to print in a line or
// a column of a terminal.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Label returns v as fmt prints it. A label that would not show as itself,
// such as one that is blank or holds a newline or an escape, is quoted as in Go.
func Label[T any](v T) string {
	s := fmt.Sprint(v)
	hidden := func(r rune) bool { return !unicode.IsGraphic(r) }
	if s == "" || s != strings.TrimSpace(s) || !utf8.ValidString(s) || strings.ContainsFunc(s, hidden) {
		return strconv.QuoteToGraphic(s)
	}
	return s
}

// Brief is [Label], cut short if it would swamp a message.
func Brief[T any](v T) string {
	const most = 60
	label := []rune(Label(v))
	if len(label) > most {
		return string(label[:most-1]) + "…"
	}
	return string(label)
}

// Width returns how many columns of a terminal s takes.
func Width(s string) int {
	columns := 0
	for _, r := range s {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Me):
		case unicode.Is(wide, r):
			columns += 2
		default:
			columns++
		}
	}
	return columns
}
