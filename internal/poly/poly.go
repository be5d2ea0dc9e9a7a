// Package poly multiplies polynomials with natural coefficients, which is how
// independent draws are added.
package poly

import (
	"maps"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/weights"
)

// A Poly is the sum of Coefs.At(i)·x^Exps[i]. Exps ascend strictly from 0,
// every coefficient is positive, and there is at least one term.
type Poly struct {
	Exps  []uint64
	Coefs weights.Vec
}

// Product returns the product of ps, which is 1 if there are none.
func Product(ps ...Poly) (Poly, error) {
	product := Poly{[]uint64{0}, weights.Ones(1)}
	for _, p := range ps {
		bits := product.Coefs.Sum().Log2() + p.Coefs.Sum().Log2()
		if err := weights.CheckSize(float64(len(product.Exps)+len(p.Exps)-1), bits); err != nil {
			return Poly{}, err
		}
		sums := map[uint64]*big.Int{}
		for i, e := range product.Exps {
			for j, f := range p.Exps {
				term := product.Coefs.At(i).Int()
				term.Mul(term, p.Coefs.At(j).Int())
				if sum := sums[e+f]; sum != nil {
					term.Add(term, sum)
				}
				sums[e+f] = term
			}
		}
		exps := slices.Sorted(maps.Keys(sums))
		coefs := make([]*big.Int, len(exps))
		for i, e := range exps {
			coefs[i] = sums[e]
		}
		product = Poly{exps, weights.FromInts(coefs)}
	}
	return product, nil
}

// Power returns p to the power n, which is 0 or more.
func Power(p Poly, n int) (Poly, error) {
	if n == 0 {
		return Product()
	}
	if err := weights.CheckSize(float64(n)*float64(len(p.Exps)-1)+1, float64(n)*p.Coefs.Sum().Log2()); err != nil {
		return Poly{}, err
	}
	half, err := Power(p, n/2)
	if err != nil {
		return Poly{}, err
	}
	if n%2 == 1 {
		return Product(half, half, p)
	}
	return Product(half, half)
}
