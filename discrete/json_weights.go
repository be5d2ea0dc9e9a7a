package discrete

import (
	"math"
	"math/big"
	"reflect"
	"strconv"
	"strings"

	"github.com/odds/odds/discrete/internal/strictjson"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// A document is refused if reading it would take more than both of these. Memory
// is cheap below the first, and below the second it is in proportion.
const (
	maxSwollenBytes = 256 << 20
	maxSwelling     = 100
)

// storedWeights are the weights of a document, as digits with no leading zeros.
// So 0 is empty.
type storedWeights struct {
	digits   []string
	positive int // how many are not 0
	bits     int // enough for the longest
}

// scanWeights consumes items.
func scanWeights(items []string) storedWeights {
	s, longest := storedWeights{digits: items}, 0
	for i, item := range items {
		digits, isString := strictjson.Unquote(item)
		if !isString || digits == "" || strings.ContainsFunc(digits, func(r rune) bool { return r < '0' || r > '9' }) {
			halt.Invalid(`weight %s at index %d; "weights" holds only digits in quotes, such as "3"`, text.Brief(digits), i)
		}
		s.digits[i] = strings.TrimLeft(digits, "0")
		if s.digits[i] != "" {
			s.positive++
		}
		longest = max(longest, len(s.digits[i]))
	}
	s.bits = int(math.Ceil(float64(longest) * math.Log2(10)))
	return s
}

// checkSize halts with ErrTooLarge if the weights, and as many outcomes of that many bytes,
// are out of proportion to their document or past the limits of any Discrete.
func (s storedWeights) checkSize(outcomeBytes uintptr, documentBytes int) {
	size := float64(s.positive)*float64(s.bits)/8 + float64(len(s.digits))*float64(outcomeBytes)
	if size > max(maxSwollenBytes, maxSwelling*float64(documentBytes)) {
		halt.With(ErrTooLarge, "%d bytes of JSON would swell to %.0f MiB, as %d outcomes of %d bytes with weights of up to %d bits; "+
			`to open it anyway, decode "outcomes" and "weights" yourself and call FromBigInts`,
			documentBytes, size/(1<<20), len(s.digits), outcomeBytes, s.bits)
	}
	halt.On(weights.CheckSize(float64(s.positive), float64(s.bits)))
}

// dropWeightless moves the outcomes whose weights are not 0 to the front of list, and returns them.
func (s storedWeights) dropWeightless(list reflect.Value) reflect.Value {
	kept := 0
	for i, digits := range s.digits {
		if digits == "" {
			continue
		}
		if kept < i {
			list.Index(kept).Set(list.Index(i))
		}
		kept++
	}
	return list.Slice(0, kept)
}

// parse returns the weights that are not 0.
func (s storedWeights) parse() weights.Vec {
	ws, cell := weights.Make(s.positive, weights.WidthFor(s.bits)), 0
	for _, digits := range s.digits {
		switch {
		case digits == "":
			continue
		case len(digits) <= weights.WordDigits:
			word, _ := strconv.ParseUint(digits, 10, 64)
			ws.At(cell)[0] = big.Word(word)
		default:
			ws.At(cell).Set(weights.ParseDecimal(digits).Bits())
		}
		cell++
	}
	return ws
}
