package linsolve

import (
	"context"
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// shoot solves a system with few seeds. The residuals of the spare equations are
// linear in the seeds and b. So one substitution from each seed alone, and one from b
// alone, give a small dense system for the seeds whose residuals are 0. That is
// the shooting method, and each of those substitutions is a shot.
func (p *peeling) shoot(b []big.Int) fraction.Vector {
	k, s := len(p.seeds), p.newSubstitution()
	residuals := make([][]big.Int, k)
	for i := range residuals {
		residuals[i] = make([]big.Int, k+1)
	}
	dens := make([]*big.Int, k+1)
	s.Den = fraction.One
	for shot := range dens {
		// The last denominator is likely to serve again, and to spare a second pass.
		seeds := fraction.Vector{Nums: make([]big.Int, k), Den: s.Den}
		if shot < k {
			seeds.Nums[shot].Set(s.Den)
			s.from(nil, seeds)
		} else {
			s.from(b, seeds)
		}
		for i, equation := range p.spare {
			residuals[i][shot].Set(s.residual(equation))
		}
		dens[shot] = s.Den
	}

	// Each column of residuals is over its own denominator.
	seeds := nullify(p.ctx, residuals)
	for j := range k {
		weights.MulInts(&seeds.Nums[j], &seeds.Nums[j], weights.QuoExact(new(big.Int), dens[j], dens[0]))
	}
	seeds.Den = weights.MulInts(new(big.Int), seeds.Den, weights.QuoExact(new(big.Int), dens[k], dens[0]))
	seeds.Reduce(p.ctx)
	s.from(b, seeds)
	return s.Vector
}

// nullify returns the z with m·(z, 1) = 0, where m has one column more than it
// has rows, and z is unique. It consumes m.
//
// This is Bareiss's form of Gauss-Jordan elimination: every entry stays a minor
// of m, so each division is exact.
func nullify(ctx context.Context, m [][]big.Int) fraction.Vector {
	k, det := len(m), fraction.One
	var term big.Int
	for col := range k {
		for other := col + 1; m[col][col].Sign() == 0; other++ {
			m[col], m[other] = m[other], m[col]
		}
		pivot := m[col]
		for i, row := range m {
			for j := col + 1; j <= k && i != col; j++ {
				halt.Check(ctx)
				weights.MulInts(&row[j], &row[j], &pivot[col])
				row[j].Sub(&row[j], weights.MulInts(&term, &row[col], &pivot[j]))
				weights.QuoExact(&row[j], &row[j], det)
			}
		}
		det = &pivot[col]
	}
	z := fraction.Vector{Nums: make([]big.Int, k), Den: new(big.Int).Abs(det)}
	for i := range z.Nums {
		z.Nums[i].Mul(&m[i][k], big.NewInt(int64(-det.Sign())))
	}
	return z
}
