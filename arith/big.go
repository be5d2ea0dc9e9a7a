package arith

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// BigGCD returns the greatest common divisor of xs, which is never negative.
// It is 0 if there are none or all are 0.
func BigGCD(xs ...*big.Int) *big.Int {
	refuseNil("arith.BigGCD", xs)
	gcd := new(big.Int)
	for _, x := range xs {
		gcd = weights.GCD(gcd, x)
		if gcd.BitLen() == 1 {
			break
		}
	}
	return gcd
}

// BigLCM returns the least common multiple of xs, which is never negative.
// BigLCM() is 1, and the result is 0 if any of xs is 0.
func BigLCM(xs ...*big.Int) *big.Int {
	refuseNil("arith.BigLCM", xs)
	lcm := big.NewInt(1)
	for _, x := range xs {
		if x.Sign() == 0 {
			return new(big.Int)
		}
		weights.Widen(lcm, x.Bits())
	}
	return lcm
}

// Reduce returns ws divided by their GCD. Signs and zeros stay as they are.
func Reduce(ws []*big.Int) []*big.Int {
	refuseNil("arith.Reduce", ws)
	gcd := BigGCD(ws...)
	reduced := make([]*big.Int, len(ws))
	for i, w := range ws {
		reduced[i] = new(big.Int)
		if w.Sign() != 0 {
			weights.QuoExact(reduced[i], w, gcd)
		}
	}
	return reduced
}

// Integers returns the smallest integers in the same proportion as rs. It panics
// if they would be past the size limit of a distribution.
func Integers(rs []*big.Rat) []*big.Int {
	const op fault.Op = "arith.Integers"
	refuseNil(op, rs)
	defer halt.Panic(op)
	ws := weights.Numerators(rs).Reduce().Ints()
	for i, r := range rs {
		if r.Sign() < 0 {
			ws[i].Neg(ws[i])
		}
	}
	return ws
}

func refuseNil[N big.Int | big.Rat](op fault.Op, xs []*N) {
	if i := slices.Index(xs, nil); i >= 0 {
		panic(op.New(fault.ErrInvalid, "number at index %d is nil", i))
	}
}
