package weights

import (
	"math"
	"math/big"
)

// Hypergeometric returns the least number of marked items that the draws can
// hold, and weights for it and for each greater number that they can.
func Hypergeometric(population, marked, draws int) (least int, ways Vec, err error) {
	// The two counts play like parts, and C(population, draws) is the total.
	if min(draws, population-draws) > min(marked, population-marked) {
		marked, draws = draws, marked
	}
	plain, steps := population-marked, min(draws, population-draws)
	if err := CheckSize(float64(steps)+1, 0); err != nil {
		return 0, Vec{}, err
	}
	if err := CheckSize(float64(steps)+1, Log2Choose(population, steps)); err != nil {
		return 0, Vec{}, err
	}

	// w(k) = C(marked, k)·C(plain, draws-k), and each follows from the last.
	least = max(0, draws-plain)
	w := Choose(marked, least)
	w.Mul(w, Choose(plain, draws-least))
	ways = Make(steps+1, len(Choose(population, steps).Bits()))
	ways.At(0).Set(w.Bits())
	for i := range steps {
		k := least + i
		w.Mul(w, times(marked-k, draws-k)).Quo(w, times(k+1, plain-(draws-k)+1))
		ways.At(i + 1).Set(w.Bits())
	}
	return least, ways, nil
}

// Choose returns C(n, k).
func Choose(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }

// Log2Choose estimates the binary logarithm of C(n, k) from above, by the entropy bound.
func Log2Choose(n, k int) float64 {
	if k = min(k, n-k); k == 0 {
		return 0
	}
	share := float64(k) / float64(n)
	return -(float64(k)*math.Log(share) + float64(n-k)*math.Log1p(-share)) / math.Ln2
}

func times(a, b int) *big.Int {
	product := big.NewInt(int64(a))
	return product.Mul(product, big.NewInt(int64(b)))
}
