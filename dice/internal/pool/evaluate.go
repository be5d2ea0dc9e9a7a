package pool

import (
	"cmp"

	"github.com/odds/odds/internal/pmf"
)

// Evaluate folds a rule over the faces of g, for every way that it can fall. The
// rule replaces each of states by the one that follows it, and leaves counts alone.
func Evaluate[T cmp.Ordered, S comparable](g Group[T], descending bool, start S, rule func(states []S, face T, counts []int)) (pmf.Dist[S], error) {
	err := pmf.CheckOutcome(start)
	if err != nil {
		return pmf.Dist[S]{}, err
	}
	faces := inOrder(g.faces, descending)
	return sweepStates(newDealer(g, descending, everything), start, func(states []S, m *move) error {
		rule(states, faces[m.face], m.counts)
		return pmf.CheckOutcomes(states)
	})
}

// batchStates is the most states that go through a move between two looks at the
// limit, and so what a table can pass it by.
const batchStates = 1 << 12

// sweepStates is a [sweep] that carries a table of states, which step changes in place.
func sweepStates[S comparable](d *dealer, start S, step func(states []S, m *move) error) (pmf.Dist[S], error) {
	ledger, face := newLedger[S](d.bits), 0
	var after []S
	last, err := sweep(d, tableOf(start), func(m *move, from, to *table[S]) error {
		if m.face != face {
			face = m.face
			ledger.restart()
		}
		for lo, n := 0, len(from.states()); lo < n; lo += batchStates {
			hi := min(lo+batchStates, n)
			after = append(after[:0], from.states()[lo:hi]...)
			err := step(after, m)
			if err == nil {
				err = ledger.add(to, after, from.ways.Slice(lo, hi), m.ways.Bits())
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return pmf.Dist[S]{}, err
	}
	return last.distribution(), nil
}
