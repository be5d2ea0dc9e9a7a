package pmf

// Mix is the one algorithm behind Bind and all its kin. It returns the weighted sum of
// m's branches. For each in turn, evaluate sets m.Term to its weights, and returns the
// outcomes that those go to. They may repeat, and have passed [CheckOutcome].
//
// To weigh branches with totals 20, 10 and 1 against each other in integers, scale
// them to one total. The LCM, 20, is the least that serves.
func Mix[T comparable](m *Mixture, evaluate func(i int) []T) (Dist[T], error) {
	var known, waiting []T // the outcomes that have a slot in the sum, and those that are about to
	for i := 0; i < m.Branches && m.err == nil; i++ {
		// Evaluate each branch.
		outcomes := evaluate(i)
		if m.countEdges(len(outcomes)) {
			m.measure(&outcomes[0])
		}

		// Take the LCM of the totals so far. While everything fits in machine words,
		// scale the sum to that, and merge the branch into it at once.
		if lcm, fits := m.wordLCM(len(outcomes)); fits {
			if known == nil && m.isCanonical {
				known = outcomes[:len(outcomes):len(outcomes)] // shared until it grows
			}
			slots := m.wordSlots(len(outcomes))
			known = number(&m.slots, known, outcomes, slots)
			m.scaleWords(lcm)
			m.mergeWords(slots, len(known), i)
			continue
		}

		// Long numbers are dear to scale, so they take those three steps only once
		// for each round of branches.
		endsRound := m.stage(len(outcomes), i)
		if waiting = append(waiting, outcomes...); endsRound || !m.slots.isCold() || len(waiting) >= batch {
			known, waiting = number(&m.slots, known, waiting, m.stagedSlots(len(waiting))), waiting[:0]
		}
		if endsRound {
			m.scaleAndMerge(m.longLCM(), len(known), i)
		}
	}

	// Reduce by the GCD. What the branches observed away comes off the evidence.
	body, err := m.reduce()
	return Dist[T]{trimmed(known), body}, err
}
