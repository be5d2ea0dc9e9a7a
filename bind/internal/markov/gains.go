package markov

import (
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/sparse"
)

// Gains holds, for each row of a [Graph], its gain: the sum of each weight times the
// reward for going there, which is the mean reward times the total.
type Gains struct {
	of     []int32 // each row's place in all, plus one, or 0 for no gain
	all    []*fraction.Value
	recent recent
	held   int64 // bytes in all
}

// valueBytes is a fraction's size without its limbs, and that of a pointer to it.
const valueBytes = 56

// Add gives the next row a copy of gain.
func (g *Gains) Add(gain *fraction.Value) {
	if gain.Sign() == 0 {
		g.of = sparse.Append(g.of, 0)
		return
	}
	known := g.recent.slot(gain.Num.Bits())
	if *known == 0 || g.all[*known-1].Num.Cmp(&gain.Num) != 0 || !fraction.Same(g.all[*known-1].Den, gain.Den) {
		kept := &fraction.Value{Num: *new(big.Int).Set(&gain.Num), Den: gain.Den}
		g.all, g.held = sparse.Append(g.all, kept), g.held+valueBytes+kept.Bytes()
		*known = int32(len(g.all))
	}
	g.of = sparse.Append(g.of, *known)
}

// At returns the gain of a row, which is nil for 0. Nothing may write to it.
// A nil g has no gains.
func (g *Gains) At(row int32) *fraction.Value {
	if g == nil || g.of[row] == 0 {
		return nil
	}
	return g.all[g.of[row]-1]
}

// Bytes returns the memory that g takes.
func (g *Gains) Bytes() int64 { return 4*int64(cap(g.of)) + g.held }
