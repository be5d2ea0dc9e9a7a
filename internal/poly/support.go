package poly

import (
	"iter"
	"math"
)

// A run is the exponents from lo to hi, both included.
type run struct{ lo, hi uint64 }

// A support is a set of exponents that has 0, as ascending runs that do not touch.
type support []run

func supportOf(exps []uint64) support {
	n := 1
	for i, e := range exps[1:] {
		if e-1 != exps[i] {
			n++
		}
	}
	s := make(support, 1, n)
	for _, e := range exps[1:] {
		if last := &s[len(s)-1]; e-1 == last.hi {
			last.hi = e
		} else {
			s = append(s, run{e, e})
		}
	}
	return s
}

func (s support) last() uint64 { return s[len(s)-1].hi }

// plus yields the runs of the set of all sums from s and t. It merges one
// shifted copy of the longer for each run of the shorter.
func (s support) plus(t support) iter.Seq[run] {
	if len(s) < len(t) {
		s, t = t, s
	}
	return func(yield func(run) bool) {
		heap := make([]cursor, len(t)) // ascending, and so in heap order
		for j, r := range t {
			heap[j] = cursor{lo: r.lo, inShort: int32(j)}
		}
		var open run
		for len(heap) > 0 {
			c := heap[0]
			next := run{c.lo, s[c.inLong].hi + t[c.inShort].hi}
			if next.lo <= open.hi || next.lo-1 == open.hi {
				open.hi = max(open.hi, next.hi)
			} else if yield(open) {
				open = next
			} else {
				return
			}
			if c.inLong++; int(c.inLong) < len(s) {
				c.lo = s[c.inLong].lo + t[c.inShort].lo
			} else {
				c, heap = heap[len(heap)-1], heap[:len(heap)-1]
			}
			replaceLeast(heap, c)
		}
		yield(open)
	}
}

// A cursor is a pair of runs, and where their sum starts.
type cursor struct {
	lo              uint64
	inLong, inShort int32
}

// replaceLeast puts c in place of the top of a binary heap, if it has one.
func replaceLeast(heap []cursor, c cursor) {
	at := 0
	for child := 1; child < len(heap); at, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].lo < heap[child].lo {
			child++
		}
		if c.lo <= heap[child].lo {
			break
		}
		heap[at] = heap[child]
	}
	if at < len(heap) {
		heap[at] = c
	}
}

// sumExps returns the exponents of a·b.
func sumExps(a, b Poly) []uint64 {
	sums := supportOf(a.Exps).plus(supportOf(b.Exps))
	var n uint64
	for r := range sums {
		n += r.hi - r.lo + 1
	}
	exps := make([]uint64, 0, n)
	for r := range sums {
		for i := range r.hi - r.lo + 1 {
			exps = append(exps, r.lo+i)
		}
	}
	return exps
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
			if cursors[i] = c; c == len(exps) {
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
