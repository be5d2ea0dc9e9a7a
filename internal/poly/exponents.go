package poly

import (
	"cmp"
	"math"
	"slices"
)

// An interval is the exponents from lo to hi, both included.
type interval struct{ lo, hi uint64 }

// A support is a set of exponents, as ascending intervals that do not touch.
type support []interval

func supportOf(exps []uint64) (s support) {
	for _, e := range exps {
		s = s.with(interval{e, e}, 1)
	}
	return s
}

// with adds to s an interval that starts no earlier than its last. It fills the gap
// between the two if they are no further apart than near.
func (s support) with(r interval, near uint64) support {
	if last := len(s) - 1; last >= 0 && (r.lo <= s[last].hi || r.lo-s[last].hi <= near) {
		s[last].hi = max(s[last].hi, r.hi)
		return s
	}
	return append(s, r)
}

func (s support) last() uint64 { return s[len(s)-1].hi }

// bridged returns a superset of s with about that many intervals at most.
func (s support) bridged(intervals int) (over support) {
	for _, r := range s {
		over = over.with(r, s.last()/uint64(intervals))
	}
	return over
}

// check halts with ErrTooLarge if s is past the limits, for coefficients that add up to that many bits.
func (s support) check(totalBits float64) {
	terms := float64(len(s))
	for _, r := range s {
		terms += float64(r.hi - r.lo)
	}
	checkTerms(terms, totalBits)
	checkScatter(len(s))
}

// checkSum is [support.check] for the set of all sums of one exponent from each of sets.
func checkSum(sets []support, totalBits float64) {
	// Small sets go first, to join the intervals of the large ones as they come.
	slices.SortStableFunc(sets, func(s, t support) int { return cmp.Compare(s.last(), t.last()) })
	sum := support{{}}
	for _, s := range sets {
		if len(s) > len(sum) {
			s, sum = sum, s
		}
		sum = sum.plus(s, totalBits)
	}
}

// plus returns the set of all sums from s and t. It merges the sums with each half
// of t, and gives up as soon as any of those is past the limits.
func (s support) plus(t support, totalBits float64) (sums support) {
	if len(t) == 1 {
		sums = union(s, t[0], nil, interval{})
		sums.check(totalBits)
		return sums
	}
	// A half of one interval is left for the union to add.
	halves, shifts := [2]support{t[:len(t)/2], t[len(t)/2:]}, [2]interval{}
	for i, half := range halves {
		if len(half) == 1 {
			halves[i], shifts[i] = s, half[0]
		} else {
			halves[i] = s.plus(half, totalBits)
		}
	}
	sums = union(halves[0], shifts[0], halves[1], shifts[1])
	sums.check(totalBits)
	return sums
}

// union returns the sums from s and a, with those from t and b.
func union(s support, a interval, t support, b interval) support {
	all := make(support, 0, len(s)+len(t))
	for len(s)+len(t) > 0 {
		if len(s) == 0 || len(t) > 0 && t[0].lo+b.lo < s[0].lo+a.lo {
			s, a, t, b = t, b, s, a
		}
		all, s = all.with(interval{s[0].lo + a.lo, s[0].hi + a.hi}, 1), s[1:]
	}
	return all
}

// powerExps returns the exponents of p^n, or else the first limit of them.
//
// They are the sums of at most n of p's positive exponents. Each comes from a
// smaller one by one more addend, so they are found in order, each with the
// fewest addends that make it, by one cursor for each positive exponent.
func powerExps(p Poly, n, limit int) []uint64 {
	if p.gapless() {
		return upTo(min(uint64(n)*p.degree(), uint64(limit-1)))
	}
	exps, addends := []uint64{0}, []int32{0}
	steps := p.Exps[1:]
	cursors := make([]int, len(steps))
	for last := uint64(0); last < uint64(n)*p.degree() && len(exps) < limit; {
		least, fewest := uint64(math.MaxUint64), int32(math.MaxInt32)
		for i, step := range steps {
			c := cursors[i]
			for c < len(exps) && (int(addends[c]) == n || exps[c]+step <= last) {
				c++
			}
			cursors[i] = c
			if c == len(exps) {
				continue
			}
			if e := exps[c] + step; e < least || e == least && addends[c] < fewest {
				least, fewest = e, addends[c]
			}
		}
		exps, addends, last = append(exps, least), append(addends, fewest+1), least
	}
	return exps
}
