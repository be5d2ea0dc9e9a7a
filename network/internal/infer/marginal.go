package infer

import (
	"math/big"
	"slices"
	"sync"

	"github.com/odds/odds/internal/parallel"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/factor"
)

// A Marginal is the distribution of one variable, given the facts.
type Marginal struct {
	Values []int32       // ascending
	sums   factor.Values // for each of Values: positive weights, or chances in floats
	batch  *batch        // nil if the weights were in lowest terms from the start
	family *family       // of batch
}

// newMarginal returns the marginal in which each of values weighs as its sum. It consumes both.
func newMarginal(values []int32, sums factor.Values) Marginal {
	if sums.Floats != nil {
		var total factor.Float
		for _, sum := range sums.Floats {
			total = total.Plus(sum)
		}
		for i, sum := range sums.Floats {
			sums.Floats[i] = sum.Over(total)
		}
	} else {
		values, sums.Vec = weights.WithoutZeros(values, sums.Vec)
	}
	return Marginal{Values: values, sums: sums}
}

// certain returns the marginal of a variable that has one value left.
func (q *question) certain(v int32) Marginal {
	return Marginal{Values: q.living(v), sums: units[q.arithmetic]}
}

// marginal returns that of v, if entry i of table n weighs x[i] × y[i]. y may also be a single number.
func (e *evaluation) marginal(v, n int32, x, y factor.Values) Marginal {
	values, keys := e.living(v), e.keys[n].List
	codes := make([]uint64, 0, 16) // on the stack
	for _, value := range values {
		codes = append(codes, e.codes[v][value])
	}
	terms := e.space.Pairs(len(keys), y.Len())
	for i, key := range keys {
		cell, _ := slices.BinarySearch(codes, key&e.Fields[v])
		terms.Z[i] = int32(cell)
	}
	return newMarginal(values, factor.Sum(e.ctx, len(values), terms, x, y))
}

// Chance returns that of a value, from a marginal in floats.
func (m *Marginal) Chance(value int) float64 {
	if i, ok := slices.BinarySearch(m.Values, int32(value)); ok {
		return m.sums.Floats[i].Float64()
	}
	return 0
}

// Weights returns those of Values, with GCD 1, from an exact marginal. Goroutines may call it at once.
func (m *Marginal) Weights() weights.Vec {
	if m.batch != nil {
		m.batch.once.Do(m.batch.reduce)
	}
	return m.sums.Vec
}

// A batch is marginals that are put in lowest terms together, when one is first read.
// That can take longer than finding them did, and many are never read.
type batch struct {
	members []*Marginal
	once    sync.Once
}

// A family is marginals whose totals are equal, or differ by short factors: those
// under one root of a plan, and the barren trees below them. Only such share a batch.
type family struct{ newest *batch }

// batchSize is large enough for one long GCD to cost little beside a product for each member.
const batchSize = 64

// add leaves m to be reduced in one of f's batches.
func (f *family) add(m *Marginal) {
	if f.newest == nil || len(f.newest.members) == batchSize {
		f.newest = new(batch)
	}
	m.family, m.batch, f.newest.members = f, f.newest, append(f.newest.members, m)
}

func (b *batch) reduce() {
	n, limbs := len(b.members), factor.Limbs(b.members[0].sums.Bits)
	parallel.Ranges(n, float64(n)*weights.MulNanos(limbs, limbs), func(lo, hi int) { reduceTogether(b.members[lo:hi]) })
}

// reduceTogether divides the weights of each marginal by their GCD.
//
// Each GCD divides a common multiple of the totals, and the marginal's first weight. So it
// divides the GCD of that multiple and the product of the first weights. That one GCD is
// most often short, and then makes all the others quick.
func reduceTogether(ms []*Marginal) {
	total := ms[0].sums.Sum().Int()
	for _, m := range ms[1:] {
		if sum := m.sums.Sum(); sum.Cmp(total.Bits()) != 0 {
			weights.Widen(total, sum)
		}
	}
	multiple := weights.SharedWithAny(total, len(ms), func(i int) weights.Nat { return ms[i].sums.At(0) })
	for _, m := range ms {
		n := m.sums.Vec.Len()
		with := m.sums.Resize(n + 1)
		with.At(n).Set(weights.GCD(multiple, m.sums.At(0).View(new(big.Int))).Bits())
		m.sums.Vec = with.Reduce().Slice(0, n).Narrow()
	}
}
