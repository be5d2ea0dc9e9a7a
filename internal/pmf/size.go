package pmf

import (
	"reflect"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/weights"
)

// A size is what a [Mixture] knows of how large it is getting. An edge is one outcome of one branch.
type size struct {
	outcomeBytes float64 // as last measured
	edges        int     // since then
	largest      int     // the most outcomes of any branch
}

// countEdges notes a branch of n outcomes, and reports whether it is time to measure them.
func (m *Mixture) countEdges(n int) (measure bool) {
	const first, mostEdges, mostBytes = 1 << 9, 1 << 14, 1 << 21
	s := &m.size
	s.edges, s.largest = s.edges+n, max(s.largest, n)
	return s.edges > first && (s.outcomeBytes == 0 || s.edges > mostEdges || s.bytes(s.edges, 0) > mostBytes)
}

// measure takes the longer of two slices of outcomes as a sample of them all.
func (m *Mixture) measure(known, coming any) {
	if reflect.ValueOf(coming).Len() > m.len {
		known = coming
	}
	m.size.outcomeBytes, m.size.edges = BytesEach(known), 0
}

// BytesEach estimates the memory of each value in a slice, as a [Sizer] counts it. Strings
// may share their bytes, so it allows them no more than the whole heap holds.
func BytesEach(list any) float64 {
	const samples, stride = 16, 1_000_003 // a prime, so that no short period hides from it
	values := reflect.ValueOf(list)
	n, own, indirect := values.Len(), max(1, float64(values.Type().Elem().Size())), 0.0
	if n == 0 || !isIndirect(values.Type().Elem()) {
		return own
	}
	for i := range min(n, samples) {
		indirect += float64(indirectBytes(values.Index(i*stride%n))) / float64(min(n, samples))
	}
	return own + budget.AtMostHeap(indirect*float64(n))/float64(n)
}

// bytes returns the memory of that many outcomes and limbs of weights.
func (s *size) bytes(outcomes, limbs int) float64 {
	return float64(outcomes)*s.outcomeBytes + float64(limbs)*(weights.WordBits/8)
}

// isSmall reports whether n outcomes are far within any budget, and their numbering is not cold.
func (s *size) isSmall(n int) bool { return n <= coldEntries/4 && s.bytes(n, 0) <= 1<<22 }

// checkSize refuses a sum of n outcomes so far, with a total of that many bits.
func (m *Mixture) checkSize(n int, bits float64) error {
	const (
		// Where no limit is set, results with so few outcomes, or pairs, may fill the budget with weights.
		fewOutcomes, fewPairs = 1 << 19, 1 << 23

		// A branch takes as long as this many outcomes. Counting it so stops a model
		// whose short outcomes keep doubling in seconds.
		outcomesPerBranch = 3
	)
	g := weights.Growth{Outcomes: float64(n), OutcomeBytes: m.size.outcomeBytes, TotalBits: bits}
	if m.slots.distinct > 0 {
		return weights.CheckKnown(g.Outcomes, g.OutcomeBytes, bits)
	}
	// A result with no more outcomes than it was given is not multiplying them.
	isGiven := n <= max(m.count(), m.size.largest) || 0 < m.pairs && m.pairs <= fewPairs
	if !isGiven && n > coldEntries && g.Outcomes+outcomesPerBranch*float64(m.count()) > float64(budget.Outcomes.Count()) {
		return budget.Refusal("there are %d distinct outcomes so far, from a prior of %d; keep less in each, so that more of them merge", n, m.count())
	}
	g.IsBounded = isGiven || n <= fewOutcomes && weights.CheckGrowing(g.Outcomes, g.OutcomeBytes, 0) == nil
	if m.Link != nil {
		g.StepsLeft, g.BitsBefore = m.Link.Left, float64(m.Branches)*float64(m.Bound.BitLen())
	}
	return g.Check()
}

// A Sizer measures a user's values, with their strings and what their interfaces
// hold. What they point to is the user's, and is not counted. The zero Sizer is ready.
type Sizer[T any] struct {
	known, indirect bool // indirect means that a T may hold more than its size
	size            int64
}

// Bytes returns the memory that *v takes.
func (s *Sizer[T]) Bytes(v *T) int64 {
	if !s.known {
		t := reflect.TypeFor[T]()
		*s = Sizer[T]{true, isIndirect(t), int64(t.Size())}
	}
	if s.indirect {
		return s.size + indirectBytes(reflect.ValueOf(v).Elem())
	}
	return s.size
}

func isIndirect(t reflect.Type) bool {
	return mayHold(t, func(part reflect.Type) bool { return part.Kind() == reflect.String })
}

func indirectBytes(v reflect.Value) (bytes int64) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		return int64(v.Len())
	case kind == reflect.Interface && !v.IsNil():
		return int64(v.Elem().Type().Size()) + indirectBytes(v.Elem())
	case kind == reflect.Struct, kind == reflect.Array && isIndirect(v.Type()):
		EveryPart(v, func(_ int, part reflect.Value) bool {
			bytes += indirectBytes(part)
			return true
		})
	}
	return bytes
}
