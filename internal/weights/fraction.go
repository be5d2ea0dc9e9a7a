package weights

import (
	"context"
	"math/big"
)

// Fraction returns num/den in lowest terms, for num of either sign and den > 0.
func Fraction(num, den *big.Int) *big.Rat { return FractionContext(context.Background(), num, den) }

// FractionContext is [Fraction], and halts if ctx ends.
func FractionContext(ctx context.Context, num, den *big.Int) *big.Rat {
	if top, ok := Nat(num.Bits()).Word(); ok && len(den.Bits()) == 1 {
		r := wordRatio(top, den.Bits()[0])
		if num.Sign() < 0 {
			r.Neg(r)
		}
		return r
	}
	return cancel(num, den, GCDContext(ctx, num, den))
}

// Ratio is [Fraction] for natural numbers.
func Ratio(num, den Nat) *big.Rat {
	if top, ok := num.Word(); ok && len(den) == 1 {
		return wordRatio(top, den[0]) // spares the two views an allocation
	}
	var a, b big.Int
	return Fraction(num.View(&a), den.View(&b))
}

// cancel returns num/den, whose greatest common divisor is known.
func cancel(num, den, gcd *big.Int) *big.Rat {
	r := new(big.Rat).SetInt64(0)
	QuoExact(r.Num(), num, gcd)
	QuoExact(r.Denom(), den, gcd)
	return r
}

func wordRatio(num, den big.Word) *big.Rat {
	gcd := gcdWord(num, den)
	all := &struct {
		big.Rat
		num [1]big.Word
	}{num: [1]big.Word{num / gcd}}
	all.SetInt64(0) // gives it a denominator of its own
	all.Num().SetBits(all.num[:])
	all.Denom().SetUint64(uint64(den / gcd))
	return &all.Rat
}

// ReducedRat returns num/den, which is in lowest terms already, without the GCD
// that SetFrac would take.
func ReducedRat(num, den *big.Int) *big.Rat {
	r := new(big.Rat).SetInt(num)
	r.Denom().Set(den)
	return r
}

// MulRats returns x·y. It cancels crosswise, so a long fraction times a short one
// takes linear time, where Rat.Mul takes quadratic.
func MulRats(x, y *big.Rat) *big.Rat {
	a, b := Fraction(x.Num(), y.Denom()), Fraction(y.Num(), x.Denom())
	MulInts(a.Num(), a.Num(), b.Num())
	MulInts(a.Denom(), a.Denom(), b.Denom())
	if a.Sign() == 0 {
		return new(big.Rat)
	}
	return a
}

// A Cross is the working space for comparing fractions. The zero Cross is ready.
type Cross struct{ left, right, x, y big.Int }

// Products returns a·d and c·b, which compare as a/b and c/d do. They are good until the next call.
func (s *Cross) Products(a, b, c, d Nat) (left, right Nat) {
	return MulInts(&s.left, a.View(&s.x), d.View(&s.y)).Bits(), MulInts(&s.right, c.View(&s.x), b.View(&s.y)).Bits()
}

// Exceeds reports whether a/b > c/d. It multiplies only if their lengths leave that open.
func (s *Cross) Exceeds(a, b, c, d Nat) bool {
	gap := a.BitLen() + d.BitLen() - c.BitLen() - b.BitLen()
	if a.IsZero() || c.IsZero() {
		return !a.IsZero()
	}
	if gap < -1 || gap > 1 {
		return gap > 0
	}
	left, right := s.Products(a, b, c, d)
	return left.Cmp(right) > 0
}

// CeilTimes returns ⌈total × p⌉, for p ≥ 0: the least weight whose chance is at least p.
func CeilTimes(total Nat, p *big.Rat) Nat {
	product := MulInts(new(big.Int), total.View(new(big.Int)), p.Num())
	return product.Neg(product).Div(product, p.Denom()).Bits()
}
