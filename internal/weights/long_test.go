package weights

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights/ntt"
)

// long returns a number of that many limbs. Odd seeds give runs of zeros and of
// ones, which make for long carries and for quotients that are huge.
func long(limbs int, seed uint64) *big.Int {
	r := rand.New(rand.NewPCG(seed, uint64(limbs)))
	x := make(Nat, limbs)
	for i := 0; i < limbs; {
		run, fill := 1+r.IntN(limbs/3+1), r.IntN(3)
		for ; run > 0 && i < limbs; run, i = run-1, i+1 {
			x[i] = big.Word(r.Uint())
			if seed%2 == 1 && fill < 2 {
				x[i] = big.Word(-fill)
			}
		}
	}
	if limbs > 0 {
		x[limbs-1] = x[limbs-1]>>r.IntN(WordBits) | 1
	}
	return x.Int()
}

// around generates lengths that are short, or beside a threshold or twice one.
func around(thresholds ...int) *rapid.Generator[int] {
	return rapid.OneOf(rapid.IntRange(0, 12), rapid.Custom(func(t *rapid.T) int {
		return rapid.SampledFrom(thresholds).Draw(t, "threshold")*rapid.IntRange(1, 2).Draw(t, "times") + rapid.IntRange(-2, 2).Draw(t, "off")
	}))
}

func same(t proptest.T, what string, got, want *big.Int) {
	t.Helper()
	if got.Cmp(want) != 0 {
		t.Fatalf("%s differs from math/big's, of %d bits", what, want.BitLen())
	}
}

func checkGCD(t proptest.T, x, y, common *big.Int) {
	x, y = new(big.Int).Mul(x, common), new(big.Int).Mul(y, common)
	before := new(big.Int).Add(x, y)
	same(t, "the GCD", GCD(x, y), new(big.Int).GCD(nil, nil, x, y))
	same(t, "the sum of its arguments", new(big.Int).Add(x, y), before)
}

func checkMul(t proptest.T, x, y *big.Int) {
	want := new(big.Int).Mul(x, y)
	same(t, "the product", MulInts(new(big.Int), x, y), want)
	z := new(big.Int).Set(x)
	same(t, "the square in place", MulInts(z, z, z), new(big.Int).Mul(x, x))
	if y.Sign() != 0 {
		same(t, "the quotient in place", QuoExact(want, want, y), x)
	}
}

func TestGCDAgreesWithBigInt(t *testing.T) {
	lengths := around(ownGCDLimbs, halvingLimbs, quadraticUpTo)
	proptest.Check(t, func(t *rapid.T) {
		seed, n := rapid.Uint64().Draw(t, "seed"), lengths.Draw(t, "x")
		x, common := long(n, seed), long(1+lengths.Draw(t, "common")/2, seed+4)
		y := long(rapid.OneOf(rapid.Just(n), lengths).Draw(t, "y"), seed+2)
		checkGCD(t, x, y, common)
		checkGCD(t, x.Neg(x), y.Sub(x, y.Rsh(y, uint(n*WordBits/3))), big.NewInt(1<<10))
	})
}

func TestGCDOfFibonacciNumbers(t *testing.T) {
	a, b := big.NewInt(1), big.NewInt(1)
	for range 3 * quadraticUpTo * WordBits {
		a, b = b, a.Add(a, b)
	}
	checkGCD(t, a, b, big.NewInt(1001))
}

func TestLongGCDsNoticeTheirContext(t *testing.T) {
	x, y := long(4*quadraticUpTo, 2), long(4*quadraticUpTo, 4)
	for checks := range 6 {
		err := halt.Catch(func() { FractionContext(&proptest.Countdown{Checks: checks}, x, y) })
		proptest.Fails(t, err, context.Canceled)
		err = halt.Catch(func() { FromInts([]*big.Int{x, y}).Factor(&proptest.Countdown{Checks: checks}) })
		proptest.Fails(t, err, context.Canceled)
	}
}

func TestShortenStopsWhereEuclidDoes(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		limbs := 2 + around(4, halvingLimbs, 2*halvingLimbs).Draw(t, "limbs")
		modulus := long(limbs, rapid.Uint64().Draw(t, "modulus"))
		num := long(rapid.IntRange(1, limbs-1).Draw(t, "length"), rapid.Uint64().Draw(t, "num"))
		modulus.Abs(modulus)
		bits := rapid.IntRange(0, num.BitLen()-1).Draw(t, "bits")
		if rapid.Bool().Draw(t, "negative") {
			num.Neg(num)
		}
		rem, den := new(big.Int).Abs(num), big.NewInt(int64(num.Sign()))
		for remBefore, denBefore, quo := new(big.Int).Set(modulus), new(big.Int), new(big.Int); rem.BitLen() > bits; {
			quo.QuoRem(remBefore, rem, remBefore)
			denBefore.Sub(denBefore, quo.Mul(quo, den))
			rem, remBefore, den, denBefore = remBefore, rem, denBefore, den
		}
		got := Shorten(t.Context(), num, modulus, bits)
		same(t, "num", num, rem.Mul(rem, big.NewInt(int64(den.Sign()))))
		same(t, "den", got, den.Abs(den))
	})
}

