package graph

import "github.com/odds/odds/internal/budget"

// Networks. The tables of a question are sized before they are built, so
// [budget.ResultBytes] bounds them.
const (
	// lawEntries bounds the chances that one variable's law lists, and so the calls
	// of a network.Fold's step: 2^24 by default.
	lawEntries budget.Share = 1.0 / 256

	// lawBytes bounds the memory of one variable's law and its values, with the
	// decision diagram that it is made from.
	lawBytes budget.Share = 3.0 / 8

	// reorderEdges bounds the edges that are added to that diagram in search of a better order.
	reorderEdges budget.Share = 1.0 / 2048
)
