package continuous

import (
	"math"
	"reflect"

	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
)

// constructible is a type of this package whose zero value is of no use.
type constructible interface{ isZero() bool }

// checkDensity refuses a density that could not be called.
func checkDensity(what string, d Density) error {
	if v := reflect.ValueOf(d); d == nil || (v.Kind() == reflect.Func || v.Kind() == reflect.Pointer) && v.IsNil() {
		return fault.Nil(what)
	}
	if c, ok := d.(constructible); ok && c.isZero() {
		return fault.New(fault.ErrInvalid, "%s is a zero %T, not one from its constructor", what, d)
	}
	return nil
}

// constructed panics if a method was called on a zero value.
func constructed(op fault.Op, isZero bool) {
	if isZero {
		panic(zeroValue(op))
	}
}

func zeroValue(op fault.Op) error {
	return op.New(fault.ErrInvalid, "the receiver is nil or a zero value, not one from its constructor")
}

func checkFinite(what string, x float64) error {
	if !numeric.Finite(x) {
		return fault.New(fault.ErrInvalid, "%s is %v, want a finite number", what, x)
	}
	return nil
}

func checkPositive(what string, x float64) error {
	if !(0 < x && x <= math.MaxFloat64) {
		return fault.New(fault.ErrInvalid, "%s is %v, want a finite number above 0", what, x)
	}
	return nil
}

// checkWeight refuses what can't be a weight or a count. An index below 0 is
// left out of the message.
func checkWeight(what string, index int, w float64) error {
	switch {
	case 0 <= w && w <= math.MaxFloat64:
		return nil
	case index < 0:
		return fault.New(fault.ErrInvalid, "%s is %v, want a finite number of 0 or more", what, w)
	}
	return fault.New(fault.ErrInvalid, "%s at index %d is %v, want a finite number of 0 or more", what, index, w)
}

// checkQuantile is [constructed], and also panics unless p is in [0, 1].
func checkQuantile(op fault.Op, isZero bool, p float64) {
	constructed(op, isZero)
	op.Check(pmf.CheckFloatChance("p", p))
}
