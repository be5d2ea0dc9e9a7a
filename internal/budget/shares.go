package budget

import "math"

// Distributions.
const (
	// Outcomes bounds the outcomes of any result: 2^26 by default.
	Outcomes Share = 1.0 / 64

	// Growing bounds the outcomes and weights of a result whose size is not known
	// until it is built. Its input may be as large, and so may its copy as it grows.
	Growing Share = 5.0 / 16

	// Remembered bounds the states and transitions that Iterate and Within keep for reuse.
	// Within must keep the states of two steps.
	Remembered Share = 1.0 / 8

	// Counted bounds the number of things that each take a callback or a
	// search to find, so that a runaway stops in seconds: 2^24 by default.
	Counted Share = 1.0 / 256

	// result leaves room for an input as large.
	result Share = 1.0 / 2
)

// Sums and pools. The first two hold only where a limit is set.
const (
	// Sum bounds the result of a sum, and so the partial sum that it is made from.
	Sum Share = 1.0 / 3

	// Transform bounds the working space of one transform. A larger product goes in blocks.
	Transform Share = 1.0 / 5

	// PoolStates bounds the states of a pool at one face, with their weights. Those of the face
	// before take as much, and both lie in many small slices that are up to half empty.
	PoolStates Share = 1.0 / 8

	// Splits bounds the ways to split a group of pools before a face, and those at
	// it: 2^21 by default.
	Splits Share = 1.0 / 2048

	// Moves bounds the product of the two, which only takes time: 2^32 by default, or minutes.
	Moves Share = 1
)

// Loops and games. The states are found first, and then solved.
const (
	// LoopStates and LoopTransitions bound the size of a model: 2^23 and 2^26 by default.
	// They leave room for what the solvers hold for each, and stop a runaway in seconds.
	LoopStates      Share = 1.0 / 512
	LoopTransitions Share = 1.0 / 64

	// LoopModel bounds the bytes of its states, actions, steps and rewards.
	LoopModel Share = 7.0 / 32

	// LoopLongWeights bounds the bytes of the long weights and rewards that its callbacks
	// return. Steps with the same odds share their memory, but take time all the same.
	LoopLongWeights Share = 1.0 / 16

	// LoopNumbers bounds the bytes of the exact numbers that one stage of a solve holds.
	// The next stage may build as many before those are dropped.
	LoopNumbers Share = 1.0 / 4

	// CycleEquations bounds the bytes of the linear system of one cycle, without its numbers.
	CycleEquations Share = 3.0 / 4

	// CycleTerms bounds the entries of its factors, of about 24 bytes each: 2^25 by default.
	CycleTerms Share = 1.0 / 128

	// CycleHope bounds the products of limbs, a few seconds' worth by default, that are
	// spent on a cycle whose answer fits only if it turns out shorter than its bound.
	CycleHope Share = 3.0 / 4
)

// Networks. The tables of a question are sized before they are built, so
// [ResultBytes] bounds them.
const (
	// LawEntries bounds the chances that one variable's law lists, and so the calls
	// of a network.Fold's step: 2^24 by default.
	LawEntries Share = 1.0 / 256

	// LawBytes bounds the memory of one variable's law and its values, with the
	// decision diagram that it is made from.
	LawBytes Share = 3.0 / 8

	// ReorderEdges bounds the edges that are added to that diagram in search of a better order.
	ReorderEdges Share = 1.0 / 2048
)

// ResultBytes bounds the weights of a result whose size is known before it is
// built. That is no runaway, so unless GOMEMLIMIT is set it may take the whole budget.
func ResultBytes() int64 {
	bytes := byDefault
	if IsSet() {
		bytes = result.Bytes()
	}
	return min(bytes, math.MaxInt/8) // so that an int counts the bits
}
