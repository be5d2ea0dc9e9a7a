package notation

import (
	"math"
	"slices"

	"github.com/odds/odds/internal/weights"
)

func (g *group) estimate() size {
	members := make([]size, len(g.members))
	for i, member := range g.members {
		members[i] = g.estimateWorth(member.estimate())
	}
	lowest, highest := g.dropped(len(members))
	if lowest+highest == 0 {
		return added(members, len(members))
	}

	all, widest := size{interval: noInts}, 0.0 // the faces of all, and the most of one
	for _, member := range members {
		all.interval, all.outcomes, all.bits = all.hull(member.interval), all.outcomes+member.outcomes, all.bits+member.bits
		widest = max(widest, member.outcomes)
	}
	listed, faces := all.outcomes, min(all.outcomes, all.span())
	n, keep := float64(len(members)), float64(g.kept(len(members)))
	s := size{interval: keptEnds(members, lowest, highest), bits: all.bits}
	sums := func(dice float64) float64 { return min(dice*(all.span()-1)+1, weights.Multisets(dice, faces)) }
	s.outcomes = sums(keep)
	product := s.limbs() * s.limbs()
	switch {
	case keep == 0:
		s.work = n * listed * perHash
	case keep == 1 && min(lowest, highest) == 0:
		s = s.merged(listed*math.Log2(2*n), product)
	case min(lowest, highest) == 0:
		// For each face and number that beat it, each member joins with each of its
		// faces that do. On average that is half of them, and they have half the sums.
		s = s.merged(faces*keep*n*(sums(keep-1)+widest*sums(keep-2))/4, product)
		s.work += faces * keep * n * perStep / 5
		s.earlier += n * sums(keep-1) / s.outcomes * 2 * s.bytes()
	default:
		// For each face, each member has been placed, shows it or is left.
		moves := faces * math.Pow(3, n)
		s = s.merged(moves*sums(keep-1), product)
		s.work += moves * perStep / 5
		s.earlier += math.Pow(2, n)*(sums(keep-1)/s.outcomes*2*s.bytes()+perStep) + listed*n*(perHash+8*s.limbs())
	}
	return s.after(members...)
}

// keptEnds bounds the sum of members without so many of the lowest and highest.
func keptEnds(members []size, lowest, highest int) interval {
	los, his := make([]int, len(members)), make([]int, len(members))
	for i, member := range members {
		los[i], his[i] = member.lo, member.hi
	}
	slices.Sort(los)
	slices.Sort(his)
	var lo, hi tracked
	for i := lowest; i < len(members)-highest; i++ {
		lo, hi = lo.plus(los[i]), hi.plus(his[i])
	}
	return interval{lo.clipped(), hi.clipped()}
}
