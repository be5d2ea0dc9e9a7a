package notation

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/odds/odds/internal/halt"

	"github.com/odds/odds/internal/fault"
)

// A scanner reads tokens, passing over the spaces and comments between them. A copy of it
// can look ahead. The first mistake halts the parse, so the grammar need not check each step.
type scanner struct {
	typed string
	text  string // one byte for each character of typed: see [plain]
	next  int    // where the next token starts
	end   int    // where the last one ended
}

// The bytes that stand for characters with no ASCII form of one byte.
const (
	atMost   = "\x01" // ≤
	atLeast  = "\x02" // ≥
	unequal  = "\x03" // ≠
	ellipsis = "\x04" // …
	unknown  = "\x7f"
)

// plain returns the lower-case ASCII that r stands for on phones, word processors
// and East Asian keyboards.
func plain(r rune) rune {
	switch {
	case 'A' <= r && r <= 'Z':
		return r + 'a' - 'A'
	case ' ' <= r && r <= '~', r == '\n':
		return r
	case '！' <= r && r <= '～':
		return plain(r + '!' - '！')
	}
	switch r {
	case '‐', '‑', '‒', '–', '—', '−', '﹣':
		return '-'
	case '×', '✕', '∗', '⋅':
		return '*'
	case '÷':
		return '/'
	case '≤', '⩽', '≦':
		return rune(atMost[0])
	case '≥', '⩾', '≧':
		return rune(atLeast[0])
	case '≠':
		return rune(unequal[0])
	case '…':
		return rune(ellipsis[0])
	}
	if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
		return ' '
	}
	return rune(unknown[0])
}

func newScanner(typed string) scanner {
	s := scanner{typed: typed, text: strings.Map(plain, typed)}
	s.advance(0)
	return s
}

// advance consumes a token of n bytes.
func (s *scanner) advance(n int) {
	s.end = s.next + n
	inComment := false
	for s.next = s.end; s.next < len(s.text); s.next++ {
		c := s.text[s.next]
		inComment = c == '#' || inComment && c != '\n'
		if !inComment && c != ' ' && c != '\n' {
			return
		}
	}
}

// peek returns the first byte of the next token, or 0 if there is none.
func (s *scanner) peek() byte {
	if s.next == len(s.text) {
		return 0
	}
	return s.text[s.next]
}

// sees reports whether token comes next.
func (s *scanner) sees(token string) bool {
	return s.peek() == token[0] && strings.HasPrefix(s.text[s.next:], token)
}

// accept consumes the first of tokens that comes next, if any does.
func (s *scanner) accept(tokens ...string) bool {
	for _, token := range tokens {
		if s.sees(token) {
			s.advance(len(token))
			return true
		}
	}
	return false
}

// require consumes token, which must come next. The error says what could have stood there.
func (s *scanner) require(token, what string) {
	found := s.accept(token)
	if !found {
		s.expected(what)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// number consumes digits if they come next.
func (s *scanner) number() (n int, ok bool) {
	end := len(s.text) - len(strings.TrimLeft(s.text[s.next:], "0123456789"))
	if end == s.next {
		return 0, false
	}
	n, err := strconv.Atoi(s.text[s.next:end])
	if err != nil {
		fail(s.next, fault.ErrTooLarge, "the number does not fit an int")
	}
	s.advance(end - s.next)
	return n, true
}

// integer consumes a number, and its sign if it has one.
func (s *scanner) integer() (n int, ok bool) {
	before := *s
	negative := s.accept("-")
	n, ok = s.number()
	if !ok {
		*s = before
	}
	if negative {
		n = -n
	}
	return n, ok
}

// labels consumes any text in square brackets.
func (s *scanner) labels() {
	for s.sees("[") {
		length := strings.IndexByte(s.text[s.next:], ']')
		if length < 0 {
			invalid(s.next, `expected "]" to end the label that starts here`)
		}
		s.advance(length + 1)
	}
}

// spelling returns what was typed between two positions.
func (s *scanner) spelling(from, to int) string { return string([]rune(s.typed)[from:to]) }

// fail halts with an error that names a position in the roll.
func fail(at int, sentinel error, format string, args ...any) {
	halt.With(sentinel, "at position %d: %s", at+1, fmt.Sprintf(format, args...))
}

func invalid(at int, format string, args ...any) { fail(at, fault.ErrInvalid, format, args...) }

// wordAhead matches a word, which is longer than any modifier.
var wordAhead = regexp.MustCompile(`^[a-z]{3}`)

func (s *scanner) expected(what string) {
	found := "the end"
	if s.next < len(s.text) {
		found = strconv.Quote(s.spelling(s.next, s.next+1))
	}
	if wordAhead.MatchString(s.text[s.next:]) {
		found += `; advantage is 2d20kh and disadvantage 2d20kl, and a word that changes nothing goes in [brackets]`
	}
	invalid(s.next, "expected %s, found %s", what, found)
}
