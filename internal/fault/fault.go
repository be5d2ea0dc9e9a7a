// Package fault holds the sentinel errors and the one shape that every error
// of the library has: "function: sentinel: cause".
package fault

import (
	"errors"
	"fmt"
)

// Package discrete exports and documents these.
var (
	ErrInvalid  = errors.New("invalid argument")
	ErrEmpty    = errors.New("no possible outcome")
	ErrOverflow = errors.New("outcome overflows its type")
	ErrTooLarge = errors.New("too large")
)

// Package continuous exports and documents these.
var (
	ErrNoMass       = errors.New("no mass")
	ErrImproper     = errors.New("density cannot be normalised")
	ErrBound        = errors.New("envelope does not fit")
	ErrNotConverged = errors.New("not converged")
)

// New returns an error that wraps sentinel and gives its cause.
func New(sentinel error, format string, args ...any) error {
	return fmt.Errorf("%w: %s", sentinel, fmt.Sprintf(format, args...))
}

// Op names the function that the user called, as in "bind.Map".
type Op string

// Inner is the Op of code that does not know that name. Its errors are a [Halt], to
// which the public function adds its own: see package halt.
const Inner Op = ""

// A Halt is an error that is on its way up to the public function, as a panic.
type Halt struct{ Err error }

func (h Halt) Error() string { return h.Err.Error() }
func (h Halt) Unwrap() error { return h.Err }

// New returns an error of op that wraps sentinel and gives its cause.
//
//go:noinline
func (op Op) New(sentinel error, format string, args ...any) error {
	return op.Wrap(New(sentinel, format, args...))
}

// Wrap puts op's name before err. It returns nil for nil.
//
//go:noinline
func (op Op) Wrap(err error) error {
	switch {
	case err == nil:
		return nil
	case op == Inner:
		return Halt{err}
	}
	return fmt.Errorf("%s: %w", op, err)
}

// Check panics with op.Wrap(err) unless err is nil.
func (op Op) Check(err error) {
	if err != nil {
		panic(op.Wrap(err))
	}
}

// Count refuses a negative count; what names the argument.
func Count(what string, n int) error {
	if n < 0 {
		return New(ErrInvalid, "%s is %d, want 0 or more", what, n)
	}
	return nil
}

// Nil reports that the argument called what is nil.
//
//go:noinline
func Nil(what string) error {
	return New(ErrInvalid, "%s is nil", what)
}

// Need panics with [Nil] unless the argument called what is present.
func (op Op) Need(what string, present bool) {
	if !present {
		op.lacks(what)
	}
}

// lacks is apart so that Need is inlined.
func (op Op) lacks(what string) { panic(op.Wrap(Nil(what))) }
