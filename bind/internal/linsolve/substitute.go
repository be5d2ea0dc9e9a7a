package linsolve

import (
	"math/big"
	"slices"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A substitution makes the deductions of a peeling, from some values of the seeds.
// Its vector then solves every equation but the spare ones.
type substitution struct {
	*peeling
	fraction.Vector
	b                []big.Int  // nil is all zeros
	over             []*big.Int // the denominator of each numerator, which divides Den
	sum, term, scale big.Int
	matcher          fraction.Matcher
}

func (p *peeling) newSubstitution() *substitution {
	n := p.Links.Len()
	return &substitution{peeling: p, Vector: fraction.Vector{Nums: make([]big.Int, n)}, over: make([]*big.Int, n)}
}

// from finds every unknown from the seeds.
//
// If the denominator grows on the way, it starts again from that denominator.
// Scaling what was found before would multiply long numbers by long ones.
func (s *substitution) from(b []big.Int, seeds fraction.Vector) {
	s.b, s.Den = b, seeds.Den
	for begun := (*big.Int)(nil); begun != s.Den; {
		begun = s.Den
		for k, j := range s.seeds {
			s.Nums[j].Set(&seeds.Nums[k])
			s.over[j] = seeds.Den
			s.numerator(j)
		}
		for _, next := range s.deductions {
			s.take(next)
		}
	}
}

// take makes one deduction. With the unknown at 0, it is the residual of the equation over
// its coefficient w there. Whatever of w does not cancel goes into Den.
func (s *substitution) take(next deduction) {
	x := s.Nums[next.unknown].SetInt64(0)
	s.over[next.unknown] = s.Den
	sum, w := s.residual(next.equation), s.Diagonal[next.equation]
	if next.unknown != next.equation { // then it stands on the right-hand side
		cols, off := s.row(next.equation)
		sum, w = sum.Neg(sum), off[slices.Index(cols, next.unknown)]
	}
	s.matcher.Cancel(s.ctx, x, &s.term, sum, w)
	s.Den = fraction.Product(s.Den, &s.term)
	s.over[next.unknown] = s.Den
	s.room.CheckFor(len(s.Nums), max(x.BitLen(), s.Den.BitLen()))
}

// numerator brings unknown j over Den, and returns its numerator.
func (s *substitution) numerator(j int32) *big.Int {
	halt.Check(s.ctx)
	x := &s.Nums[j]
	if s.over[j] != s.Den && x.Sign() != 0 {
		weights.MulInts(x, x, weights.QuoExact(&s.scale, s.Den, s.over[j]))
	}
	s.over[j] = s.Den
	return x
}

// residual returns the right-hand side of equation i less the left, over Den. It is
// good until the next call.
func (s *substitution) residual(i int32) *big.Int {
	var w big.Int
	s.sum.Neg(weights.MulInts(&s.sum, s.numerator(i), s.Diagonal[i].View(&w)))
	if s.b != nil && s.b[i].Sign() != 0 {
		s.sum.Add(&s.sum, weights.MulInts(&s.term, &s.b[i], s.Den))
	}
	cols, off := s.row(i)
	for k, j := range cols {
		s.sum.Add(&s.sum, fraction.Times(&s.term, s.numerator(j), off[k].View(&w)))
	}
	return &s.sum
}

// solved reports whether the spare equations hold too.
func (s *substitution) solved() bool {
	return !slices.ContainsFunc(s.spare, func(i int32) bool { return s.residual(i).Sign() != 0 })
}
