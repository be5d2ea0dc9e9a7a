package exact

import (
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/internal/weights"
)

// Walker's alias method cuts the weights into 2^k columns of equal mass, with at
// most two outcomes in each: the column's own below a threshold, and its alias
// above. Scaled by 2^k, the weights fill columns of height total in integers.
//
// The top k bits of a random word pick the column. The other 64-k are compared
// with as many bits of threshold/total. Only if they are equal does the rest of
// the threshold matter.

// An Alias draws indices in constant time.
type Alias struct {
	cells      []uint64 // the top 64-k bits of threshold/total, then the alias
	k          uint
	thresholds weights.Vec // less than total; a full column is its own alias
	total      *big.Int
}

// NewAlias returns the table for ws, whose sum is total.
func NewAlias(ws weights.Vec, total weights.Nat) Alias {
	k := uint(max(1, bits.Len(uint(ws.Len()-1))))
	a := Alias{make([]uint64, 1<<k), k, weights.Make(1<<k, weights.WidthFor(total.BitLen()+int(k))), total.Int()}
	var short, tall []int32
	classify := func(column int32) {
		if a.thresholds.At(int(column)).Cmp(total) < 0 {
			short = append(short, column)
		} else {
			tall = append(tall, column)
		}
	}
	for column := range a.cells {
		if column < ws.Len() {
			a.thresholds.At(column).AddMulWord(ws.At(column).Trim(), 1<<k)
		}
		classify(int32(column))
	}
	var top, rest big.Int
	for len(short) > 0 { // the mean height is total, so some column is tall
		low, high := int(short[len(short)-1]), tall[len(tall)-1]
		short, tall = short[:len(short)-1], tall[:len(tall)-1]
		a.split(low, &top, &rest)
		a.cells[low] = top.Uint64()<<k | uint64(high)
		a.thresholds.At(int(high)).Add(a.thresholds.At(low))
		a.thresholds.At(int(high)).Sub(total)
		classify(high)
	}
	for _, full := range tall {
		a.cells[full] = uint64(full)
		clear(a.thresholds.At(int(full)))
	}
	return a
}

// split writes a column's threshold × 2^(64-k) as top × total + rest.
func (a *Alias) split(column int, top, rest *big.Int) {
	var view big.Int
	top.QuoRem(rest.Lsh(a.thresholds.At(column).View(&view), 64-a.k), a.total, rest)
}

// Try returns the index that a random word stands for, unless it is a tie.
func (a *Alias) Try(word uint64) (index uint64, settled bool) {
	k := a.k & 63
	column := word >> (-k & 63)
	cell, height := a.cells[column], word<<k
	mask := uint64(1)<<k - 1
	if index = cell & mask; height < cell {
		index = column
	}
	return index, height^cell > mask
}

// BreakTie returns the index for a word that [Alias.Try] could not settle.
func (a *Alias) BreakTie(src rand.Source, word uint64) uint64 {
	column := word >> (64 - a.k)
	var top, rest big.Int
	if a.split(int(column), &top, &rest); below(src, src.Uint64(), a.total).Cmp(&rest) < 0 {
		return column
	}
	return a.cells[column] & (1<<a.k - 1)
}

// Batch is how many draws [Fill] looks up together.
const Batch = 256

// Fill sets dst to what as many single draws would give, reading the same words.
//
// Each pass over a batch is a loop of independent loads, so their cache misses overlap.
func Fill[T any](a *Alias, src rand.Source, outcomes, dst []T) {
	var words [Batch]uint64
	for len(dst) > 0 {
		batch := words[:min(Batch, len(dst))]
		for i := range batch {
			batch[i] = src.Uint64()
		}
		n := 0
		for ; n < len(batch); n++ {
			index, settled := a.Try(batch[n])
			if !settled {
				break
			}
			batch[n] = index
		}
		for i, index := range batch[:n] {
			dst[i] = outcomes[index]
		}
		if dst = dst[n:]; n < len(batch) {
			dst = fillFrom(a, &readAhead{slices.Clone(batch[n:]), src}, outcomes, dst)
		}
	}
}

// fillFrom uses up the words that were read past a tie, and returns what is
// left of dst.
func fillFrom[T any](a *Alias, src *readAhead, outcomes, dst []T) []T {
	for ; len(src.words) > 0; dst = dst[1:] {
		word := src.Uint64()
		index, settled := a.Try(word)
		if !settled {
			index = a.BreakTie(src, word)
		}
		dst[0] = outcomes[index]
	}
	return dst
}

type readAhead struct {
	words []uint64
	then  rand.Source
}

func (r *readAhead) Uint64() (word uint64) {
	if len(r.words) == 0 {
		return r.then.Uint64()
	}
	word, r.words = r.words[0], r.words[1:]
	return word
}
