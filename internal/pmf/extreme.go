package pmf

import (
	"cmp"
	"math/big"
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
func Extreme[T cmp.Ordered](ds []Dist[T], end End) (Dist[T], error) {
	evidence := jointEvidence(ds)
	if evidence.IsZero() {
		return Impossible[T](), nil
	}
	d, err := extremeOfHalves(likeDraws(ds), end)
	if err != nil {
		return Dist[T]{}, err
	}
	return WithEvidence(d, evidence), nil
}

// draws is n draws from d.
type draws[T comparable] struct {
	d Dist[T]
	n int
}

// likeDraws puts equal distributions together. They are possible.
func likeDraws[T comparable](ds []Dist[T]) []draws[T] {
	type sketch struct {
		len          int
		first        T
		weight, over big.Word
	}
	var sketches Index[sketch]
	groups, latest := make([]draws[T], 0, 4), make([]int, 0, 4) // latest is the last group of each sketch
	for _, d := range ds {
		slot := sketches.Slot(sketch{d.body.Len(), Outcomes(d)[0], d.body.Weight(0)[0], d.body.Total()[0]})
		if slot == len(latest) {
			latest = append(latest, 0)
		} else if group := &groups[latest[slot]]; Identical(group.d, d) || Equal(group.d, d) {
			group.n++
			continue
		}
		latest[slot], groups = len(groups), append(groups, draws[T]{d, 1})
	}
	return groups
}

func extremeOfHalves[T cmp.Ordered](groups []draws[T], end End) (Dist[T], error) {
	if len(groups) <= 2 {
		return extremeOfFew(groups, end)
	}
	a, err := extremeOfHalves(groups[:len(groups)/2], end)
	if err != nil {
		return a, err
	}
	b, err := extremeOfHalves(groups[len(groups)/2:], end)
	if err != nil {
		return b, err
	}
	return extremeOfFew([]draws[T]{{a, 1}, {b, 1}}, end)
}

// extremeOfFew walks towards the end that wins. No draw beats v in as many ways
// as the running sums multiply to, and the weight of v is what that has gained.
func extremeOfFew[T cmp.Ordered](groups []draws[T], end End) (Dist[T], error) {
	if len(groups) == 1 && groups[0].n == 1 {
		return Ascending(groups[0].d), nil
	}
	var sweeps [2]sweep[T]
	sums, counts, bits := make([]weights.Nat, 0, 2), make([]int, 0, 2), 0.0
	for g, group := range groups {
		sweeps[g] = newSweep(Ascending(group.d), end)
		sums, counts = append(sums, sweeps[g].passed), append(counts, group.n)
		bits += float64(group.n) * group.d.body.Total().Log2()
	}
	outcomes := Outcomes(sweeps[0].d)
	if len(groups) == 2 {
		outcomes = contenders(outcomes, Outcomes(sweeps[1].d), end)
	}
	if err := weights.CheckSize(float64(len(outcomes)), bits); err != nil {
		return Dist[T]{}, err
	}
	ws := weights.Make(len(outcomes), weights.WidthFor(int(bits)+2))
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
		return New(outcomes, NewBody(ws.Narrow())), nil
	}
	return New(outcomes, NewBody(ws.Reduce())), nil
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

func newSweep[T cmp.Ordered](ascending Dist[T], end End) sweep[T] {
	s := sweep[T]{d: ascending, step: 1, passed: make(weights.Nat, len(ascending.body.Total()))}
	if end == Min {
		s.next, s.step = ascending.body.Len()-1, -1
	}
	return s
}

// pass passes v and every outcome that loses to it.
func (s *sweep[T]) pass(v T) {
	vs := Outcomes(s.d)
	for ; 0 <= s.next && s.next < len(vs) && cmp.Compare(vs[s.next], v) != s.step; s.next += s.step {
		s.passed.Add(s.d.body.Weight(s.next))
	}
}
