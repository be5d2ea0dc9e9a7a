// Package share has the shares of the memory budget for loops and games.
package share

import "github.com/odds/odds/internal/budget"

// Loops and games. The states are found first, and then solved.
const (
	// LoopStates and LoopTransitions bound the size of a model: 2^23 and 2^26 by default.
	// They leave room for what the solvers hold for each, and stop a runaway in seconds.
	LoopStates      budget.Share = 1.0 / 512
	LoopTransitions budget.Share = 1.0 / 64

	// LoopModel bounds the bytes of its states, actions, steps and rewards.
	LoopModel budget.Share = 7.0 / 32

	// LoopLongWeights bounds the bytes of the long weights and rewards that its callbacks
	// return. Steps with the same odds share their memory, but take time all the same.
	LoopLongWeights budget.Share = 1.0 / 16

	// LoopNumbers bounds the bytes of the exact numbers that one stage of a solve holds.
	// The next stage may build as many before those are dropped.
	LoopNumbers budget.Share = 1.0 / 4

	// CycleEquations bounds the bytes of the linear system of one cycle, without its numbers.
	CycleEquations budget.Share = 3.0 / 4

	// CycleTerms bounds the entries of its factors, of about 24 bytes each: 2^25 by default.
	CycleTerms budget.Share = 1.0 / 128

	// CycleHope bounds the products of limbs, a few seconds' worth by default, that are
	// spent on a cycle whose answer fits only if it turns out shorter than its bound.
	CycleHope budget.Share = 3.0 / 4
)
