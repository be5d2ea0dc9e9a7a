package budget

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
