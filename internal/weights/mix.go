package weights

import (
	"math/big"
	"math/bits"
	"slices"
)

// A Term is the vector Share/Over × Weights, where Over is at least the sum of
// Weights. Share and Over are trimmed.
type Term struct {
	Share, Over Nat
	Weights     Vec
}

// A Mix is a sum of terms, held as integers over one common denominator.
// Each weight of a term goes to the cell that its slot names.
type Mix struct {
	Cells       Vec
	Denominator *big.Int // nil until the first Add
	Bound       Nat      // no less than the sum of everything that will be added

	Likely, Ceiling int // numbers of cells, as [budget.Capacity] takes them

	batch             []big.Word // all zero between batches
	scale             Nat
	quotientOf        Nat // quotient is Denominator/quotientOf
	quotient, scratch big.Int
}

// LCM returns the least denominator that serves both m and terms.
func (m *Mix) LCM(terms []Term) *big.Int {
	lcm := big.NewInt(1)
	if m.Denominator != nil {
		lcm.Set(m.Denominator)
	}
	var last Nat
	for i := range terms {
		if over := terms[i].Over; !slices.Equal(over, last) {
			Widen(lcm, over)
			last = over
		}
	}
	return lcm
}

// Rescale brings m to n cells over denominator, a multiple of its present one. The caller checks their size.
func (m *Mix) Rescale(n int, denominator *big.Int) {
	old := m.Cells
	if m.Denominator != nil && m.Denominator.Cmp(denominator) == 0 {
		m.Cells = old.resize(n, m.Likely, m.Ceiling)
		return
	}
	m.Cells = Make(n, WidthFor(m.Bound.BitLen()+denominator.BitLen()))
	if old.Len() > 0 {
		factor := QuoExact(&m.quotient, denominator, m.Denominator).Bits()
		for i := range old.Len() {
			m.Cells.At(i).AddMul(old.At(i), factor, &m.scratch)
		}
	}
	m.Denominator, m.quotientOf = denominator, nil
}

// Add adds terms, whose Overs divide m.Denominator. It takes one slot for each
// of their weights.
func (m *Mix) Add(terms []Term, slots []int32) {
	for len(terms) > 0 {
		if m.Cells.Width > 1 && len(terms[0].Share) == 1 {
			if n, lcm := wordBatch(terms); n > 1 {
				terms, slots = terms[n:], m.addBatch(terms[:n], lcm, slots)
				continue
			}
		}
		t := &terms[0]
		n := t.Weights.Len()
		if m.Cells.Width == 1 {
			addWords(m.Cells.limbs, slots, t, m.Denominator.Bits()[0])
		} else {
			m.addScaled(slots[:n], t, m.scaleOf(t))
		}
		terms, slots = terms[1:], slots[n:]
	}
}

// scaleOf returns what t's weights are multiplied by, which is good until the next call.
func (m *Mix) scaleOf(t *Term) Nat {
	quotient := m.denominatorOver(t.Over)
	if quotient.IsOne() {
		return t.Share
	}
	m.scale = append(m.scale[:0], make(Nat, m.Cells.Width)...)
	m.scale.AddMul(t.Share, quotient, &m.scratch)
	return m.scale.Trim()
}

// addScaled adds t's weights times scale. Where many must go to each cell, as
// when two long rolls are compared, it sums those before it multiplies.
func (m *Mix) addScaled(slots []int32, t *Term, scale Nat) {
	const crowded = 4 // weights for each cell
	if len(slots) < crowded*m.Cells.Len() {
		m.Cells.AddScaled(slots, t.Weights, scale, &m.scratch)
		return
	}
	sums := Make(m.Cells.Len(), len(t.Over))
	for i, slot := range slots {
		sums.At(int(slot)).Add(t.Weights.At(i))
	}
	for cell := range sums.Len() {
		m.Cells.At(cell).AddMul(sums.At(cell), scale, &m.scratch)
	}
}

// denominatorOver returns m.Denominator/over. Neighbours mostly ask the same.
func (m *Mix) denominatorOver(over Nat) Nat {
	if !slices.Equal(over, m.quotientOf) {
		var view big.Int
		QuoExact(&m.quotient, m.Denominator, over.View(&view))
		m.quotientOf = over
	}
	return m.quotient.Bits()
}

// wordBatch returns how many leading terms can be summed in machine words over
// an LCM of their own.
func wordBatch(terms []Term) (n int, lcm big.Word) {
	var shares uint
	lcm = 1
	for ; n < len(terms); n++ {
		t := &terms[n]
		if len(t.Share) > 1 || len(t.Over) > 1 {
			break
		}
		wider, ok := LCMWord(lcm, t.Over[0])
		sum, carry := bits.Add(shares, uint(t.Share[0]), 0)
		_, fits := MulWord(big.Word(sum), wider)
		if !ok || carry != 0 || !fits {
			break
		}
		shares, lcm = sum, wider
	}
	return n, lcm
}

// addBatch pays for the wide arithmetic once for each cell that the terms
// touch, not once for each weight. It returns the slots that are left.
func (m *Mix) addBatch(terms []Term, lcm big.Word, slots []int32) []int32 {
	m.batch = append(m.batch, make([]big.Word, m.Cells.Len()-len(m.batch))...)
	used := 0
	for i := range terms {
		addWords(m.batch, slots[used:], &terms[i], lcm)
		used += terms[i].Weights.Len()
	}
	scale := m.denominatorOver(Nat{lcm})
	for _, slot := range slots[:used] {
		if w := m.batch[slot]; w != 0 {
			m.Cells.At(int(slot)).AddMulWord(scale, w)
			m.batch[slot] = 0
		}
	}
	return slots[used:]
}

// addWords adds t to cells over a denominator at which nothing overflows a word.
func addWords(cells []big.Word, slots []int32, t *Term, denominator big.Word) {
	scale := t.Share[0] * (denominator / t.Over[0])
	slots = slots[:len(t.Weights.limbs)]
	for i, w := range t.Weights.limbs {
		cells[slots[i]] += scale * w
	}
}
