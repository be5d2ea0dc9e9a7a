package budget

import "math"

// Where no limit is set, the collector lets the heap grow to twice what is in use.
// So what a call holds while it may yet be refused stays under half of the budget.

// Distributions.
const (
	// Outcomes bounds the outcomes of any result: 2^26 by default.
	Outcomes Share = 1.0 / 64

	// Growing bounds the outcomes and weights of a result whose size is not known
	// until it is built. Its input may be as large, and so may its copy as it grows.
	Growing Share = 5.0 / 16

	// Remembered bounds the states and transitions that Iterate keeps for reuse.
	Remembered Share = 1.0 / 8

	// Counted bounds the number of things that each take a callback or a
	// search to find, so that a runaway stops in seconds: 2^24 by default.
	Counted Share = 1.0 / 256

	// result leaves room for an input as large.
	result Share = 1.0 / 2
)

// ResultBytes bounds the weights of a result whose size is known before it is
// built. That is no runaway, so unless a limit is set it may take the whole budget.
func ResultBytes() int64 {
	bytes, isSet := Whole()
	if isSet {
		bytes = result.Bytes()
	}
	return min(bytes, math.MaxInt/8) // so that an int counts the bits
}
