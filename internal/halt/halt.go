// Package halt gives up on a long computation from any depth.
//
// A solve, a query or a roll can fail at any stage: its context ends, it passes a limit, or what
// it was told turns out to be impossible. Nothing is then worth keeping, so the inner
// packages unwind by a panic, as go/parser does, and the public call turns that into its error.
package halt

import (
	"context"

	"github.com/odds/odds/internal/fault"
)

type reason struct{ err error }

// On gives up with err, unless it is nil.
func On(err error) {
	if err != nil {
		panic(reason{err})
	}
}

// Must returns v, or gives up with err.
func Must[T any](v T, err error) T {
	On(err)
	return v
}

// Check gives up if ctx has ended.
func Check(ctx context.Context) { On(ctx.Err()) }

// Need gives up unless the argument called what is present.
func Need(what string, present bool) {
	if !present {
		On(fault.Nil(what))
	}
}

// Catch calls solve, and returns the error with which it gave up, if it did.
// Any other panic passes through.
func Catch(solve func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case reason:
			err = r.err
		default:
			panic(r)
		}
	}()
	solve()
	return nil
}
