package arith

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/fault"
)

// BigGCD returns the greatest common divisor of xs, which is never negative.
// It is 0 if there are none or all are 0.
func BigGCD(xs ...*big.Int) *big.Int {
	refuseNil("arith.BigGCD", xs)
	gcd := new(big.Int)
	for _, x := range xs {
		if gcd.GCD(nil, nil, gcd, x).BitLen() == 1 {
			break
		}
	}
	return gcd
}

// BigLCM returns the least common multiple of xs, which is never negative.
// BigLCM() is 1, and the result is 0 if any of xs is 0.
func BigLCM(xs ...*big.Int) *big.Int {
	refuseNil("arith.BigLCM", xs)
	lcm, missing := big.NewInt(1), new(big.Int)
	for _, x := range xs {
		if x.Sign() == 0 {
			return new(big.Int)
		}
		missing.Quo(x, missing.GCD(nil, nil, lcm, x))
		lcm.Mul(lcm, missing)
	}
	return lcm.Abs(lcm)
}

// Reduce returns ws divided by their GCD. Signs and zeros stay as they are.
func Reduce(ws []*big.Int) []*big.Int {
	refuseNil("arith.Reduce", ws)
	gcd := BigGCD(ws...)
	reduced := make([]*big.Int, len(ws))
	for i, w := range ws {
		reduced[i] = new(big.Int)
		if w.Sign() != 0 {
			reduced[i].Quo(w, gcd)
		}
	}
	return reduced
}

// Integers returns the smallest integers in the same proportion as rs.
func Integers(rs []*big.Rat) []*big.Int {
	refuseNil("arith.Integers", rs)
	denominators := make([]*big.Int, len(rs))
	for i, r := range rs {
		denominators[i] = r.Denom()
	}
	lcm := BigLCM(denominators...)
	ws := make([]*big.Int, len(rs))
	for i, r := range rs {
		ws[i] = new(big.Int).Quo(lcm, r.Denom())
		ws[i].Mul(ws[i], r.Num())
	}
	return Reduce(ws)
}

func refuseNil[N big.Int | big.Rat](op fault.Op, xs []*N) {
	if i := slices.Index(xs, nil); i >= 0 {
		panic(op.New(fault.ErrInvalid, "number at index %d is nil", i))
	}
}
