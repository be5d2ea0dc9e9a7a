// Package halt gives up on a question from any depth.
//
// A question can fail at any stage: its context ends, its facts turn out to be
// impossible, or it passes a limit. Nothing is then worth keeping, so the inner
// packages unwind by a panic, and the public call turns that into its error.
package halt

import "context"

type reason struct{ err error }

// On gives up with err, unless it is nil.
func On(err error) {
	if err != nil {
		panic(reason{err})
	}
}

// Check gives up if ctx has ended.
func Check(ctx context.Context) { On(ctx.Err()) }

// Catch calls f, and returns the error with which it gave up, if it did.
// Any other panic passes through.
func Catch(f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			gaveUp, ok := r.(reason)
			if !ok {
				panic(r)
			}
			err = gaveUp.err
		}
	}()
	f()
	return nil
}
