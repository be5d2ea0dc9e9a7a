package discrete

import (
	"fmt"
	"math/big"
	"reflect"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/odds/odds/discrete/internal/strictjson"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

const formatVersion = 1

// marshalJSON takes the outcomes as a slice of any type. It puts numbers in strings,
// because most readers of JSON round to a float64.
func marshalJSON(op fault.Op, list any, b *pmf.Body) (_ []byte, err error) {
	if b == nil {
		return []byte("null"), nil
	}
	defer halt.Return(op, &err)
	halt.On(b.Check(theDistribution))
	outcomes := strictjson.Write(reflect.ValueOf(list))
	const keys, shortWeight = 64, 8 // bytes; a guess that spares most documents a copy
	data := make([]byte, 0, keys+len(outcomes)+b.Len()*shortWeight)
	data = fmt.Appendf(data, `{"version":%d,"outcomes":`, formatVersion)
	data = append(append(data, outcomes...), `,"weights":[`...)
	for i := range b.Len() {
		if i > 0 {
			data = append(data, ',')
		}
		data = append(appendDigits(append(data, '"'), b.Weight(i)), '"')
	}
	return fmt.Appendf(data, `],"evidence":"%s"}`, b.Evidence().Rat().RatString()), nil
}

func appendDigits(data []byte, w weights.Nat) []byte {
	if word, fits := w.Word(); fits {
		return strconv.AppendUint(data, uint64(word), 10)
	}
	return w.View(new(big.Int)).Append(data, 10)
}

func marshalText(list any, b *pmf.Body) ([]byte, error) {
	data, err := marshalJSON("discrete.MarshalText", list, b)
	if err != nil {
		return nil, err
	}
	// JSON leaves bare some characters that XML cannot hold, and that some writers of YAML garble.
	escaped := make([]byte, 0, len(data))
	for _, r := range string(data) {
		if strconv.IsPrint(r) {
			escaped = utf8.AppendRune(escaped, r)
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				escaped = fmt.Appendf(escaped, `\u%04x`, unit)
			}
		}
	}
	return escaped, nil
}
