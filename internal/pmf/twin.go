package pmf

import (
	"fmt"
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
	if i < 0 && mayHaveTwins(reflect.TypeFor[T]()) {
		RefuseTwin(op, d.body, d.outcomes, v)
	}
	return i
}

//go:noinline
func mayHaveTwins(t reflect.Type) bool { return !IsNumberType(t) && mayHold(t, IsNumberType) }

// RefuseTwin panics under op if v, which is not in a list of outcomes, is a twin of one.
// b is the Body of those outcomes, or nil.
func RefuseTwin(op fault.Op, b *Body, list, v any) {
	asked, hasNumber := spell(reflect.ValueOf(v))
	if !hasNumber {
		return
	}
	kept := new(later[map[string]bool])
	if b != nil && b.len > Few {
		kept = &b.cached().spellings
	}
	spellings := kept.get(0, func() *map[string]bool {
		all := map[string]bool{}
		for _, outcome := range reflect.ValueOf(list).Seq2() {
			spelling, _ := spell(reflect.ValueOf(outcome.Interface()))
			all[string(spelling)] = true
		}
		return &all
	})
	if (*spellings)[string(asked)] {
		panic(op.New(fault.ErrInvalid, "%s is an outcome but for the address of a *big.Rat or *big.Int inside it, and == tells those apart; "+
			"use the same pointer, or hold the number as a string", text.Brief(v)))
	}
}

// spell writes v out with its big numbers by value, so that twins are spelled alike.
func spell(v reflect.Value) (b []byte, hasNumber bool) {
	Matches(v, v, func(part, _ reflect.Value) bool {
		switch b = append(b, part.Type().String()+":"...); {
		case IsNumberType(part.Type()):
			num, den := termsOf(reflect.NewAt(part.Type().Elem(), part.UnsafePointer()).Interface()) // even from an unexported field
			b, hasNumber = fmt.Appendf(b, "%x/%x;", num, den), true
		case part.Kind() == reflect.Pointer:
			b = fmt.Appendf(b, "%x;", part.Pointer())
		default:
			b = fmt.Appendf(b, "%#v;", part)
		}
		return true
	})
	return b, hasNumber
}
