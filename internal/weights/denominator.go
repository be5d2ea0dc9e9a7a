package weights

import (
	"iter"
	"math/big"
	"math/bits"
	"slices"
)

// A Denominator is a number over which many fractions will be reduced. The
// totals of dice and coins have only a few small primes, and with those known, a
// fraction takes a pass over its limbs for each prime in place of a GCD.
type Denominator struct {
	n      Nat
	smooth bool // whether n has no prime but 2 and those of odd
	twos   uint
	odd    []primePower
}

// A primePower is the highest power of a prime that both divides the denominator and fits a word.
type primePower struct {
	prime big.Word
	power divisor
	more  bool // whether the denominator may hold more of it
}

const (
	leastPrimeBound = 1 << 8
	mostPrimeBound  = 1 << 16
	mostPrimes      = 24 // more passes than this cost as much as a GCD
)

// NewDenominator returns n > 0 as the denominator of about that many fractions.
// It keeps n. The more fractions there are, the longer it looks for primes.
func NewDenominator(n Nat, fractions int) *Denominator {
	var view big.Int
	d := &Denominator{n: n, twos: n.View(&view).TrailingZeroBits()}
	odd := new(big.Int).Rsh(&view, d.twos)
	for _, bound := range slices.Compact([]int{leastPrimeBound, max(leastPrimeBound, min(8*fractions, mostPrimeBound))}) {
		d.odd = oddPrimes(odd.Bits(), big.Word(bound))
		d.smooth = len(d.odd) <= mostPrimes && hasOnly(odd, d.odd)
		if d.smooth {
			break
		}
	}
	return d
}

// oddPrimes returns those below bound that divide n, or more than mostPrimes of them.
func oddPrimes(n Nat, bound big.Word) (found []primePower) {
	for from := big.Word(3); from < bound && len(found) <= mostPrimes; {
		// One pass over n tests as many candidates as multiply to a word.
		product, to := big.Word(1), from
		for ; to < bound && bits.Len(uint(product))+bits.Len(uint(to)) <= WordBits; to += 2 {
			product *= to
		}
		for shared := n.GCDWord(product); shared > 1 && from < to; from += 2 {
			isNew := !slices.ContainsFunc(found, func(p primePower) bool { return from%p.prime == 0 })
			if shared%from == 0 && isNew {
				found = append(found, newPrimePower(n, from))
			}
		}
		from = to
	}
	return found
}

func newPrimePower(n Nat, prime big.Word) primePower {
	most := prime
	for next, ok := MulWord(most, prime); ok; next, ok = MulWord(most, prime) {
		most = next
	}
	power := n.GCDWord(most)
	return primePower{prime, newDivisor(power), power == most}
}

// hasOnly reports whether n has no other primes, which is whether it divides a
// high power of these.
func hasOnly(n *big.Int, primes []primePower) bool {
	power, square, quotient := big.NewInt(1), new(big.Int), new(big.Int)
	for _, p := range primes {
		power.Mul(power, big.NewInt(int64(p.prime)))
	}
	for exp := 1; exp < 2*n.BitLen() && power.Sign() != 0; exp *= 2 {
		quotient.QuoRem(MulInts(square, power, power), n, power)
	}
	return power.Sign() == 0
}

// Ratio returns num/d in lowest terms.
func (d *Denominator) Ratio(num Nat) *big.Rat {
	num = num.Trim()
	if !d.smooth || len(num) == 0 {
		return Ratio(num, d.n)
	}
	var a, b big.Int
	twos := min(d.twos, num.View(&a).TrailingZeroBits())
	r, room := new(big.Rat).SetInt64(0), make([]big.Word, len(num)+len(d.n))
	top := r.Num().SetBits(room[:0:len(num)]).Rsh(&a, twos)
	bottom := r.Denom().SetBits(room[len(num):len(num)]).Rsh(d.n.View(&b), twos)
	for _, p := range d.odd {
		shared := p.shared(top.Bits())
		if p.more && shared == big.Word(p.power.odd) {
			return Fraction(top, bottom)
		}
		if shared > 1 {
			by := Nat{shared}.View(&a)
			QuoExact(top, top, by)
			QuoExact(bottom, bottom, by)
		}
	}
	return r
}

// shared returns the greatest common divisor of x and p's power.
func (p primePower) shared(x Nat) big.Word {
	shared := big.Word(1)
	for rest := p.power.residue(x); rest%p.prime == 0 && shared != big.Word(p.power.odd); rest /= p.prime {
		shared *= p.prime
	}
	return shared
}

// Set by BenchmarkRatios.
const (
	batchedFromLimbs = 4
	longestBatch     = 128
)

// Ratios yields each of nums over d in lowest terms.
//
// Where d's primes are unknown, it takes them in batches. gcd(num, d) divides
// g = gcd(the product of the batch, d), which takes one long GCD. g is mostly short, so
// gcd(num, g) is cheap.
func (d *Denominator) Ratios(nums Vec) iter.Seq2[int, *big.Rat] {
	return func(yield func(int, *big.Rat) bool) {
		batched := !d.smooth && len(d.n) >= batchedFromLimbs
		var shared *big.Int
		var num, den big.Int
		d.n.View(&den)
		for i, batchEnd := 0, 0; i < nums.Len(); i++ {
			if batched && i == batchEnd {
				// Batches grow, so that a caller who stops early has paid for few.
				batchEnd = min(nums.Len(), i+min(4*i+2, longestBatch))
				shared = SharedWithAny(&den, batchEnd-i, nums.Slice(i, batchEnd).At)
				batched = 2*len(shared.Bits()) < len(d.n)
			}
			var r *big.Rat
			if batched {
				r = cancel(nums.At(i).View(&num), &den, GCD(&num, shared))
			} else {
				r = d.Ratio(nums.At(i))
			}
			if !yield(i, r) {
				return
			}
		}
	}
}

// SharedWithAny returns the GCD of den and the product of n numbers. Whatever den shares with one of them divides that.
func SharedWithAny(den *big.Int, n int, number func(i int) Nat) *big.Int {
	var view, wide, quotient big.Int
	product := big.NewInt(1)
	for i := range n {
		quotient.QuoRem(MulInts(&wide, product, number(i).View(&view)), den, product)
	}
	return GCD(product, den)
}
