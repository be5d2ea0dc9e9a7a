// Package halt gives up on a computation from any depth.
//
// A solve, a query or a reading can fail at any stage: its context ends, it passes a limit, or
// what it was told makes no sense. Nothing is then worth keeping, so the inner packages
// unwind by a panic, as go/parser does. The public function defers [Return] or [Panic],
// which turns that into its own error.
package halt

import (
	"context"

	"github.com/odds/odds/internal/fault"
)

// On gives up with err, unless it is nil.
func On(err error) {
	if err != nil {
		panic(fault.Halt{Err: err})
	}
}

// With gives up with an error that wraps sentinel and gives its cause.
func With(sentinel error, format string, args ...any) { On(fault.New(sentinel, format, args...)) }

// Invalid is [With] for ErrInvalid.
func Invalid(format string, args ...any) { With(fault.ErrInvalid, format, args...) }

// Must returns v, or gives up with err.
func Must[T any](v T, err error) T {
	On(err)
	return v
}

// Check gives up if ctx has ended.
func Check(ctx context.Context) { On(ctx.Err()) }

// Need gives up unless the argument called what is present.
func Need(what string, present bool) { fault.Inner.Need(what, present) }

// Return, when deferred, ends a halt by setting *err to its error, under op's name.
func Return(op fault.Op, err *error) {
	if cause := causeOf(recover()); cause != nil {
		*err = op.Wrap(cause)
	}
}

// Panic, when deferred, turns a halt into a panic with its error, under op's name.
func Panic(op fault.Op) { op.Check(causeOf(recover())) }

// Catch calls f, and returns the error with which it gave up, if it did.
func Catch(f func()) (err error) {
	defer func() { err = causeOf(recover()) }()
	f()
	return nil
}

// causeOf lets any panic but a halt pass through.
func causeOf(recovered any) error {
	h, isHalt := recovered.(fault.Halt)
	if recovered != nil && !isHalt {
		panic(recovered)
	}
	return h.Err
}
