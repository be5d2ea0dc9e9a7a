package pool

import (
	"cmp"

	"github.com/odds/odds/internal/weights"

	"github.com/odds/odds/internal/halt"

	"github.com/odds/odds/internal/pmf"
)

// Evaluate folds a rule over the faces of g, for every way that it can fall. The
// rule replaces each of states by the one that follows it, and leaves counts alone.
func Evaluate[T cmp.Ordered, S comparable](g Group[T], descending bool, start S, rule func(states []S, face T, counts []int)) pmf.Dist[S] {
	halt.On(pmf.CheckOutcome(start))
	faces := inOrder(g.faces, descending)
	return sweepStates(newDealer(g, descending, everything), start, func(states []S, m *move) {
		rule(states, faces[m.face], m.counts)
		halt.On(pmf.CheckOutcomes(states))
	})
}

// sweepStates is a [sweep] that carries a tally of states, which step changes in place.
func sweepStates[S comparable](d *dealer, start S, step func(states []S, m *move)) pmf.Dist[S] {
	ledger, face := newLedger[S](d.bits), 0
	ledger.holdsSums = d.reach != everything
	first := tally[S]{pmf.Index[S]{Outcomes: []S{start}}, weights.Ones(1)}
	last := sweep(d, first, (*tally[S]).empty, func(m *move, from, to *tally[S]) {
		if m.face != face {
			face = m.face
			ledger.restart()
		}
		ledger.add(to, from.states(), from.ways, m.ways.Bits(), func(states []S) { step(states, m) })
	})
	return last.distribution()
}
