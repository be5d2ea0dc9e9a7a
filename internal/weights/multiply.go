package weights

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights/ntt"
)

// transformLimbs is the length of the shorter factor from which a transform
// beats math/big. Set by BenchmarkMulInts.
const transformLimbs = 1000

// MulInts sets z to x·y and returns it.
func MulInts(z, x, y *big.Int) *big.Int {
	if min(len(x.Bits()), len(y.Bits())) < transformLimbs {
		return z.Mul(x, y)
	}
	negative := x.Sign() != y.Sign()
	z.SetBits(ntt.Product(x.Bits(), y.Bits()))
	if negative {
		z.Neg(z)
	}
	return z
}

// MulNanos estimates the time on one core of multiplying two numbers of those
// lengths, and adding the product to a sum. Less than one limb counts as one.
//
// Each limb of the longer factor meets all of the shorter. That is a step for each
// limb by the schoolbook method, limbs^0.585 steps by Karatsuba's, and about
// constant time by a transform. Set by BenchmarkAddMul and BenchmarkMulInts.
func MulNanos(xLimbs, yLimbs float64) float64 {
	const callNanos, stepNanos, transformNanos = 8, 0.75, 150
	const karatsubaLimbs = 40 // where math/big leaves the schoolbook method
	long, steps := max(xLimbs, yLimbs, 1), max(min(xLimbs, yLimbs), 1)
	if steps > karatsubaLimbs {
		steps = karatsubaLimbs * math.Pow(steps/karatsubaLimbs, math.Log2(3)-1)
	}
	return callNanos + long*min(steps*stepNanos, transformNanos)
}

// Mul returns x·y.
func Mul(x, y Nat) Nat {
	var a, b, product big.Int
	return MulInts(&product, x.View(&a), y.View(&b)).Bits()
}

// Product returns the product of xs, of which there is at least one. It multiplies
// halves, so that the factors stay of like size. It halts if ctx ends.
func Product(ctx context.Context, xs []*big.Int) *big.Int {
	if len(xs) == 1 {
		return new(big.Int).Set(xs[0])
	}
	left, right := Product(ctx, xs[:len(xs)/2]), Product(ctx, xs[len(xs)/2:])
	halt.Check(ctx)
	return MulInts(left, left, right)
}

// Factors multiplies many numbers, most of them short. It works in a machine word, and
// sets that aside when it is full.
type Factors struct {
	Word big.Word // begins as 1
	Rest []*big.Int
}

// TimesWord multiplies f by x.
func (f *Factors) TimesWord(x big.Word) {
	word, fits := MulWord(f.Word, x)
	if !fits {
		f.Rest, word = append(f.Rest, Nat{f.Word}.Int()), x
	}
	f.Word = word
}

// Times multiplies f by x, which is trimmed and positive. It does not keep x.
func (f *Factors) Times(x Nat) {
	if len(x) == 1 {
		f.TimesWord(x[0])
	} else {
		f.Rest = append(f.Rest, x.Int())
	}
}

// Product returns the product so far.
func (f *Factors) Product() *big.Int {
	return Product(context.Background(), append(f.Rest, Nat{f.Word}.Int()))
}

// Pow returns x^n.
func Pow(x Nat, n int) *big.Int {
	return new(Powers).Product([]Nat{x}, []int{n})
}

// Powers is the working space for products of powers. The zero Powers is ready.
type Powers struct {
	product, square, base big.Int
}

// Product returns the product of bases[k]^exps[k], which is good until the next call.
//
// One chain of squarings serves all the bases, and factors of 2 are left to a
// shift at the end.
func (p *Powers) Product(bases []Nat, exps []int) *big.Int {
	if word, ok := WordProduct(bases, exps); ok {
		return p.product.SetUint64(uint64(word))
	}
	var view big.Int
	var twos uint
	p.product.SetUint64(1)
	for bit := bits.Len(uint(slices.Max(exps))) - 1; bit >= 0; bit-- {
		factor, moreTwos := p.oddProduct(bases, exps, bit, &view)
		MulInts(&p.product, MulInts(&p.square, &p.product, &p.product), factor)
		twos = 2*twos + moreTwos
	}
	return p.product.Lsh(&p.product, twos)
}

// oddProduct multiplies the bases whose exponents have that bit, as odd·2^twos.
func (p *Powers) oddProduct(bases []Nat, exps []int, bit int, view *big.Int) (odd *big.Int, twos uint) {
	const mostInARow = 64 // more bases are multiplied by halves
	if half := len(bases) / 2; len(bases) > mostInARow {
		left, leftTwos := new(Powers).oddProduct(bases[:half], exps[:half], bit, view)
		right, rightTwos := p.oddProduct(bases[half:], exps[half:], bit, view)
		return MulInts(left, left, right), leftTwos + rightTwos
	}
	odd = p.base.SetUint64(1)
	for k, base := range bases {
		if exps[k]>>bit&1 == 1 {
			odd.Set(MulInts(&p.square, odd, base.View(view)))
		}
	}
	twos = odd.TrailingZeroBits()
	return odd.Rsh(odd, twos), twos
}

// WordProduct returns the product of bases[k]^exps[k], if it fits a word.
func WordProduct(bases []Nat, exps []int) (product big.Word, ok bool) {
	product = 1
	for k, base := range bases {
		word, ok := base.Word()
		for n := exps[k]; ok && n > 0 && word != 1 && product != 0; n-- {
			product, ok = MulWord(product, word)
		}
		if !ok {
			return 0, false
		}
	}
	return product, true
}
