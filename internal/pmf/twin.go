package pmf

import (
	"reflect"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/text"
)

// Inside a struct, an array or an interface, a *big.Rat or a *big.Int is an address, as it is
// to ==. A twin of an outcome differs from it only by such addresses. To give one the
// chance 0 would mislead, so a question about it is refused.

// Ask is [Position] for a user's question. It panics under op if v is a twin of an outcome.
func Ask[T comparable](op fault.Op, d Dist[T], v T) int {
	i := Position(d, v)
	if i < 0 && mayNest(reflect.TypeFor[T]().Kind()) {
		RefuseTwin(op, d.outcomes, v)
	}
	return i
}

func mayNest(k reflect.Kind) bool {
	return k == reflect.Struct || k == reflect.Array || k == reflect.Interface
}

// sameByValue is ==, but for big numbers. It sets *met if it comes to one.
// RefuseTwin panics under op if v, which is not in a list of outcomes, is a twin of one.
func RefuseTwin(op fault.Op, list, v any) {
	hasNumber := false
	byValue := func(a, b reflect.Value) bool {
		if !IsNumberType(a.Type()) {
			return a.Equal(b)
		}
		hasNumber = true // NewAt reads unexported fields too
		return sameNumber(reflect.NewAt(a.Type().Elem(), a.UnsafePointer()).Interface(), reflect.NewAt(b.Type().Elem(), b.UnsafePointer()).Interface())
	}
	asked := reflect.ValueOf(v)
	isOther := func(_ int, outcome reflect.Value) bool {
		return !Matches(asked, reflect.ValueOf(outcome.Interface()), byValue)
	}
	if Matches(asked, asked, byValue) && hasNumber && !EveryPart(reflect.ValueOf(list), isOther) {
		panic(op.New(fault.ErrInvalid, "%s is an outcome but for the address of a *big.Rat or *big.Int inside it, and == tells those apart; "+
			"use the same pointer, or hold the number as a string", text.Brief(v)))
	}
}
