package discrete

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/odds/odds/discrete/internal/strictjson"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/weights"
)

const formatVersion = 1

// marshal puts numbers in strings, because most readers of JSON round to a float64.
func (c contents) marshal(op fault.Op) ([]byte, error) {
	if !c.outcomes.IsValid() {
		return []byte("null"), nil
	}
	outcomes, err := strictjson.Write(c.outcomes)
	if err != nil {
		return nil, op.Wrap(err)
	}
	const keys, shortWeight = 64, 8 // bytes; a guess that spares most documents a copy
	data := make([]byte, 0, keys+len(outcomes)+c.outcomes.Len()*shortWeight)
	data = fmt.Appendf(data, `{"version":%d,"outcomes":`, formatVersion)
	data = append(append(data, outcomes...), `,"weights":[`...)
	for i := range c.outcomes.Len() {
		if i > 0 {
			data = append(data, ',')
		}
		data = append(appendDigits(append(data, '"'), c.weights.At(i)), '"')
	}
	return fmt.Appendf(data, `],"evidence":"%s"}`, c.evidence.Rat().RatString()), nil
}

func appendDigits(data []byte, w weights.Nat) []byte {
	if word, fits := w.Word(); fits {
		return strconv.AppendUint(data, uint64(word), 10)
	}
	return w.View(new(big.Int)).Append(data, 10)
}

func (c contents) marshalText(op fault.Op) ([]byte, error) {
	data, err := c.marshal(op)
	if err != nil {
		return nil, err
	}
	return []byte(notInXML.Replace(string(data))), nil
}

// notInXML escapes the two characters that JSON leaves bare and XML cannot hold.
var notInXML = strings.NewReplacer("\ufffe", `\ufffe`, "\uffff", `\uffff`)
