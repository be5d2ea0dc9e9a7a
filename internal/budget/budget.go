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
	"github.com/odds/odds/internal/halt"
)

// byDefault is the budget where no limit is set: 4 GiB, or 1 GiB with 32-bit addresses.
const byDefault int64 = 1 << (28 + bits.UintSize/16)

// Whole returns the budget in bytes. It takes a lock of the runtime, so a loop asks once.
func Whole() int64 {
	if limit := debug.SetMemoryLimit(-1); limit != math.MaxInt64 {
		return min(limit, math.MaxInt)
	}
	return byDefault
}

// A Share, times the budget in bytes, is a limit on bytes or on a number of things.
// So a share of 1/64 in 4 GiB allows 2^26 outcomes.
type Share float64

// Bytes returns the limit of a share that bounds memory.
func (s Share) Bytes() int64 { return int64(float64(s) * float64(Whole())) }

// MostNumbered keeps the number of an outcome, a state or a transition within an int32.
const MostNumbered = 1 << 30

// Count returns the limit of a share that bounds a number of things. By default that is
// the same on every machine, since other shares bound their bytes.
func (s Share) Count() int {
	if !IsSet() {
		return int(min(s*(4<<30), MostNumbered))
	}
	return int(min(s.Bytes(), MostNumbered))
}

// Refusal returns the ErrTooLarge of a call that has run out of its share. The
// cause says what filled the memory, and may end with advice.
func Refusal(cause string, args ...any) error {
	return fault.New(fault.ErrTooLarge, "%s; the memory budget is %s, and GOMEMLIMIT raises it",
		fmt.Sprintf(cause, args...), Size(Whole()))
}

// Refuse halts with a [Refusal].
func Refuse(cause string, args ...any) { halt.On(Refusal(cause, args...)) }

// IsSet reports whether the program or its user set the budget.
func IsSet() bool { return debug.SetMemoryLimit(-1) != math.MaxInt64 }

// Size shows a number of bytes in a message.
func Size[N int | int64 | float64](bytes N) string {
	if mib := float64(bytes) / (1 << 20); mib < 1000 {
		return fmt.Sprintf("%.3g MiB", mib)
	}
	return fmt.Sprintf("%.3g GiB", float64(bytes)/(1<<30))
}
