package parse

import (
	"fmt"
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

const byteOrderMark = '\uFEFF'

// endsWord says which bytes may end a word that is not quoted.
var endsWord = func() (ends [256]bool) {
	for c := range ends {
		ends[c] = unicode.IsSpace(rune(c)) || c >= utf8.RuneSelf || strings.ContainsRune(`{}()[],;|"/`, rune(c))
	}
	return ends
}()

// failAt halts with an error about the text at that offset.
func (s *scanner) failAt(at int, sentinel error, format string, args ...any) {
	halt.On(fault.New(sentinel, "line %d: %s", s.line(at), fmt.Sprintf(format, args...)))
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
		rest := s.source[s.at:]
		if c := rest[0]; c > ' ' && c < utf8.RuneSelf && c != '/' {
			return c
		}
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case r == ' ' || isSpace(r):
		case strings.HasPrefix(rest, "//"):
			if size = strings.IndexAny(rest, "\r\n"); size < 0 {
				size = len(rest)
			}
		case strings.HasPrefix(rest, "/*"):
			inside, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				s.invalid(s.at, "a comment is never closed")
			}
			size = len("/*") + len(inside) + len("*/")
		default:
			return rest[0]
		}
		s.at += size
	}
	return 0
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == byteOrderMark }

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

// sees reports whether that keyword is next, in any case.
func (s *scanner) sees(keyword string) bool {
	s.peek()
	return strings.EqualFold(s.source[s.at:s.wordEnd()], keyword)
}

func (s *scanner) unexpected(wanted string) {
	if s.peek() == 0 {
		s.invalid(s.at, "want %s, but the file ends", wanted)
	}
	s.invalid(s.at, "want %s, found %s", wanted, text.Brief(s.source[s.at:max(s.at+1, s.wordEnd())]))
}

// next returns the next word, if a word is next.
func (s *scanner) next() (w word, ok bool) {
	if s.peek() == '"' {
		end := s.quoteEnd()
		if end < 0 {
			s.invalid(s.at, "a quote is not closed on its line")
		}
		w, s.at = word{s.source[s.at+1 : end], s.at}, end+1
		return w, true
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

// quoteEnd returns the offset at which the next quote is closed, or -1 if that is not on its line.
func (s *scanner) quoteEnd() int {
	end := s.at + 1 + strings.IndexAny(s.source[s.at+1:], "\"\r\n")
	if end == s.at || s.source[end] != '"' {
		return -1
	}
	return end
}

// token returns the next word or mark. At the end of the file, or at a brace, there is none.
func (s *scanner) token() (w word, ok bool) {
	switch s.peek() {
	case 0, '{', '}':
		return word{}, false
	case '(', ')', '[', ']', ',', ';', '|':
		s.at++
		return word{s.source[s.at-1 : s.at], s.at - 1}, true
	}
	return s.next()
}

// closesAgain reports whether the statement has another ")" on this line after the next, which is then part of a label.
func (s *scanner) closesAgain() bool {
	rest := s.source[s.at+1:]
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
		}
		lineIsBlank = c == '\n' || c == '\r' || lineIsBlank && c <= ' '
	}
	s.invalid(start, `a property does not end with ";", or has a quote that is never closed`)
	return word{}
}
