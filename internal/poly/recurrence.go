package poly

import (
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// A recurrence gives each coefficient of q = p^n from earlier ones:
//
//	lead·k·q[k] = Σ (offset - slope·k)·q[k-lag], summed over its terms.
//
// It comes from p·q' = n·p'·q. Comparing the coefficients of x^(k-1) gives
// J. C. P. Miller's formula, with a term for each positive exponent e of p:
//
//	p[0]·k·q[k] = Σ ((n+1)·e - k)·p[e]·q[k-e].
//
// A fair die of s sides is a multiple of (1-x^s)/(1-x), so that
// (1-x)(1-x^s)·q' = n·(1 - s·x^(s-1) + (s-1)·x^s)·q, and three terms will do:
//
//	k·q[k] = (n-1+k)·q[k-1] + (k-s-ns)·q[k-s] + (ns-n+s+1-k)·q[k-s-1].
type recurrence struct {
	first, lead *big.Int // first is q[0]
	terms       []term
}

type term struct {
	lag           uint64
	offset, slope *big.Int
}

// fair reports whether p is a fair die with enough sides for its own recurrence to be the shorter.
func (p Poly) fair() bool {
	n := p.terms()
	return n > 4 && p.gapless() && p.Coefs.Slice(1, n).Compare(p.Coefs.Slice(0, n-1)) == 0
}

func newRecurrence(p Poly, n int) recurrence {
	lead := p.Coefs.At(0).Int()
	r := recurrence{first: weights.Pow(lead.Bits(), n), lead: lead}
	if p.fair() {
		s, n := int64(p.terms()), int64(n)
		r.lead = big.NewInt(1)
		r.terms = []term{
			{1, big.NewInt(n - 1), big.NewInt(-1)},
			{uint64(s), big.NewInt(-s - n*s), big.NewInt(-1)},
			{uint64(s + 1), big.NewInt(n*s - n + s + 1), big.NewInt(1)},
		}
		return r
	}
	for i, e := range p.Exps[1:] {
		slope, offset := p.Coefs.At(i+1).Int(), new(big.Int).SetUint64(e)
		offset.Mul(offset, big.NewInt(int64(n)+1)).Mul(offset, slope)
		r.terms = append(r.terms, term{e, offset, slope})
	}
	return r
}

// An end is a view of a polynomial from its lowest term up, or else from its highest down.
type end struct {
	Poly
	high bool
}

func (q *end) index(i int) int {
	if q.high {
		return len(q.Exps) - 1 - i
	}
	return i
}

func (q *end) coef(i int) weights.Nat { return q.Coefs.At(q.index(i)) }

func (q *end) exp(i int) uint64 {
	if q.high {
		return q.Exps[len(q.Exps)-1] - q.Exps[len(q.Exps)-1-i]
	}
	return q.Exps[i]
}

// lagging moves the cursor up to the term with exponent k - lag, and reports
// whether there is one. Some term must have exponent k.
func (q *end) lagging(cursor *int, k, lag uint64) bool {
	if k < lag {
		return false
	}
	for ; ; *cursor++ {
		if e := q.exp(*cursor); e >= k-lag {
			return e == k-lag
		}
	}
}

// fill computes the first n coefficients of q, whose exponents are in place.
func (r recurrence) fill(q end, n int) {
	q.coef(0).Set(r.first.Bits())
	if r.fitsWords(q.exp(n - 1)) {
		r.fillWords(q, n)
	} else {
		r.fillBig(q, n)
	}
}

func (r recurrence) fillBig(q end, n int) {
	var k, multiplier, earlier, product, sum, quo, rem big.Int
	cursors := make([]int, len(r.terms))
	for i := 1; i < n; i++ {
		k.SetUint64(q.exp(i))
		sum.SetInt64(0)
		for j, t := range r.terms {
			found := q.lagging(&cursors[j], q.exp(i), t.lag)
			if found {
				multiplier.Sub(t.offset, multiplier.Mul(t.slope, &k))
				sum.Add(&sum, weights.MulInts(&product, q.coef(cursors[j]).View(&earlier), &multiplier))
			}
		}
		quo.QuoRem(&sum, multiplier.Mul(r.lead, &k), &rem)
		q.coef(i).Set(quo.Bits())
	}
}