func TestMulAndQuoAgreeWithBigInt(t *testing.T) {
	lengths := rapid.OneOf(rapid.IntRange(0, 3), around(transformLimbs))
	proptest.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		x, y := long(lengths.Draw(t, "x"), seed), long(lengths.Draw(t, "y"), seed+2)
		if rapid.Bool().Draw(t, "negative") {
			y.Neg(y)
		}
		checkMul(t, x, y)
	})
}

func TestLongDivisionAgreesWithBigInt(t *testing.T) {
	const n = halvedQuotientLimbs
	for i, c := range [][2]int{{n - 1, n}, {n, n - 1}, {n, n}, {n + 3, n}, {2*n + 5, n + 1}, {n + 1, 2*n + 5}, {2 * n, 2 * n}} {
		y, q := long(c[0], uint64(i)), long(c[1]+1, uint64(i+2))
		for _, off := range []*big.Int{new(big.Int), big.NewInt(-1), long(c[0]-1, 7)} {
			x := MulInts(new(big.Int), y, q)
			x.Add(x, off)
			if x.Bit(1) == 1 {
				x.Neg(x)
			}
			var got, rest big.Int
			want, wantRest := new(big.Int).QuoRem(x, y, new(big.Int))
			QuoRem(t.Context(), &got, &rest, x, y)
			same(t, "the quotient", &got, want)
			same(t, "the remainder", &rest, wantRest)
		}
	}
	x, y := long(4*n, 2), long(2*n, 4)
	for checks := range 3 {
		proptest.Fails(t, halt.Catch(func() { QuoRem(&proptest.Countdown{Checks: checks}, new(big.Int), new(big.Int), x, y) }), context.Canceled)
	}
}

func FuzzGCD(f *testing.F) {
	f.Add(uint16(600), uint16(599), uint16(40), uint64(1))
	f.Add(uint16(30), uint16(5), uint16(0), uint64(2))
	f.Fuzz(func(t *testing.T, x, y, common uint16, seed uint64) {
		const most = 4 * quadraticUpTo
		checkGCD(t, long(int(x%most), seed), long(int(y%most), seed+2), long(1+int(common%most), seed+4))
	})
}

func FuzzMul(f *testing.F) {
	f.Add(uint16(transformLimbs), uint16(3*transformLimbs), uint64(1))
	f.Fuzz(func(t *testing.T, x, y uint16, seed uint64) {
		const most = 8 * transformLimbs
		checkMul(t, long(int(x%most), seed), long(int(y%most), seed+2))
	})
}

func TestPowersAgreeWithBigInt(t *testing.T) {
	var powers Powers
	proptest.Check(t, func(t *rapid.T) {
		n := rapid.OneOf(rapid.IntRange(1, 3), rapid.IntRange(60, 140)).Draw(t, "bases")
		base := rapid.OneOf(rapid.Just(Nat{1}), rapid.Just(Nat{2}), rapid.Just(Nat{12}), nats(2))
		bases := rapid.SliceOfN(base, n, n).Draw(t, "bases")
		exps := rapid.SliceOfN(rapid.IntRange(0, 70), n, n).Draw(t, "exps")
		want := big.NewInt(1)
		for k, base := range bases {
			want.Mul(want, new(big.Int).Exp(base.Int(), big.NewInt(int64(exps[k])), nil))
		}
		same(t, "the product", powers.Product(bases, exps), want)
	})
}

func TestParseDecimal(t *testing.T) {
	for _, n := range []int{1, plainDigits, plainDigits + 1, 2 * plainDigits, 2*plainDigits + 1, 11 * plainDigits} {
		for _, digits := range []string{long(n/WordDigits+2, 2).String(), "1" + strings.Repeat("0", n), strings.Repeat("0", n)} {
			digits = digits[:min(n, len(digits))]
			want, _ := new(big.Int).SetString(digits, 10)
			same(t, "the number", ParseDecimal(digits), want)
		}
	}
	for _, bad := range []string{"", "-1", "+1", "1_0", "1 ", "１"} {
		proptest.Equal(t, ParseDecimal(bad) == nil, true)
	}
}

func race(b *testing.B, size int, contestants map[string]func()) {
	for name, f := range contestants {
		b.Run(fmt.Sprint(size, "/", name), func(b *testing.B) {
			for b.Loop() {
				f()
			}
		})
	}
}

func BenchmarkMulInts(b *testing.B) {
	for _, n := range []int{600, 900, 1200, 1800, 2400, 32_000} {
		x, y, z := long(n, 2), long(n, 4), new(big.Int)
		race(b, n, map[string]func(){"big": func() { z.Mul(x, y) }, "transform": func() { ntt.Product(x.Bits(), y.Bits()) }})
	}
}

func BenchmarkGCD(b *testing.B) {
	for _, n := range []int{16, 32, 64, 256, 512, 1024, 4096, 32_000} {
		x, y, z := long(n, 2), long(n, 4), new(big.Int)
		race(b, n, map[string]func(){"own": func() { GCD(x, y) }})
		if n <= 4096 {
			race(b, n, map[string]func(){"big": func() { z.GCD(nil, nil, x, y) }})
		}
	}
}

func BenchmarkParseDecimal(b *testing.B) {
	for _, n := range []int{plainDigits, 2 * plainDigits, 4 * plainDigits, 64 * plainDigits} {
		digits := strings.Repeat("7", n)
		race(b, n, map[string]func(){"own": func() { ParseDecimal(digits) }, "big": func() { new(big.Int).SetString(digits, 10) }})
	}
}
