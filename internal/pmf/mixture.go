package pmf

import (
	"math/big"
	"slices"

	"github.com/odds/odds/internal/weights"
)

// A Mixture is a weighted sum of distributions. Branches are staged, and then
// merged a round at a time, so that it never holds much more than its result.
type Mixture[T comparable] struct {
	index   Index[T]
	sum     weights.Mix
	staged  []weights.Term
	slots   []int32 // of the staged terms' weights
	waiting []T     // the last outcomes, if they are better numbered as a batch

	largestInput int  // in outcomes
	sizeKnown    bool // to be small enough, so that the outcomes need not be counted
}

// A round holds this much, or more in proportion to the result so far: each
// round may have to rescale that result.
const (
	roundBranches     = 1 << 12
	roundEdges        = 1 << 16
	outcomesPerBranch = 16
	outcomesPerEdge   = 4
)

// NewMixture returns an empty mixture for about that many branches, whose
// masses will add up to no more than bound.
func NewMixture[T comparable](bound weights.Nat, branches int) *Mixture[T] {
	guess := min(branches, maxGuess)
	return &Mixture[T]{
		index:        Index[T]{Expected: guess + guess/8, Outcomes: make([]T, 0, min(Few, 2*guess))},
		sum:          weights.Mix{Bound: bound},
		staged:       make([]weights.Term, 0, guess),
		slots:        make([]int32, 0, tiny*guess),
		largestInput: branches,
	}
}

// Term returns d as a term of mass share × d's evidence.
func (d Dist[T]) Term(share weights.Nat) weights.Term {
	share, over := d.withEvidence(share)
	return weights.Term{Share: share, Over: over, Weights: d.Weights()}
}

// Chance returns the probability of outcome i times d's evidence, not in lowest terms.
func (d Dist[T]) Chance(i int) (ways, outOf weights.Nat) {
	return d.withEvidence(d.Weight(i))
}

// withEvidence returns w over the total, times the evidence.
func (d Dist[T]) withEvidence(w weights.Nat) (ways, outOf weights.Nat) {
	if d.b.evidence.IsOne() {
		return w, d.b.total
	}
	e := d.b.evidence.Rat()
	return times(w, e.Num().Bits()), times(d.b.total, e.Denom().Bits())
}

// Stage queues term, whose weights go to outcomes. These may repeat, have
// passed [CheckOutcome], and are not kept.
func (m *Mixture[T]) Stage(outcomes []T, term weights.Term) {
	if len(outcomes) == 0 {
		return
	}
	m.staged, m.largestInput = append(m.staged, term), max(m.largestInput, len(outcomes))
	if m.index.isCold() && len(outcomes) < warmBatch && len(m.waiting) < warmBatch {
		m.waiting = append(m.waiting, outcomes...)
		return
	}
	m.numberWaiting()
	m.slots = m.index.AppendSlots(m.slots, outcomes)
}

func (m *Mixture[T]) numberWaiting() {
	if len(m.waiting) > 0 {
		m.slots, m.waiting = m.index.AppendSlots(m.slots, m.waiting), m.waiting[:0]
	}
}

// StageDistinct is [Mixture.Stage] for a mixture in which no outcome ever
// repeats, so that none need be hashed. There will be total of them in all.
func (m *Mixture[T]) StageDistinct(outcomes []T, term weights.Term, total int) {
	if len(outcomes) == 0 {
		return
	}
	known := len(m.index.Outcomes)
	m.sizeKnown = true
	m.index.Outcomes = append(slices.Grow(m.index.Outcomes, total-known), outcomes...)
	m.staged, m.slots = append(m.staged, term), slices.Grow(m.slots, total-known)
	for i := range outcomes {
		m.slots = append(m.slots, int32(known+i))
	}
}

// Add stages term, and merges what is staged if it is time to.
func (m *Mixture[T]) Add(outcomes []T, term weights.Term) error {
	m.Stage(outcomes, term)
	if !m.Full() {
		return nil
	}
	return m.ScaleAndMerge(m.LCM())
}

// Result merges what is still staged, and then is [Mixture.Reduce].
func (m *Mixture[T]) Result(evidence Evidence) (Dist[T], error) {
	err := m.ScaleAndMerge(m.LCM())
	if err != nil {
		return Dist[T]{}, err
	}
	return m.Reduce(evidence), nil
}

// Full reports whether it is time to merge what is staged.
func (m *Mixture[T]) Full() bool {
	merged := m.sum.Cells.Len()
	edges := merged / outcomesPerEdge
	if m.sizeKnown { // then a long round cannot overshoot a limit
		edges = outcomesPerEdge * merged
	}
	return len(m.staged) >= max(roundBranches, merged/outcomesPerBranch) || len(m.slots) >= max(roundEdges, edges)
}

// LCM returns the least common multiple of the totals of all branches so far.
func (m *Mixture[T]) LCM() *big.Int { return m.sum.LCM(m.staged) }

// ScaleAndMerge scales the staged branches to the total lcm and adds them in.
func (m *Mixture[T]) ScaleAndMerge(lcm *big.Int) error {
	m.numberWaiting()
	var err error
	if !m.sizeKnown {
		err = checkGrowth(m.index.Outcomes, m.largestInput, float64(m.sum.Bound.BitLen()+lcm.BitLen()))
	}
	if err == nil {
		err = m.sum.Rescale(len(m.index.Outcomes), lcm)
	}
	if err != nil {
		return err
	}
	if m.Full() {
		m.expectMore()
	}
	m.sum.Add(m.staged, m.slots)
	m.staged, m.slots = m.staged[:0], m.slots[:0]
	return nil
}

// expectMore readies the index for more rounds like the one that is staged.
func (m *Mixture[T]) expectMore() {
	m.index.expectLookups(len(m.slots))
	// With no fewer outcomes than branches so far, there are likely to be as many in all.
	if n := len(m.index.Outcomes); len(m.staged) <= n && n < m.largestInput {
		m.index.Reserve(min(m.largestInput, weights.MaxCounted))
	}
}

// Reduce returns what has been merged, in lowest terms. Its evidence is the
// given one times the share of the bound that the branches filled.
func (m *Mixture[T]) Reduce(evidence Evidence) Dist[T] {
	if len(m.index.Outcomes) == 0 {
		return Impossible[T]()
	}
	return Unreduced[T]{
		Outcomes: m.index.Take(), Weights: m.sum.Cells,
		Whole: m.sum.Bound, scale: m.sum.Denominator.Bits(), Evidence: evidence,
	}.Observed()
}
