package pmf

import (
	"math"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/weights"
)

// A Mixture is the state of one call of [Mix]. Its caller sets the exported fields.
// It is meant to live on the stack.
type Mixture struct {
	Bound    weights.Nat // no less than the sum of the masses of the branches
	Evidence Evidence    // of the result, if they fill the bound
	Branches int         // how many there are, or [UntilStopped]

	// Distinct is the number of outcomes, if it is known and none will repeat.
	Distinct int

	// Pairs bounds the number of outcomes, unless it is 0.
	Pairs float64

	// Chain is set if more mixtures will follow on this one.
	Chain *Link

	err         error
	isCanonical bool // whether the outcomes of each branch are distinct, and never written to
	slots       numbering
	size        size

	// The sum is in words over lcm, until long takes over.
	lcm, lastTotal, lastScale big.Word // lastScale is lcm/lastTotal
	len                       int
	few                       [Few]big.Word
	many                      []big.Word // in place of few
	manySlots                 []int32

	long *longSum
}

// UntilStopped is the number of branches of a Mixture that goes on until [Mixture.Stop].
const UntilStopped = math.MaxInt

// Stop makes the branch that is being evaluated the last. [Mix] then returns err, unless that is nil.
func (m *Mixture) Stop(err error) { m.Branches, m.err = 0, err }

// left returns how many branches follow branch i, or 0 if that is not known.
func (m *Mixture) left(i int) int {
	if m.Branches == UntilStopped {
		return 0
	}
	return max(0, m.Branches-1-i)
}

// A Link is a mixture in a chain of them. Its result is not reduced: it is no true
// Body, but serves as the prior of the next.
type Link struct {
	Left  int         // how many mixtures are to follow
	Scale weights.Nat // the LCM, once Mix has returned

	long longSum // kept for its buffers
}

// A longSum is a sum of any size, with the round of branches that will join it next.
type longSum struct {
	weights.Mix
	staged       []weights.Term
	slots        []int32 // of the staged terms' weights
	edges, limbs int     // of the staged terms' weights
	from         int     // the first branch of the round
}

func (m *Mixture) mayKeepOutcomes() bool { return m.isCanonical && m.long == nil }

// wordLCM returns the LCM of the totals with that of t, which has n outcomes. It gives up
// if a weight could pass a word, or if the sum is large enough to need a watch on its size.
func (m *Mixture) wordLCM(t *weights.Term, n int) (lcm big.Word, fits bool) {
	switch {
	case m.long != nil:
		return 0, false
	case n == 0:
		return m.lcm, true
	case len(t.Over) > 1 || len(m.Bound) > 1 || !m.size.isSmall(m.len+n):
		return 0, false
	case t.Over[0] == m.lastTotal:
		return m.lcm, true
	}
	lcm, fits = weights.LCMWord(t.Over[0], max(1, m.lcm))
	_, boundFits := weights.MulWord(lcm, m.Bound[0])
	return lcm, fits && boundFits
}

func (m *Mixture) slotsFor(n int, few []int32) []int32 {
	if n <= len(few) {
		return few[:n]
	}
	m.manySlots = slices.Grow(m.manySlots[:0], n)[:n]
	return m.manySlots
}

func (m *Mixture) words() []big.Word {
	if m.many != nil {
		return m.many
	}
	return m.few[:]
}

// scaleWords brings the sum over lcm, with room for n outcomes.
func (m *Mixture) scaleWords(lcm big.Word, n int) {
	words := m.words()
	if lcm != m.lcm && m.len > 0 {
		for i, by := 0, lcm/m.lcm; i < m.len; i++ {
			words[i] *= by
		}
	}
	if m.lcm = lcm; n > len(words) {
		m.many = make([]big.Word, max(2*n, trusted(n, m.slots.expected)))
		copy(m.many, words)
	}
	m.size.fresh, m.len = n-m.len, n
}

// mergeWords adds t, which is branch i.
func (m *Mixture) mergeWords(t *weights.Term, slots []int32, i int) {
	if len(slots) == 0 {
		return
	}
	if t.Over[0] != m.lastTotal {
		m.lastTotal, m.lastScale = t.Over[0], m.lcm/t.Over[0]
	}
	words, scale := m.words(), t.Share[0]*m.lastScale
	for k, w := range t.Weights.Words()[:len(slots)] {
		words[slots[k]] += scale * w
	}
	m.expect(i, 1)
}

