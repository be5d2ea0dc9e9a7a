package poly

import (
	"math/big"
	"math/bits"

	"github.com/odds/odds/internal/weights"
)

// fitsWords reports whether, as far as exponent last, the divisor and the sum
// of the sizes of the multipliers each fit a signed word.
func (r recurrence) fitsWords(last uint64) bool {
	var size big.Int
	k := new(big.Int).SetUint64(last)
	bound := new(big.Int).Set(r.lead)
	for _, t := range r.terms {
		bound.Add(bound, size.Abs(t.slope))
	}
	bound.Mul(bound, k)
	for _, t := range r.terms {
		bound.Add(bound, size.Abs(t.offset))
	}
	return bound.BitLen() < weights.WordBits
}

// fillWords is several times as fast as fillBig: see BenchmarkRecurrenceInWords.
func (r recurrence) fillWords(q end, n int) {
	type wordTerm struct {
		lag                   uint64
		offset, slope, cursor int
	}
	terms := make([]wordTerm, len(r.terms))
	for j, t := range r.terms {
		terms[j] = wordTerm{t.lag, int(t.offset.Int64()), int(t.slope.Int64()), 0}
	}
	lead, longest := uint(r.lead.Uint64()), len(r.first.Bits())
	room := weights.Make(3, q.Coefs.Width+1)
	// Each step brings its terms to the form first + added - taken, which [combine] finishes in one pass.
	zero := multiple{limbs: room.At(0)}
	for i := 1; i < n; i++ {
		// A fair die has two terms to add and one to take away, so it needs no room.
		k := q.exp(i)
		first, added, taken := zero, zero, zero
		for j := range terms {
			t := &terms[j]
			found := q.lagging(&t.cursor, k, t.lag)
			if !found {
				continue
			}
			switch earlier, times := q.coef(t.cursor)[:longest], t.offset-t.slope*int(k); {
			case times < 0 && taken.times == 0:
				taken = multiple{earlier, uint(-times)}
			case times < 0:
				taken = taken.plus(earlier, uint(-times), room.At(2))
			case first.times == 0:
				first = multiple{earlier, uint(times)}
			case added.times == 0:
				added = multiple{earlier, uint(times)}
			default:
				added = added.plus(earlier, uint(times), room.At(1))
			}
		}
		cell := q.coef(i)
		top := combine(cell[:longest], first, added, taken, lead*uint(k))
		if top != 0 {
			cell[longest] = top
			longest++
		}
	}
}

// A multiple is a word times a number.
type multiple struct {
	limbs weights.Nat
	times uint
}

// plus returns m + times·x, which has a limb more than x and lies in room.
func (m multiple) plus(x weights.Nat, times uint, room weights.Nat) multiple {
	sum := room[:len(x)+1]
	if len(m.limbs) == len(x) { // m is not in room yet
		clear(sum)
		sum.AddMulWord(m.limbs, big.Word(m.times))
	}
	sum.AddMulWord(x, big.Word(times))
	return multiple{sum, 1}
}

// above returns what m has above its first n limbs.
func (m multiple) above(n int) uint {
	if len(m.limbs) == n {
		return 0
	}
	return uint(m.limbs[n]) * m.times
}

// combine sets z to (a + b - c)/divisor, and returns the limb above it. The
// division must be exact. That lets it run from the low end, in step with the sum:
// modulo the word size, the next limb of the quotient by an odd number is a product
// with its inverse.
func combine(z weights.Nat, a, b, c multiple, divisor uint) big.Word {
	const w = weights.WordBits
	twos := uint(bits.TrailingZeros(divisor)) % w
	odd := divisor >> twos
	inverse := weights.InverseWord(odd)
	var carry, previous uint // carry is signed
	as, bs, cs := a.limbs[:len(z)], b.limbs[:len(z)], c.limbs[:len(z)]
	for j := range z {
		hi, lo := bits.Mul(uint(as[j]), a.times)
		h, l := bits.Mul(uint(bs[j]), b.times)
		lo, over := bits.Add(lo, l, 0)
		hi, _ = bits.Add(hi, h, over)
		h, l = bits.Mul(uint(cs[j]), c.times)
		lo, under := bits.Sub(lo, l, 0)
		hi, _ = bits.Sub(hi, h, under)
		lo, over = bits.Add(lo, carry, 0)
		hi, _ = bits.Add(hi, uint(int(carry)>>(w-1)), over)
		quo := lo * inverse
		spent, _ := bits.Mul(quo, odd)
		carry = hi - spent
		if j > 0 {
			z[j-1] = big.Word(previous>>twos | quo<<1<<((w-1-twos)%w))
		}
		previous = quo
	}
	top := (carry + b.above(len(z)) - c.above(len(z))) * inverse
	z[len(z)-1] = big.Word(previous>>twos | top<<1<<(w-1-twos))
	return big.Word(top >> twos)
}
