// Package linsolve solves the linear systems of Markov chains exactly.
//
// Once the values of a few unknowns are known, the others follow one at a time, each
// from an equation in which it is the only unknown left. Those few are the seeds
// (peel.go). Equations have few terms and short weights, so each of the others takes
// time in proportion to its length (substitute.go).
//
// A path, a ring or a chain that falls back to its start needs one or two seeds, which
// are found by shooting (shoot.go). A grid needs a row of them and a dense system nearly
// all, which are found by Dixon's p-adic lifting (lift.go).
package linsolve

import (
	"context"
	"math"
	"math/big"
	"math/bits"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A System is a square matrix A. Its equation i says that
//
//	Diagonal[i]·x[i] = b[i] + Σ Off[k]·x[Links.Items[k]]
//
// over the k of row i of Links, which holds no column twice, and not i itself.
// Every number is positive, with no zero limb on top.
//
// A is not singular, and its diagonal dominates either every row or every column:
// rows when x is the values of states, and columns when it is their visits. Either
// makes A an M-matrix, and so its transpose too. Every principal minor is then
// positive, so any order of pivots on the diagonal will do, and the product of
// the diagonal bounds the determinant and every cofactor.
type System struct {
	Diagonal []weights.Nat
	Links    sparse.Rows
	Off      []weights.Nat
}

// What solving takes for each unknown and each entry off the diagonal, without its
// long numbers and its factors.
const unknownBytes, entryBytes = 30 * bits.UintSize / 8, 5 * bits.UintSize / 8

// NewSystem returns a system of n unknowns with no rows yet, and room for that many
// entries off the diagonal. It halts with ErrTooLarge if those are past the budget.
func NewSystem(n, entries int) *System {
	if bytes := unknownBytes*int64(n) + entryBytes*int64(entries); bytes > budget.CycleEquations.Bytes() {
		budget.Refuse("the equations of a cycle through %d states, with %d transitions, would take %s", n, entries, budget.Size(bytes))
	}
	return &System{make([]weights.Nat, n), sparse.MakeRows(n, entries), make([]weights.Nat, 0, entries)}
}

// Transposed returns the transpose of a.
func (a *System) Transposed(ctx context.Context) *System {
	off := make([]weights.Nat, len(a.Off))
	links := a.Links.Transposed(ctx, a.Links.Len(), func(from, to int32) { off[to] = a.Off[from] })
	return &System{a.Diagonal, links, off}
}

// row returns the entries of row i that are off the diagonal.
func (a *System) row(i int32) (cols []int32, off []weights.Nat) {
	return a.Links.At(i), a.Off[a.Links.Start(i):a.Links.Ends[i]]
}

// detBits bounds the length in bits of the determinant and of every cofactor.
func (a *System) detBits(ctx context.Context) int {
	length := 1.0
	for _, d := range a.Diagonal {
		halt.Check(ctx)
		length += d.Log2()
	}
	return int(min(math.Ceil(length), math.MaxInt32))
}

// maxShots is the most seeds that are found by shooting, which costs up to two
// substitutions for each. Set by BenchmarkBand.
const maxShots = 4

// Solve returns the x with A·x = b, whose entries may have either sign. It halts
// with ctx's error, or with ErrTooLarge.
func (a *System) Solve(ctx context.Context, b fraction.Vector) fraction.Vector {
	var x fraction.Vector
	p := a.peel(ctx)
	// The numbers of a shot can be as long as detBits even where the answer is short,
	// as on a ring with a drift. Lifting stops as soon as it has the answer.
	if len(p.seeds) <= maxShots && p.room.Fits(len(b.Nums), a.detBits(ctx)) {
		x = p.shoot(b.Nums)
	} else {
		x = p.lift(b.Nums)
	}
	return fraction.Vector{Nums: x.Nums, Den: weights.MulInts(new(big.Int), x.Den, b.Den)}
}
