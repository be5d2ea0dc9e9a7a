package weights

import (
	"bytes"
	"math"
	"math/big"
	"strconv"
)

// AsPrinted returns the shortest decimal that reads as x, which is finite. That
// is the number that a person typed: 0.1 is 1/10.
func AsPrinted(x float64) *big.Rat {
	digits, exp := printed(x)
	num := new(big.Int).SetUint64(digits)
	if x < 0 {
		num.Neg(num)
	}
	return Fraction(num.Mul(num, Pow(Nat{10}, max(exp, 0))), Pow(Nat{10}, max(-exp, 0)))
}

// AllAsPrinted returns integers in the proportion of [AsPrinted] of each of xs, none negative.
func AllAsPrinted(xs []float64) Vec {
	digits, exps := make([]uint64, len(xs)), make([]int, len(xs))
	least, greatest := math.MaxInt16, math.MinInt16
	for i, x := range xs {
		digits[i], exps[i] = printed(x)
		if x != 0 {
			least, greatest = min(least, exps[i]), max(greatest, exps[i])
		}
	}
	tens := make([]Nat, max(1, greatest-least+1))
	tens[0] = One
	for k := 1; k < len(tens); k++ {
		tens[k] = Mul(tens[k-1], Nat{10})
	}
	v := MakeChecked(len(xs), tens[len(tens)-1].BitLen()+64)
	for i, x := range xs {
		if x != 0 {
			v.At(i).AddMulShifted(tens[exps[i]-least], digits[i], 0)
		}
	}
	return v.Narrow()
}

// printed returns the shortest decimal that reads as |x|, as digits·10^exp.
func printed(x float64) (digits uint64, exp int) {
	var room [32]byte
	mantissa, power, _ := bytes.Cut(strconv.AppendFloat(room[:0], math.Abs(x), 'e', -1, 64), []byte("e"))
	for _, c := range mantissa {
		if c != '.' {
			digits = 10*digits + uint64(c-'0')
		}
	}
	exp, _ = strconv.Atoi(string(power))
	return digits, exp - max(0, len(mantissa)-2)
}
