package parse

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/text"
)

// A word is a name, a number or a keyword, without its quotes. A mark is one of
// {}()[],;| and a token is either; the byte at its offset tells which.
type word struct {
	text string
	at   int // its offset in the file
}

func (w word) String() string { return text.Brief(w.text) }

// A scanner reads words and marks. Its first error is kept, and moves it to the
// end of the file, so that every loop stops.
type scanner struct {
	source string
	at     int
	err    error
}

const byteOrderMark = '\uFEFF'

// endsWord says which bytes may end a word that is not quoted.
var endsWord = func() (ends [256]bool) {
	for c := range ends {
		ends[c] = unicode.IsSpace(rune(c)) || c >= utf8.RuneSelf || strings.ContainsRune(`{}()[],;|"/`, rune(c))
	}
	return ends
}()

// failAt records an error about the text at that offset.
func (s *scanner) failAt(at int, sentinel error, format string, args ...any) {
	if s.err == nil {
		s.err, s.at = fault.New(sentinel, "line %d: %s", s.line(at), fmt.Sprintf(format, args...)), len(s.source)
	}
}

func (s *scanner) invalid(at int, format string, args ...any) {
	s.failAt(at, fault.ErrInvalid, format, args...)
}

func (s *scanner) line(at int) int {
	before := s.source[:at]
	return 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
}

// peek skips spaces and comments, and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for s.at < len(s.source) {
		c := s.source[s.at]
		if c == ' ' {
			s.at++
			continue
		}
		if c > ' ' && c < utf8.RuneSelf && c != '/' {
			return c
		}
		skipped := s.skipGap()
		if !skipped {
			return c
		}
	}
	return 0
}

// skipGap skips one space of any kind or one comment, and reports whether there was one.
func (s *scanner) skipGap() bool {
	rest := s.source[s.at:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case isSpace(r):
	case strings.HasPrefix(rest, "//"):
		size = strings.IndexAny(rest, "\r\n")
		if size < 0 {
			size = len(rest)
		}
	case strings.HasPrefix(rest, "/*"):
		inside, _, closed := strings.Cut(rest[2:], "*/")
		if !closed {
			s.invalid(s.at, "a comment is never closed")
			return true
		}
		size = len("/*") + len(inside) + len("*/")
	default:
		return false
	}
	s.at += size
	return true
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == byteOrderMark }

func (s *scanner) atEnd() bool {
	s.peek()
	return s.at == len(s.source)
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
	s.allow(mark)
}

// sees reports whether that keyword is next, in any case.
func (s *scanner) sees(keyword string) bool {
	s.peek()
	return strings.EqualFold(s.source[s.at:s.wordEnd()], keyword)
}

func (s *scanner) unexpected(wanted string) {
	if s.atEnd() {
		s.invalid(s.at, "want %s, but the file ends", wanted)
		return
	}
	s.invalid(s.at, "want %s, found %s", wanted, text.Brief(s.source[s.at:max(s.at+1, s.wordEnd())]))
}

// next returns the next word, if a word is next.
func (s *scanner) next() (w word, ok bool) {
	if s.peek() == '"' {
		return s.quoted()
	}
	w = word{s.source[s.at:s.wordEnd()], s.at}
	s.at += len(w.text)
	return w, w.text != ""
}

func (s *scanner) wordEnd() int {
	end := s.at
	for {
		for end < len(s.source) && !endsWord[s.source[end]] {
			end++
		}
		rest := s.source[end:]
		if rest == "" || rest[0] < utf8.RuneSelf && rest[0] != '/' {
			return end
		}
		r, size := utf8.DecodeRuneInString(rest)
		if isSpace(r) || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") {
			return end
		}
		end += size
	}
}

// IsWord reports whether name is read as one word without quotes.
func IsWord(name string) bool { return name != "" && (&scanner{source: name}).wordEnd() == len(name) }

func (s *scanner) quoted() (w word, ok bool) {
	end := s.quoteEnd()
	if end < 0 {
		s.invalid(s.at, "a quote is not closed on its line")
		return word{}, false
	}
	w, s.at = word{s.source[s.at+1 : end], s.at}, end+1
	return w, true
}

// quoteEnd returns the offset at which the next quote is closed, or -1 if that is not on its line.
func (s *scanner) quoteEnd() int {
	end := s.at + 1 + strings.IndexAny(s.source[s.at+1:], "\"\r\n")
	if end == s.at || s.source[end] != '"' {
		return -1
	}
	return end
}

// token returns the next word or mark, unless that is among stops or the file ends.
func (s *scanner) token(stops string) (w word, ok bool) {
	w, ok = s.next()
	if ok || s.atEnd() || strings.IndexByte(stops, s.peek()) >= 0 {
		return w, ok
	}
	s.at++
	return word{s.source[s.at-1 : s.at], s.at - 1}, true
}

// closesAgain reports whether the statement has another ")" on this line. The one just read is then part of a label.
func (s *scanner) closesAgain() bool {
	rest := s.source[s.at:]
	i := strings.IndexAny(rest, ");}\r\n")
	return i >= 0 && rest[i] == ')' && !strings.Contains(rest[:i], "//") && !strings.Contains(rest[:i], "/*")
}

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
			return word{}
		}
		lineIsBlank = c == '\n' || c == '\r' || lineIsBlank && c <= ' '
	}
	s.invalid(start, `a property does not end with ";", or has a quote that is never closed`)
	return word{}
}
