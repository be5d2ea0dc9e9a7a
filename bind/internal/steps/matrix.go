package steps

import (
	"math"
	"math/big"

	"github.com/odds/odds/internal/parallel"
	"github.com/odds/odds/internal/weights"
)

// timesMatrixPower returns the row v times the square matrix m to the nth power.
func timesMatrixPower(v []big.Int, m [][]big.Int, n int) []big.Int {
	rows := [][]big.Int{v}
	for ; worthSquaring(len(m), n); n /= 2 {
		if n%2 == 1 {
			rows = matrixProduct(rows, m)
		}
		m = matrixProduct(m, m)
	}
	for range n {
		rows = matrixProduct(rows, m)
	}
	return rows[0]
}

// worthSquaring weighs one square, which is size³ products, against what it
// saves on the row, which is about size²·n²/4 of the same length.
func worthSquaring(size, n int) bool { return n > 1 && float64(n)*float64(n) > 4*float64(size) }

// matrixPowerNanos estimates the time of [timesMatrixPower], if the entries of
// the power have that many bits.
func matrixPowerNanos(size, n int, bits float64) (nanos float64) {
	k, limbs := float64(size), bits/weights.WordBits/float64(n)
	for ; worthSquaring(size, n); n, limbs = n/2, 2*limbs {
		nanos += (k + 1) * k * k * weights.MulNanos(limbs, limbs)
	}
	return nanos + math.Pow(k*float64(n), 2)/2*weights.MulNanos(limbs, limbs)
}

func matrixProduct(a, b [][]big.Int) [][]big.Int {
	size, limbs := len(b), 0
	product := make([][]big.Int, len(a))
	for i := range a {
		product[i] = make([]big.Int, size)
		for j := range size {
			limbs += min(len(a[i][j].Bits()), len(b[j][j].Bits()))
		}
	}
	entries := len(a) * size
	mean := float64(limbs / entries)
	parallel.Ranges(entries, float64(entries*size)*weights.MulNanos(mean, mean), func(lo, hi int) {
		var term big.Int
		for entry := lo; entry < hi; entry++ {
			i, j := entry/size, entry%size
			for k := range size {
				product[i][j].Add(&product[i][j], weights.MulInts(&term, &a[i][k], &b[k][j]))
			}
		}
	})
	return product
}
