// Package budget says how much memory one call may take, and shares that out.
//
// Running out of memory kills a Go process, so a call that would pass its share
// refuses with ErrTooLarge. That stops a runaway: a model whose size grows without
// bound. The budget is Go's own memory limit, which users already know how to set.
// shares.go has every share.
package budget

import (
	"fmt"
	"math"
	"math/bits"
	"runtime/debug"

	"github.com/odds/odds/internal/fault"
)

// byDefault is the budget where no limit is set: 4 GiB, or 1 GiB with 32-bit addresses.
const byDefault int64 = 1 << (28 + bits.UintSize/16)

// Whole returns the budget in bytes, and whether the program or its user set it.
// It takes a lock of the runtime, so a loop asks once.
func Whole() (bytes int64, isSet bool) {
	limit := debug.SetMemoryLimit(-1)
	if limit == math.MaxInt64 {
		return byDefault, false
	}
	return min(limit, math.MaxInt), true
}

// A Share, times the budget in bytes, is a limit on bytes or on a number of things.
// So a share of 1/64 in 4 GiB allows 2^26 outcomes.
type Share float64

// Bytes returns the limit of a share that bounds memory.
func (s Share) Bytes() int64 {
	whole, _ := Whole()
	return int64(float64(s) * float64(whole))
}

// MostNumbered keeps the number of an outcome, a state or a transition within an int32.
const MostNumbered = 1 << 30

// Count returns the limit of a share that bounds a number of things. By default that is
// the same on every machine, since other shares bound their bytes.
func (s Share) Count() int {
	if _, isSet := Whole(); !isSet {
		return int(min(s*(4<<30), MostNumbered))
	}
	return int(min(s.Bytes(), MostNumbered))
}

// Refusal returns the ErrTooLarge of a call that has run out of its share. The
// cause says what filled the memory, and may end with advice.
func Refusal(cause string, args ...any) error {
	whole, _ := Whole()
	return fault.New(fault.ErrTooLarge, "%s; the memory budget is %s, and GOMEMLIMIT raises it",
		fmt.Sprintf(cause, args...), Size(whole))
}

// Size shows a number of bytes in a message.
func Size[N int | int64 | float64](bytes N) string {
	if mib := float64(bytes) / (1 << 20); mib < 1000 {
		return fmt.Sprintf("%.3g MiB", mib)
	}
	return fmt.Sprintf("%.3g GiB", float64(bytes)/(1<<30))
}
