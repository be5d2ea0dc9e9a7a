package strictjson

import (
	"encoding/json"
	"errors"
	"math/big"
	"reflect"
	"strings"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// writeBigNumbers stores outcomes of type *big.Rat and *big.Int as strings such as "-3/2" and "7".
// Their own methods are not used: they read "010/3" as octal, and "1e999999" as a million digits.
func writeBigNumbers(list reflect.Value) []byte {
	spelled := make([]string, list.Len())
	for i := range spelled {
		if list.Index(i).IsNil() {
			halt.Invalid("outcome at index %d is nil, which is no number", i)
		}
		spelled[i] = spell(list.Index(i))
	}
	return halt.Must(json.Marshal(spelled))
}

func spell(number reflect.Value) string {
	if r, isRat := number.Interface().(*big.Rat); isRat {
		return r.RatString()
	}
	return number.Interface().(*big.Int).String()
}

// readBigNumber is [readOutcome] for a big number. An integer needs no quotes.
func readBigNumber(item string, v reflect.Value) (identity any, err error) {
	s, _ := Unquote(item)
	r := ParseFraction(s)
	switch {
	case r != nil && v.Type() == reflect.TypeFor[*big.Rat]():
		v.Set(reflect.ValueOf(r))
	case r != nil && r.IsInt():
		v.Set(reflect.ValueOf(r.Num()))
	default:
		return nil, errors.New(`is not a number of its type; want an integer such as "7", or for a *big.Rat a fraction such as "-3/2"`)
	}
	return spelling(spell(v)), nil
}

// ParseFraction returns the number that s spells in decimal, as 7 or -3/2, or else nil.
func ParseFraction(s string) *big.Rat {
	s, isNegative := strings.CutPrefix(s, "-")
	above, below, isFraction := strings.Cut(s, "/")
	if !isFraction {
		below = "1"
	}
	num, den := weights.ParseDecimal(above), weights.ParseDecimal(below)
	if num == nil || den == nil || den.Sign() == 0 {
		return nil
	}
	r := weights.Fraction(num, den)
	if isNegative {
		r.Neg(r)
	}
	return r
}
