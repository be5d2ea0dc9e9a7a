package weights

import (
	"math"
	"math/big"
)

// Hypergeometric returns reduced weights for each number of marked items that draws
// from marked and plain ones can hold, from the least up. Of the four counts, draws or
// those left behind must be the smallest.
func Hypergeometric(marked, plain, draws int) Vec {
	// With k marked, the ways are C(marked, k)·C(plain, draws-k), and each follows
	// from the last by a short ratio.
	least, steps := max(0, draws-plain), min(draws, marked+plain-draws)
	var up, down, x, y big.Int
	ratio := func(i int) { // of weight i+1 to weight i, as up/down
		k := least + i
		up.Mul(x.SetInt64(int64(marked-k)), y.SetInt64(int64(draws-k)))
		down.Mul(x.SetInt64(int64(k+1)), y.SetInt64(int64(plain-(draws-k)+1)))
	}

	// A first pass starts from 1, and notes the factor that each step lacks. Their product
	// is the least first weight that keeps the rest whole, found with no long GCD.
	w, first, peak := big.NewInt(1), big.NewInt(1), 0
	for i := range steps {
		ratio(i)
		common := GCD(w.Mul(w, &up), &down)
		QuoExact(w, w, common)
		first.Mul(first, QuoExact(&down, &down, common))
		peak = max(peak, w.BitLen()-first.BitLen()+1)
	}

	ways := Make(steps+1, WidthFor(first.BitLen()+peak))
	ways.At(0).Set(w.Set(first).Bits())
	for i := range steps {
		ratio(i)
		ways.At(i + 1).Set(QuoExact(w, w.Mul(w, &up), &down).Bits())
	}
	return ways.Narrow()
}

// Combinations returns C(n, k).
func Combinations(n, k int) *big.Int {
	k = min(k, n-k)
	if k < 0 {
		return new(big.Int)
	}

	// It is n·(n-1)·…/k!. Of k numbers in a row, at least ⌊k/q⌋ are multiples of q,
	// so each prime power in k! cancels against one of them, with no long division.
	factors, composite := make([]uint, k), make([]bool, k+1)
	for i := range factors {
		factors[i] = uint(n - i)
	}
	for p := 2; p <= k; p++ {
		if composite[p] {
			continue
		}
		for multiple := p; multiple <= k; multiple += p {
			composite[multiple] = true
		}
		for power, count := p, k/p; count > 0; power, count = power*p, count/p {
			for j := range count {
				factors[n%power+j*power] /= uint(p)
			}
		}
	}
	product := Factors{Word: 1}
	for _, factor := range factors {
		product.TimesWord(big.Word(factor))
	}
	return product.Product()
}

// Log2Combinations estimates the binary logarithm of C(n, k) from above, by the entropy bound.
func Log2Combinations(n, k int) float64 {
	k = min(k, n-k)
	if k == 0 {
		return 0
	}
	share := float64(k) / float64(n)
	return -(float64(k)*math.Log(share) + float64(n-k)*math.Log1p(-share)) / math.Ln2
}

// Multisets returns the ways to pick n things of so many kinds, with repeats: C(n+kinds-1, n).
// It is for estimates, and is +Inf past the range of float64.
func Multisets(n, kinds float64) float64 {
	few, many := min(n, kinds-1), max(n, kinds-1)
	ways := 1.0
	for i := 1.0; i <= few && ways <= math.MaxFloat64; i++ {
		ways = ways * (many + i) / i
	}
	return ways
}
