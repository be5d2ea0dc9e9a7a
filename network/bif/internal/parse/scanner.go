package parse

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/text"
)

// A word is a name, a number or a keyword, without its quotes. A mark is one of
// {}()[],;| and a token is either; the byte at its offset tells which.
type word struct {
	text string
	at   int // its offset in the file
}

func (w word) String() string { return text.Brief(w.text) }

// A scanner reads words and marks. It halts at the first error.
type scanner struct {
	source string
	at     int
}

// isMark says which bytes are marks. It counts 0, which peek gives at the end of the file.
var isMark = [256]bool{0: true, '{': true, '}': true, '(': true, ')': true, '[': true, ']': true, ',': true, ';': true, '|': true}

// mayEndWord says which bytes may end a word that is not quoted.
var mayEndWord = func() (ends [256]bool) {
	for c := range ends {
		ends[c] = isMark[c] || c == '"' || unicode.IsSpace(rune(c)) || mayStartGap(byte(c))
	}
	return ends
}()

// failAt halts with an error about the text at that offset.
func (s *scanner) failAt(at int, sentinel error, format string, args ...any) {
	halt.With(sentinel, "line %d: %s", s.line(at), fmt.Sprintf(format, args...))
}

func (s *scanner) invalid(at int, format string, args ...any) {
	s.failAt(at, fault.ErrInvalid, format, args...)
}

func (s *scanner) line(at int) int {
	before := s.source[:at]
	return 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
}

// peek skips spaces of any kind and comments, and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for s.at < len(s.source) {
		c, size := s.source[s.at], 1
		if c != ' ' && c != '\n' {
			if c > ' ' && !mayStartGap(c) {
				return c
			}
			if size = gapSize(s.source[s.at:]); size == 0 {
				return s.source[s.at]
			}
		}
		if size < 0 {
			s.invalid(s.at, "a comment is never closed")
		}
		s.at += size
	}
	return 0
}

// mayStartGap reports whether c may start a comment, or a space that is not ASCII.
// A gap is one space of any kind, or one comment.
func mayStartGap(c byte) bool { return c >= utf8.RuneSelf || c == '/' }

// gapSize returns the length of the gap that rest starts with. That is 0
// if there is none, and -1 for a comment that is never closed.
func gapSize(rest string) int {
	const byteOrderMark = '\uFEFF'
	switch r, size := utf8.DecodeRuneInString(rest); {
	case unicode.IsSpace(r) || r == byteOrderMark:
		return size
	case strings.HasPrefix(rest, "//"):
		if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
			return end
		}
		return len(rest)
	case strings.HasPrefix(rest, "/*"):
		if inside, _, closed := strings.Cut(rest[2:], "*/"); closed {
			return len("/*") + len(inside) + len("*/")
		}
		return -1
	}
	return 0
}

// allow passes mark if that is next.
func (s *scanner) allow(mark byte) {
	if s.peek() == mark {
		s.at++
	}
}

// need passes mark, which must be next.
func (s *scanner) need(mark byte) {
	if s.peek() != mark {
		s.unexpected(fmt.Sprintf(`"%c"`, mark))
	}
	s.at++
}

// accept passes keyword, in any case, if that is next, and reports whether it was.
// It looks at the first letter first, since most statements have no keyword.
func (s *scanner) accept(keyword string) bool {
	const lowerCase = 'a' - 'A'
	if s.peek()|lowerCase != keyword[0] || !strings.EqualFold(s.source[s.at:s.wordEnd()], keyword) {
		return false
	}
	s.at = s.wordEnd()
	return true
}

func (s *scanner) unexpected(wanted string) {
	if s.peek() == 0 {
		s.invalid(s.at, "want %s, but the file ends", wanted)
	}
	s.invalid(s.at, "want %s, found %s", wanted, text.Brief(s.source[s.at:max(s.at+1, s.wordEnd())]))
}

// take passes the token that peek has just found, and returns it.
func (s *scanner) take() word {
	start := s.at
	if s.source[start] == '"' {
		end := s.quoteEnd()
		if end < 0 {
			s.invalid(start, "a quote is not closed on its line")
		}
		s.at = end + 1
		return word{s.source[start+1 : end], start}
	}
	if s.at++; !isMark[s.source[start]] {
		s.at = s.wordEnd()
	}
	return word{s.source[start:s.at], start}
}

// wordEnd returns the first offset, from here on, that is not part of an unquoted word.
func (s *scanner) wordEnd() int {
	rest := s.source[s.at:]
	for i := range len(rest) {
		if c := rest[i]; mayEndWord[c] && (!mayStartGap(c) || gapSize(rest[i:]) != 0) {
			return s.at + i
		}
	}
	return len(s.source)
}

// IsWord reports whether name is read as one word without quotes.
func IsWord(name string) bool { return name != "" && (&scanner{source: name}).wordEnd() == len(name) }

// quoteEnd returns the offset at which the next quote is closed, or -1 if that is not on its line.
func (s *scanner) quoteEnd() int {
	end := s.at + 1 + strings.IndexAny(s.source[s.at+1:], "\"\r\n")
	if end == s.at || s.source[end] != '"' {
		return -1
	}
	return end
}

// isBraceOrEnd reports whether c, from peek, is where any run of tokens stops.
func isBraceOrEnd(c byte) bool { return c == '{' || c == '}' || c == 0 }

// closesAgain reports whether the ")" that is next is part of a label, since another follows
// it on the same line, before the statement ends or a comment starts.
func (s *scanner) closesAgain() bool {
	between, _, found := strings.Cut(s.source[s.at+1:], ")")
	return found && !slices.ContainsFunc(labelStops, func(stop string) bool { return strings.Contains(between, stop) })
}

var labelStops = []string{";", "}", "\n", "\r", "//", "/*"}

// property returns the free text up to the next ";" outside quotes.
func (s *scanner) property() word {
	start, inQuotes, lineIsBlank := s.at, false, false
	for ; s.at < len(s.source); s.at++ {
		c := s.source[s.at]
		switch {
		case c == '"':
			inQuotes = !inQuotes
		case inQuotes:
		case c == ';':
			return word{s.source[start:s.at], start}
		case lineIsBlank && (c == '(' || c == '}'): // or it would swallow a row
			s.invalid(start, `a property does not end with ";"`)
		}
		lineIsBlank = c == '\n' || c == '\r' || lineIsBlank && c <= ' '
	}
	s.invalid(start, `a property does not end with ";", or has a quote that is never closed`)
	return word{}
}
