package pmf

import (
	"cmp"
	"slices"

	"github.com/odds/odds/internal/weights"
)

// An End says which of several draws to keep.
type End bool

// The two ends.
const (
	Max End = true
	Min End = false
)

// Extreme returns the greatest or least of one draw from each of ds, of which
// there is at least one, in ascending order.
func Extreme[T cmp.Ordered](ds []Dist[T], end End) Dist[T] {
	evidence := jointEvidence(ds)
	if evidence.IsZero() {
		return Impossible[T]()
	}
	return WithEvidence(extreme(Group(ds), end), evidence)
}

// extreme walks towards the end that wins. No draw beats v in as many ways
// as the running sums multiply to, and the weight of v is what that has gained.
// More than two groups go by halves.
func extreme[T cmp.Ordered](groups []Draws[T], end End) Dist[T] {
	switch half := len(groups) / 2; {
	case len(groups) > 2:
		groups = []Draws[T]{{extreme(groups[:half], end), 1}, {extreme(groups[half:], end), 1}}
	case half == 0 && groups[0].N == 1:
		return Ascending(groups[0].From)
	}
	var sweeps [2]sweep[T]
	sums, counts, bits := make([]weights.Nat, 0, 2), make([]int, 0, 2), 0.0
	for g, group := range groups {
		b := group.From.body
		sweeps[g] = sweep[T]{d: Ascending(group.From), step: 1, passed: make(weights.Nat, len(b.Total()))}
		if end == Min {
			sweeps[g].next, sweeps[g].step = b.len-1, -1
		}
		sums, counts, bits = append(sums, sweeps[g].passed), append(counts, group.N), bits+float64(group.N)*b.Total().Log2()
	}
	outcomes := Outcomes(sweeps[0].d)
	if len(groups) == 2 {
		outcomes = contenders(outcomes, Outcomes(sweeps[1].d), end)
	}
	ws := weights.MakeChecked(len(outcomes), bits)

	unbeaten := make(weights.Nat, ws.Width)
	var powers weights.Powers
	for i := range outcomes {
		if end == Min {
			i = len(outcomes) - 1 - i
		}
		for g := range groups {
			sweeps[g].pass(outcomes[i])
		}
		now := powers.Product(sums, counts).Bits()
		ws.At(i).Set(now)
		ws.At(i).Sub(unbeaten)
		unbeaten.Set(now)
	}
	if len(groups) == 1 { // running sums with no common prime have powers with none
		return New(outcomes, NewBody(ws.Narrow()))
	}
	return New(outcomes, NewBody(ws.Reduce()))
}

// contenders returns the outcomes of either that the other does not always beat.
func contenders[T cmp.Ordered](a, b []T, end End) []T {
	lo, hi := max(a[0], b[0]), min(a[len(a)-1], b[len(b)-1])
	all := slices.DeleteFunc(slices.Concat(a, b), func(v T) bool {
		return end == Max && v < lo || end == Min && v > hi
	})
	slices.Sort(all)
	return slices.Compact(all)
}

// A sweep keeps the running sum of the outcomes that it has passed.
type sweep[T cmp.Ordered] struct {
	d          Dist[T]
	next, step int
	passed     weights.Nat
}

// pass passes v and every outcome that loses to it.
func (s *sweep[T]) pass(v T) {
	vs := Outcomes(s.d)
	for ; 0 <= s.next && s.next < len(vs) && cmp.Compare(vs[s.next], v) != s.step; s.next += s.step {
		s.passed.Add(s.d.body.Weight(s.next))
	}
}
