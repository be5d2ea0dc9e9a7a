package pmf

import "github.com/odds/odds/internal/weights"

// Mix is the one algorithm behind Bind and all its kin. It returns the weighted sum of
// m's branches, which evaluate gives in turn. A branch is a term, and the outcomes that
// its weights go to. Those may repeat, and have passed [CheckOutcome].
//
// To weigh branches with totals 20, 10 and 1 against each other in integers, scale
// them to one total. The LCM, 20, is the least that serves.
func Mix[T comparable](m *Mixture, evaluate func(i int) ([]T, weights.Term)) (Dist[T], error) {
	var known, waiting []T // the outcomes that have a slot in the sum, and those that are about to
	var fewSlots [Few]int32
	for i := 0; i < m.Branches && m.err == nil; i++ {
		// Evaluate each branch.
		outcomes, term := evaluate(i)
		if m.countEdges(len(outcomes)) {
			m.measure(&outcomes[0])
		}

		// Take the LCM of the totals so far. While everything fits in machine words,
		// scale the sum to that, and merge the branch into it at once.
		if lcm, fits := m.wordLCM(&term, len(outcomes)); fits {
			slots := m.slotsFor(len(outcomes), fewSlots[:])
			known = place(m, known, outcomes, slots)
			m.scaleWords(lcm, len(known))
			m.mergeWords(&term, slots, i)
			continue
		}

		// Long numbers are dear to scale, so they take those three steps only once
		// for each round of branches.
		endsRound := m.stage(&term, len(outcomes), i)
		if waiting = append(waiting, outcomes...); endsRound || !m.slots.isCold() || len(waiting) >= batch {
			known, waiting = place(m, known, waiting, m.stagedSlotsFor(len(waiting))), waiting[:0]
		}
		if endsRound {
			m.scaleAndMerge(m.longLCM(), len(known), i)
		}
	}
	if m.err != nil {
		return Dist[T]{}, m.err
	}

	// Reduce by the GCD. What the branches observed away comes off the evidence.
	return Dist[T]{trimmed(known), m.reduce()}, nil
}

// place is [number], with the shortcuts that m allows.
func place[T comparable](m *Mixture, known, outcomes []T, slots []int32) []T {
	switch {
	case m.Distinct > 0:
		if known == nil {
			known = make([]T, 0, m.Distinct)
		}
		countFrom(len(known), slots)
		return append(known, outcomes...)
	case known == nil && m.mayKeepOutcomes():
		countFrom(0, slots)
		return outcomes[:len(outcomes):len(outcomes)]
	}
	return number(&m.slots, known, outcomes, slots)
}

func countFrom(first int, slots []int32) {
	for i := range slots {
		slots[i] = int32(first + i)
	}
}