// expect guesses the number of outcomes, if the branches after i bring as many new
// ones as the last few did. The first brings only new ones, and so says little.
func (m *Mixture) expect(i, few int) {
	if left := m.left(i); i > 0 {
		m.slots.expected = m.len + int(min(float64(m.size.fresh)*float64(left)/float64(few), budget.MostNumbered))
	} else {
		m.slots.expected = max(left+1, 2*m.len)
	}
}

// stage queues t, which is branch i and has n outcomes, and reports whether that ends the round.
//
// Each round may have to scale the whole sum, so a round grows with it. Each also
// delays the look at the sum's size, so it stays a small part of that.
func (m *Mixture) stage(t *weights.Term, n, i int) (endsRound bool) {
	const branches, edges, bytes = 1 << 12, 1 << 16, 1 << 24 // in a round, at the least
	if m.long == nil {
		m.leaveWords(i)
	}
	s := m.long
	if n > 0 {
		s.staged, s.edges, s.limbs = append(s.staged, *t), s.edges+n, s.limbs+len(t.Weights.Words())
	}
	if i+1 >= m.Branches {
		return m.err == nil
	}
	if m.Distinct > 0 || len(s.staged) < branches && s.edges < edges && m.size.bytes(s.edges, s.limbs) < bytes {
		return false
	}
	return len(s.staged) >= max(branches, m.len/16) || s.edges >= max(edges, m.len/4) ||
		m.size.bytes(s.edges, s.limbs) >= max(bytes, m.size.bytes(m.len, len(s.Cells.Words()))/4)
}

func (m *Mixture) leaveWords(i int) {
	if m.Chain != nil {
		m.long = &m.Chain.long
	} else {
		m.long = &longSum{staged: make([]weights.Term, 0, min(m.left(i)+1, 1<<10))}
	}
	m.long.Mix, m.long.from = weights.Mix{Bound: m.Bound}, 0
	if m.len > 0 {
		m.long.Denominator = weights.Nat{m.lcm}.Int()
		m.long.Cells = weights.VecOf(slices.Clone(m.words()[:m.len]), 1)
	}
}

func (m *Mixture) stagedSlotsFor(n int) []int32 {
	s := m.long
	s.slots = slices.Grow(s.slots, n)[:len(s.slots)+n]
	return s.slots[len(s.slots)-n:]
}

// longLCM returns the LCM of the totals of all branches so far.
func (m *Mixture) longLCM() *big.Int { return m.long.LCM(m.long.staged) }

// scaleAndMerge brings the sum to n outcomes over lcm, and adds the round, which ends with branch i.
func (m *Mixture) scaleAndMerge(lcm *big.Int, n, i int) {
	s := m.long
	bits := float64(m.Bound.BitLen() + lcm.BitLen())
	if m.err = m.checkSize(n, bits); m.err != nil {
		return
	}
	m.size.fresh, m.len = n-m.len, n
	if m.left(i) > 0 {
		m.expect(i, i+1-s.from)
		m.slots.expected = min(m.slots.expected, weights.MostGrowing(m.size.outcomeBytes, bits))
		s.Likely = trusted(n, m.slots.expected)
	}
	budget.MakeRoom(m.size.bytes(n, len(s.Cells.Words())) / 4) // for the garbage of the next round
	if m.err = s.Rescale(n, lcm); m.err != nil {
		return
	}
	s.Add(s.staged, s.slots)
	clear(s.staged) // so that the branches can be freed
	s.staged, s.slots, s.edges, s.limbs, s.from = s.staged[:0], s.slots[:0], 0, 0, i+1
}

func (m *Mixture) reduce() *Body {
	switch {
	case m.len == 0:
		return Empty
	case m.long == nil && m.Chain != nil:
		m.Chain.Scale = weights.Nat{m.lcm}
		return NewBody(weights.VecOf(slices.Clone(m.words()[:m.len]), 1))
	case m.long == nil:
		return reduceWords(m.words()[:m.len], m.Bound[0]*m.lcm, m.Evidence)
	}
	ws, lcm := m.long.Cells.Trim(), m.long.Denominator.Bits()
	if m.Chain != nil {
		m.Chain.Scale, m.long.Mix = lcm, weights.Mix{}
		return NewBody(ws)
	}
	return Unreduced{Weights: ws, Whole: m.Bound, Scale: lcm, Evidence: m.Evidence}.Reduce()
}
