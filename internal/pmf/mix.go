package pmf

// Mix is the one algorithm behind Bind and all its kin. It returns the weighted sum of
// m's branches. For each in turn, evaluate sets m.Term to its weights, and returns the
// outcomes that those go to. They may repeat, and have passed [CheckOutcome].
//
// To weigh branches with totals 20, 10 and 1 against each other in integers, scale
// them to one total. The LCM, 20, is the least that serves. To merge is to add each
// weight at its outcome's slot, which is the position of that in the result.
func Mix[T comparable](m *Mixture, evaluate func(i int) []T) Dist[T] {
	var known, waiting []T // outcomes that have slots, and that wait to get them as a batch
	for i := 0; i < m.Branches; i++ {
		// Evaluate each branch.
		outcomes := evaluate(i)
		if m.countEdges(len(outcomes)) {
			m.measure(known, outcomes)
		}

		// Take the LCM of the totals so far. While everything fits in machine words,
		// scale the sum to that, and merge the branch into it at once.
		if lcm, fits := m.wordLCM(len(outcomes)); fits {
			slots := m.wordSlots(len(outcomes))
			if known == nil && m.isCanonical {
				known = outcomes[:len(outcomes):len(outcomes)] // shared until it grows
				countFrom(0, slots)
			} else {
				known = number(&m.slots, known, outcomes, slots)
			}
			m.scaleWords(lcm)
			m.mergeWords(slots, len(known), i)
			continue
		}

		// Past a word, scaling is dear. So branches are queued, and take those three
		// steps together, a round at a time.
		endsRound := m.stage(len(outcomes), i)
		if len(waiting) > 0 || len(outcomes) < batch && m.slots.isCold() {
			if waiting = append(waiting, outcomes...); len(waiting) < batch && !endsRound {
				continue
			}
			outcomes, waiting = waiting, waiting[:0]
		}
		known = number(&m.slots, known, outcomes, m.stagedSlots(len(outcomes)))
		if endsRound {
			m.scaleAndMerge(m.longLCM(), len(known), i)
		}
	}

	// Reduce by the GCD. What the branches observed away comes off the evidence.
	return Dist[T]{trimmed(known), m.reduce()}
}
