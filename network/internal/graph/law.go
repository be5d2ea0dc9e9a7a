package graph

import (
	"math/big"
	"slices"
	"sort"

	"github.com/odds/odds/internal/weights"
)

// A Law gives the chance of each value of one variable, given the values of
// others. It lists only the chances that are not 0, in ascending order of what
// is given.
//
// An entry is one such chance, a weight over a total, and a row is the entries for
// one combination of what is given. Each entry keeps its own total, so that a question
// pays for a common denominator only of the rows that its facts leave possible.
type Law struct {
	Given []*Variable // distinct

	values  []int32 // for each entry, those of Given and then its own
	entries []entry
	limbs   []big.Word
	totals  []weights.Nat
}

type entry struct {
	end   int32 // of its weight in limbs
	total int32 // its place in totals
}

// recentTotals is how far back Add looks for an equal total. A repeat that it
// misses costs only time.
const recentTotals = 16

// NewLaw returns an empty table with room for that many entries.
func NewLaw(given []*Variable, room int) *Law {
	return &Law{
		Given:   given,
		values:  make([]int32, 0, room*(len(given)+1)),
		entries: make([]entry, 0, room),
		limbs:   make([]big.Word, 0, room),
	}
}

// Certain returns the table that is given nothing, and has only that value.
func Certain(value int32) *Law {
	return &Law{values: []int32{value}, entries: onlyEntry, limbs: weights.One, totals: onlyTotal}
}

var onlyEntry, onlyTotal = []entry{{end: 1}}, []weights.Nat{weights.One}

// Add lists weight/total, both trimmed and positive, as the chance of value. It keeps no argument.
func (t *Law) Add(given []int32, value int32, weight, total weights.Nat) {
	t.values = append(append(t.values, given...), value)
	t.limbs = append(t.limbs, weight...)
	t.entries = append(t.entries, entry{int32(len(t.limbs)), t.numberOf(total)})
}

func (t *Law) numberOf(total weights.Nat) int32 {
	for i := len(t.totals) - 1; i >= max(0, len(t.totals)-recentTotals); i-- {
		if slices.Equal(t.totals[i], total) {
			return int32(i)
		}
	}
	t.totals = append(t.totals, slices.Clone(total))
	return int32(len(t.totals) - 1)
}

// A Row is a distribution over the numbers of a variable's values.
type Row struct {
	Values  []int32
	Weights weights.Vec // positive, with GCD 1
	Total   weights.Nat
}

// AddRow is [Law.Add] for each value of row.
func (t *Law) AddRow(given []int32, row Row) {
	for i, value := range row.Values {
		t.Add(given, value, row.Weights.At(i).Trim(), row.Total)
	}
}

// Row returns the distribution that a law has for those values of Given.
func (t *Law) Row(given []int32) Row {
	compare := func(i int) int { return slices.Compare(t.Values(int32(i))[:len(given)], given) }
	first := sort.Search(t.Len(), func(i int) bool { return compare(i) >= 0 })
	end := sort.Search(t.Len(), func(i int) bool { return compare(i) > 0 })
	total := t.totals[t.entries[first].total]
	row := Row{make([]int32, end-first), weights.Make(end-first, len(total)), total}
	for i := range row.Values {
		row.Values[i] = t.Values(int32(first + i))[len(given)]
		row.Weights.At(i).Set(t.Weight(int32(first + i)))
	}
	row.Weights = row.Weights.Narrow()
	return row
}

// IsIndicator reports whether t is given nothing and has only chances of 1, so
// that all it does is rule out the values that it lacks.
func (t *Law) IsIndicator() bool {
	return len(t.Given) == 0 && len(t.totals) == 1 && t.totals[0].IsOne()
}

// Len returns the number of entries.
func (t *Law) Len() int { return len(t.entries) }

// Values returns the values of Given in entry i, and then its own.
func (t *Law) Values(i int32) []int32 {
	n := len(t.Given) + 1
	return t.values[int(i)*n:][:n]
}

// Weight returns the numerator of entry i, trimmed.
func (t *Law) Weight(i int32) weights.Nat {
	start := int32(0)
	if i > 0 {
		start = t.entries[i-1].end
	}
	return t.limbs[start:t.entries[i].end]
}

// TotalOf returns where in [Law.Totals] the denominator of entry i is.
func (t *Law) TotalOf(i int32) int32 { return t.entries[i].total }

// Totals returns the denominators.
func (t *Law) Totals() []weights.Nat { return t.totals }
