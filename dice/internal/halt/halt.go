// Package halt gives up on a roll from any depth.
//
// Any step can find that a roll is misspelled, too large or past the range of int. Nothing
// is then worth keeping, so the inner packages unwind by a panic, and package dice reports the error.
package halt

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

// Catch calls f, and returns the error with which it gave up, if it did.
// Any other panic passes through.
func Catch(f func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case reason:
			err = r.err
		default:
			panic(r)
		}
	}()
	f()
	return nil
}
