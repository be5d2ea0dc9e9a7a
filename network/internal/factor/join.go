// Package factor multiplies sparse tables of numbers, and sums variables out of
// them. The textbooks call such a table a factor.
//
// A table lists only its entries that are not 0. Each has a key, in which every
// variable has some bits of its own, so masking a key drops variables, and
// or-ing two keys joins them. A term is an entry of one table times an entry of the
// other that agrees with it on the variables that they share.
//
// [Space.Match] and [Space.Join] work out from the keys alone, by a hash join, which
// terms go to which entry of the result. [Sum] then does the arithmetic,
// exactly or in floats. Both halt if their context ends.
package factor

import (
	"context"
	"slices"

	"github.com/odds/odds/internal/halt"
)

// Keys are those of a table's entries.
type Keys struct {
	List []uint64 // distinct
	Mask uint64   // the bits of its variables
}

// Terms say that entry Z[t] of a result has the term x[X[t]] × y[Y[t]].
type Terms struct{ X, Y, Z []int32 }

// termsIn returns the terms whose three lists lie side by side in all.
func termsIn(all []int32) Terms {
	n := len(all) / 3
	return Terms{all[:n], all[n : 2*n], all[2*n:]}
}

// Clone returns a copy of t.
func (t Terms) Clone() Terms { return termsIn(slices.Concat(t.X, t.Y, t.Z)) }

// Slice returns the terms from up to to, which alias t.
func (t Terms) Slice(from, to int) Terms { return Terms{t.X[from:to], t.Y[from:to], t.Z[from:to]} }

// Filter returns the terms for which keep holds. It consumes t.
func (t Terms) Filter(keep func(x, y, z int32) bool) Terms {
	n := 0
	for i, z := range t.Z {
		if x, y := t.X[i], t.Y[i]; keep(x, y, z) {
			t.X[n], t.Y[n], t.Z[n] = x, y, z
			n++
		}
	}
	return t.Slice(0, n)
}

// A Space is the working memory of one product after another. The zero Space is ready for use.
type Space struct {
	x, y      Keys // last matched
	numbering numbering
	groups    Groups   // the entries of y, grouped by their values of the variables that x shares
	groupOf   []int32  // for each entry of x, the group that agrees with it, or -1
	count     int64    // of the terms
	terms     []int32  // for termsIn
	batch     []uint64 // the keys of terms that are yet to be numbered
}

// Match pairs the entries of x and y that agree on the variables that they
// share, and returns how many pairs there are. It is quickest if y is the smaller.
func (s *Space) Match(x, y Keys) int64 {
	s.x, s.y, s.count = x, y, 0
	shared := x.Mask & y.Mask
	s.groupOf = resized(s.groupOf, max(len(x.List), len(y.List)))
	s.numbering.reset(shared, len(y.List))
	s.numbering.number(s.groupOf, y.List, shared)
	s.groups.Sort(s.groupOf[:len(y.List)], len(s.numbering.keys))
	s.numbering.find(s.groupOf, x.List, shared)
	for _, group := range s.groupOf[:len(x.List)] {
		if group >= 0 {
			s.count += int64(s.groups.Starts[group+1] - s.groups.Starts[group])
		}
	}
	return s.count
}

// Join returns the keys and terms of the product of the tables last matched,
// summed over the variables outside keep. The terms are good until the next call.
func (s *Space) Join(ctx context.Context, keep uint64) (Keys, Terms) {
	n := int(s.count)
	s.terms, s.batch = resized(s.terms, 3*n), resized(s.batch, min(n, termsPerBatch+len(s.y.List)))
	terms := termsIn(s.terms)
	s.numbering.reset(keep, n)
	for x, t := 0, 0; t < n; {
		halt.Check(ctx)
		var listed int
		x, listed = s.list(x, terms.Slice(t, n))
		s.numbering.number(terms.Z[t:], s.batch[:listed], keep)
		t += listed
	}
	return Keys{slices.Clone(s.numbering.keys), keep}, terms
}

// Pairs returns n terms, of which term i takes x[i] × y[i] to entry i, or x[i] × y[0] if
// yLen is 1. The caller may change them. They are good until the next Pairs or Join.
func (s *Space) Pairs(n, yLen int) Terms {
	s.terms = resized(s.terms, 3*n)
	terms := termsIn(s.terms)
	for i := range int32(n) {
		terms.X[i], terms.Y[i], terms.Z[i] = i, min(i, int32(yLen-1)), i
	}
	return terms
}

// KeepTerms gives the last terms to the caller, so that the next call does not overwrite them.
func (s *Space) KeepTerms() { s.terms = nil }

// termsPerBatch keeps the keys of a batch in the processor's nearest cache.
const termsPerBatch = 512

// list fills in X, Y and s.batch for about a batch of terms, from entry first of x on.
// It returns the entry of x to go on from, and how many terms it listed.
func (s *Space) list(first int, terms Terms) (next, listed int) {
	batch := s.batch[:min(len(s.batch), len(terms.X))]
	xOf, yOf, yKeys := terms.X[:len(batch)], terms.Y[:len(batch)], s.y.List // equal lengths share a bounds check
	for next = first; next < len(s.x.List) && listed < termsPerBatch; next++ {
		if group, key := s.groupOf[next], s.x.List[next]; group >= 0 {
			for _, y := range s.groups.Members(group) {
				xOf[listed], yOf[listed], batch[listed] = int32(next), y, key|yKeys[y]
				listed++
			}
		}
	}
	return next, listed
}

// JoinNanos is about the time to find one term.
const JoinNanos = 8

func resized[T any](buf []T, n int) []T { return slices.Grow(buf[:0], n)[:n] }
