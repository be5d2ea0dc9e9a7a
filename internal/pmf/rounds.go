package pmf

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/weights"
)

// A longSum is the sum of a [Mixture] that has outgrown machine words, with the round
// of branches that will join it next.
type longSum struct {
	weights.Mix
	staged []weights.Term
	slots  []int32 // of the staged edges

	edges, limbs int // that are staged
	from         int // the first branch of the round
	most         int // outcomes that the sum has room for, as of the last round
}

// stage queues branch i, which has n outcomes, and reports whether that ends the round.
//
// Each round may have to scale the whole sum, so a round grows with the sum. Each also
// puts off the next look at the sum's size, so it stays a small part of that.
func (m *Mixture) stage(n, i int) (endsRound bool) {
	const branches, edges, bytes = 1 << 12, 1 << 16, 1 << 24 // that a round may always have
	if m.long == nil {
		m.leaveWords(i)
	}
	s := m.long
	if n > 0 {
		s.staged, s.edges, s.limbs = append(s.staged, m.Term), s.edges+n, s.limbs+len(m.Term.Weights.Words())
	}
	switch {
	case i+1 >= m.Branches, m.len <= s.most && s.most < m.slots.hashed: // it is the last, or the sum has just outgrown its share
		return true
	case m.slots.distinct > 0: // its size is known, and its branches are all held anyway
		return false
	}
	staged := m.size.bytes(s.edges, s.limbs)
	return len(s.staged) >= max(branches, m.len/16) || s.edges >= max(edges, m.len/4) ||
		staged >= bytes && staged >= m.size.bytes(m.len, len(s.Cells.Words()))/4
}

func (m *Mixture) leaveWords(i int) {
	if m.Link != nil {
		m.long = &m.Link.long
	} else {
		m.long = &longSum{staged: make([]weights.Term, 0, min(m.left(i)+1, 1<<10))}
	}
	m.long.Mix, m.long.from, m.long.most = weights.Mix{Bound: m.Bound}, i, math.MaxInt
	m.slots.expected = max(m.slots.expected, min(m.count()+m.count()/8+Few, coldEntries))
	if m.len > 0 {
		m.long.Denominator = weights.Nat{m.lcm}.Int()
		m.long.Cells = weights.VecOf(append([]big.Word(nil), m.words()[:m.len]...), 1)
	}
}

func (m *Mixture) stagedSlots(n int) []int32 {
	s := m.long
	s.slots = slices.Grow(s.slots, max(n, m.slots.distinct-m.len-len(s.slots)))[:len(s.slots)+n]
	return s.slots[len(s.slots)-n:]
}

// longLCM returns the LCM of the totals of all branches so far.
func (m *Mixture) longLCM() *big.Int { return m.long.LCM(m.long.staged) }

// scaleAndMerge brings the sum to n outcomes over lcm, and adds the round, which ends with branch i.
func (m *Mixture) scaleAndMerge(lcm *big.Int, n, i int) {
	s, bits := m.long, float64(m.Bound.BitLen()+lcm.BitLen())
	m.Op.Check(m.checkSize(n, bits))
	if s.Likely = 0; i+1 < m.Branches {
		s.most = weights.MostGrowing(m.size.outcomeBytes, bits)
		m.slots.ceiling = s.most + s.most/32 // so that it need not grow again to pass that

		// The rounds that are left are likely to bring as many new outcomes as this one.
		expected := float64(n) + float64(n-m.len)*float64(m.left(i))/float64(i+1-s.from)
		m.slots.expected = int(min(expected, float64(m.slots.ceiling)))
		s.Likely, s.Ceiling = trusted(n, m.slots.expected), m.slots.ceiling
	}
	budget.MakeRoom(m.size.bytes(n, len(s.Cells.Words())) / 4) // for the garbage of the next round
	m.len = n
	s.Rescale(n, lcm)
	s.Add(s.staged, s.slots)
	clear(s.staged) // so that the branches can be freed
	s.staged, s.slots, s.edges, s.limbs, s.from = s.staged[:0], s.slots[:0], 0, 0, i+1
}

func (m *Mixture) reduceLong() *Body {
	ws, lcm := m.long.Cells.Trim(), m.long.Denominator.Bits()
	if m.Link != nil {
		m.Link.Scale, m.long.Mix = lcm, weights.Mix{}
		return NewBody(ws)
	}
	return Unreduced{Weights: ws, Whole: m.Bound, Scale: lcm, Evidence: m.evidence}.Reduce(context.Background())
}
