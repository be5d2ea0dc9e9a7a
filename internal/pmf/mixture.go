package pmf

import (
	"math"
	"math/big"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/weights"
)

// A Mixture is the state of one call of [Mix]. Its caller sets the exported fields.
// It is meant to live on the stack.
//
// A branch adds Share/Over × Weights of its term to the sum. The sum of that vector is
// its mass: for Bind, its weight in the prior times its evidence.
type Mixture struct {
	Op       fault.Op     // under which it panics; if there is none, it halts
	Bound    weights.Nat  // no less than the sum of the masses of the branches
	Branches int          // how many there are, or [UntilStopped]
	Term     weights.Term // of the branch that was last evaluated
	Link     *Link        // nil unless more mixtures will follow on this one

	prior       weights.Vec // the shares of the branches, if they are those of a distribution
	evidence    Evidence    // of the result, if the branches fill the bound
	pairs       float64     // a bound on the number of outcomes, unless it is 0
	isCanonical bool        // whether the outcomes of each branch are distinct, and never written to

	slots numbering
	size  size
	len   int // of the sum

	// The sum is in words, over lcm, until long takes over.
	lcm, lastTotal, lastScale big.Word // lastScale is lcm/lastTotal
	fewWords                  [Few]big.Word
	fewSlots                  [Few]int32
	manyWords                 []big.Word // in place of fewWords
	manySlots                 []int32
	long                      *longSum
}

// A Link is a mixture in a chain of them. Its result is not reduced, and only serves
// as the prior of the next.
type Link struct {
	Left  int         // how many mixtures are to follow
	Scale weights.Nat // the LCM, once Mix has returned

	long longSum // kept for its buffers
}

// UntilStopped is the number of branches of a Mixture that goes on until [Mixture.Stop].
const UntilStopped = math.MaxInt

// Stop makes the branch that is being evaluated the last.
func (m *Mixture) Stop() { m.Branches = 0 }

// count returns the number of branches, or 0 if that is not known.
func (m *Mixture) count() int {
	if m.Branches == UntilStopped {
		return 0
	}
	return m.Branches
}

// left returns how many of those follow branch i.
func (m *Mixture) left(i int) int { return max(0, m.count()-1-i) }

// wordLCM returns the LCM of the totals with that of the branch, which has n outcomes.
// It gives up if a weight could pass a word, or if the sum is large enough to need a
// watch on its size.
func (m *Mixture) wordLCM(n int) (lcm big.Word, fits bool) {
	total := m.Term.Over
	switch {
	case m.long != nil || n == 0:
		return m.lcm, m.long == nil
	case len(total) > 1 || len(m.Bound) > 1 || m.len+n > Few && !m.size.isSmall(m.len+n):
		return 0, false
	case total[0] == m.lastTotal:
		return m.lcm, true
	case m.lcm == 0:
		lcm, fits = total[0], true
	default:
		lcm, fits = weights.LCMWord(m.lcm, total[0])
	}
	_, boundFits := weights.MulWord(lcm, m.Bound[0])
	return lcm, fits && boundFits
}

func (m *Mixture) wordSlots(n int) []int32 {
	if n <= Few {
		return m.fewSlots[:n]
	}
	if n > len(m.manySlots) {
		m.manySlots = make([]int32, max(n, 2*len(m.manySlots)))
	}
	return m.manySlots[:n]
}

func (m *Mixture) words() []big.Word {
	if m.manyWords != nil {
		return m.manyWords
	}
	return m.fewWords[:]
}

// scaleWords brings the sum over lcm.
func (m *Mixture) scaleWords(lcm big.Word) {
	if lcm != m.lcm && m.len > 0 {
		words, by := m.words()[:m.len], lcm/m.lcm
		for i := range words {
			words[i] *= by
		}
	}
	m.lcm = lcm
}

// mergeWords adds branch i, after which the sum has n outcomes.
func (m *Mixture) mergeWords(slots []int32, n, i int) {
	if len(slots) == 0 {
		return
	}
	words := m.words()
	if n > len(words) {
		m.manyWords = make([]big.Word, max(2*n, trusted(n, m.slots.expected)))
		copy(m.manyWords, words)
		words = m.manyWords
	}
	if total := m.Term.Over[0]; total != m.lastTotal {
		if m.lastTotal, m.lastScale = total, 1; total != m.lcm {
			m.lastScale = m.lcm / total
		}
	}
	scale := m.Term.Share[0] * m.lastScale
	for k, w := range m.Term.Weights.Words()[:len(slots)] {
		words[slots[k]] += scale * w
	}

	// The branches that are left are likely to bring as many new outcomes as this one.
	// But the first brings only new ones, so for a large sum it says little.
	expected := int64(n) + int64(n-m.len)*int64(m.left(i))
	if i == 0 && expected > 2*Few {
		expected = int64(max(2*n, m.left(i)))
	}
	if m.Link != nil { // the steps of a model mostly change its size by little
		expected = min(expected, int64(m.Branches+m.Branches/2))
	}
	m.len, m.slots.expected = n, int(min(expected, coldEntries))
}

func (m *Mixture) reduce() *Body {
	switch {
	case m.len == 0:
		return Empty
	case m.long != nil:
		return m.reduceLong()
	case m.Link != nil:
		m.Link.Scale = weights.Nat{m.lcm}
		return NewBody(weights.VecOf(append([]big.Word(nil), m.words()[:m.len]...), 1))
	}
	return reduceWords(m.words()[:m.len], m.Bound[0]*m.lcm, m.evidence)
}
