package notation

import (
	"cmp"
	"math/bits"
	"slices"
)

// A roll may take this much work, and its parts and result this many bytes
// between them. A unit of work is at most about a nanosecond: the factors below
// were set by BenchmarkDearest.
const maxWork, maxBytes = 4e9, 400 << 20

// A size bounds a distribution from above, with the work of computing it. Its least and
// greatest outcomes, the ends, are ints, since floats would lose their difference. The rest are floats, which cannot wrap around.
type size struct {
	interval
	outcomes float64
	bits     float64 // of the total
	work     float64
	earlier  float64 // bytes of the distributions that it was computed from
}

// affordable is false for a NaN too, which comes of sizes past float64.
func (s size) affordable() bool { return s.work <= maxWork && s.earlier+s.bytes() <= maxBytes }

func (s size) bytes() float64 { return s.outcomes * (16 + 8*s.limbs()) }
func (s size) limbs() float64 { return s.bits/64 + 1 }

// ready returns s without what it took to compute.
func (s size) ready() size { return size{interval: s.interval, outcomes: s.outcomes, bits: s.bits} }

// after adds to s what it took to compute its parts.
func (s size) after(parts ...size) size {
	for _, part := range parts {
		s.work, s.earlier = s.work+part.work, s.earlier+part.earlier+part.bytes()
	}
	return s
}

// Work for each outcome: to hash and sort it; and for each of its limbs, to
// write it and to take it through a transform. And for any step, however small.
const (
	perHash      = 250
	perLimb      = 12
	perTransform = 400
	perStep      = 5000
)

// written is the work of storing s once.
func (s size) written() float64 { return s.outcomes * (40 + perLimb*s.limbs()) }

// reduced is the work of putting the weights in lowest terms: a few GCDs.
func (s size) reduced() float64 { return 20 * s.limbs() * s.limbs() }

// merged returns s with the work of adding up that many weights by outcome, in a
// hash table. Making one weight takes the work each.
func (s size) merged(weights, each float64) size {
	s.work = weights*(perHash+each+s.limbs()) + s.outcomes*perHash + 2*s.written() + s.reduced()
	s.earlier = 2 * s.bytes() // it grows by copying, and is then sorted
	return s
}

// mapped is the size of a function of s with values within ends.
func (s size) mapped(ends interval) size {
	return size{interval: ends, outcomes: min(s.outcomes, ends.span()), bits: s.bits}.merged(s.outcomes, 0).after(s)
}

func (c constant) estimate() size { return size{interval: only(int(c)), outcomes: 1} }

func (a absolute) estimate() size {
	s := a.of.estimate()
	negated := s.sums(only(-1))
	return s.mapped(interval{max(0, s.lo, negated.lo), max(s.hi, negated.hi)})
}

func (t *test) estimate() size { return t.total.estimate().mapped(interval{0, 1}) }

func (o *operation) estimate() size {
	a, b := o.left.estimate(), o.right.estimate()
	ends, _ := o.over(a.interval, b.interval)
	pairs := a.outcomes * b.outcomes
	s := size{interval: ends, outcomes: min(pairs, ends.span()), bits: a.bits + b.bits}
	return s.merged(pairs, a.limbs()*b.limbs()).after(a, b)
}

func (s *sum) estimate() size {
	parts := make([]size, 0, 4)
	for _, n := range slices.Concat(s.plus, s.minus) {
		parts = append(parts, n.estimate())
	}
	return added(parts, len(s.plus))
}

// added is the size of the sum of parts[:plus], less the sum of the others. It overwrites parts.
func added(parts []size, plus int) size {
	var lo, hi tracked
	for i, part := range parts {
		if i < plus {
			lo, hi = lo.plus(part.lo), hi.plus(part.hi)
		} else {
			lo, hi = lo.minus(part.hi), hi.minus(part.lo)
			parts[i].work += part.written() // it is mirrored
			parts[i].earlier += part.bytes()
		}
	}
	// Parts are multiplied shortest first.
	slices.SortFunc(parts, byLength)
	for len(parts) > 1 {
		both := convolved(parts[0], parts[1])
		at, _ := slices.BinarySearchFunc(parts[2:], both, byLength)
		parts = parts[1:]
		copy(parts, parts[1:at+1])
		parts[at] = both
	}
	parts[0].interval = interval{lo.clipped(), hi.clipped()}
	return parts[0]
}

func byLength(a, b size) int { return cmp.Compare(a.written(), b.written()) }

// convolved is the size of a sum of two. Only the span of its ends is right,
// since part of a sum need not fit an int.
func convolved(a, b size) size {
	width, carry := bits.Add(uint(a.hi-a.lo), uint(b.hi-b.lo), 0)
	s := size{interval: allInts, bits: a.bits + b.bits}
	if carry == 0 {
		s.hi = s.lo + int(width)
	}
	pairs := a.outcomes * b.outcomes
	s.outcomes = min(pairs, s.span())
	byPairs := pairs * (a.limbs()*b.limbs() + 4)
	if s.span() > 4*(a.outcomes+b.outcomes) && min(a.outcomes, b.outcomes) > 1 {
		byPairs += pairs * perHash
	}
	transformed := s.span() * s.limbs()
	s.work = s.written() + min(2*byPairs, perTransform*transformed)
	if perTransform*transformed < 2*byPairs {
		s.earlier = 2 * 8 * transformed // the transforms of both
	}
	return s.after(a, b)
}
