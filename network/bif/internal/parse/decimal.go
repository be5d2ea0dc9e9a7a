package parse

import (
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/weights"
)

// A decimal is digits/10^places. Its digits are in short if they fit, and else in long.
type decimal struct {
	short  big.Word
	long   *big.Int
	places int
}

func (d decimal) isZero() bool { return d.short == 0 && d.long == nil }

// MaxPlaces is the most decimal places of a number. No float64 has more than 1,074 when printed in full.
const MaxPlaces = 5000

// decimal reads a number that is 0 or more, and is below 10.
func (s *scanner) decimal(w word) decimal {
	rest, negative := strings.CutPrefix(w.text, "-")
	if !negative {
		rest = strings.TrimPrefix(rest, "+")
	}
	whole, rest := cutDigits(rest)
	fraction := ""
	if after, ok := strings.CutPrefix(rest, "."); ok {
		fraction, rest = cutDigits(after)
	}
	exponent, ok := parseExponent(rest)
	if !ok || whole == "" && fraction == "" {
		s.invalid(w.at, `want a number or ";", found %v`, w)
	}
	whole, fraction = strings.TrimLeft(whole, "0"), strings.TrimRight(fraction, "0")
	places := int64(len(fraction)) - exponent
	if whole == "" {
		fraction = strings.TrimLeft(fraction, "0")
	}
	switch digits := len(whole) + len(fraction); {
	case digits == 0:
	case negative:
		s.invalid(w.at, "%v is negative", w)
	case int64(digits) > places+1:
		s.invalid(w.at, "%v is more than 1", w)
	case places > MaxPlaces:
		s.failAt(w.at, fault.ErrTooLarge, "%v has more than %d decimal places", w, MaxPlaces)
	case digits > weights.WordDigits:
		return decimal{long: weights.ParseDecimal(whole + fraction), places: int(places)}
	default:
		return decimal{short: appendDigits(appendDigits(0, whole), fraction), places: int(places)}
	}
	return decimal{}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func cutDigits(s string) (digits, rest string) {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return s[:n], s[n:]
}

func appendDigits(n big.Word, digits string) big.Word {
	for i := range len(digits) {
		n = 10*n + big.Word(digits[i]-'0')
	}
	return n
}

// parseExponent reads "e-7" and its like, or nothing. One past 32 bits is clamped.
func parseExponent(s string) (exponent int64, ok bool) {
	if s == "" || s[0] != 'e' && s[0] != 'E' {
		return 0, s == ""
	}
	exponent, err := strconv.ParseInt(s[1:], 10, 32)
	return exponent, err == nil || errors.Is(err, strconv.ErrRange)
}
