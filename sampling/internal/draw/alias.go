package draw

import (
	"math/big"
	"math/bits"
	"math/rand/v2"

	"github.com/odds/odds/internal/random"
	"github.com/odds/odds/internal/weights"
)

// Walker's alias method cuts the weights into 2^k columns of equal mass, with at
// most two outcomes in each: the column's own below a threshold, and its alias
// above. Scaled by 2^k, the weights fill columns of height total in integers.
//
// The top k bits of a random word pick the column. The other 64-k are compared
// with as many bits of threshold/total. Only in a tie, where they are equal, does
// the rest of the threshold matter.

// An Alias draws outcomes in constant time. The zero Alias has no table.
type Alias[T any] struct {
	columns    []column[T]
	k          uint
	thresholds weights.Vec // less than total; a full column is its own alias
	total      *big.Int
}

// A column holds its outcomes and not their indices, which halves the cache
// misses of a draw.
type column[T any] struct {
	tie      uint64 // the one word of this column that does not settle the draw
	outcomes [2]T   // the alias, and the column's own
}

// NewAlias returns the table for outcomes with weights ws, whose sum is total.
func NewAlias[T any](outcomes []T, ws weights.Vec, total weights.Nat) Alias[T] {
	k := uint(max(1, bits.Len(uint(ws.Len()-1))))
	heights := weights.Make(1<<k, weights.WidthFor(total.BitLen()+int(k)))
	a := Alias[T]{make([]column[T], 1<<k), k, heights, total.Int()}
	short, tall := make([]int32, 0, 1<<k), make([]int32, 0, len(outcomes))
	classify := func(i int) {
		if heights.At(i).Cmp(total) < 0 {
			short = append(short, int32(i))
		} else {
			tall = append(tall, int32(i))
		}
	}
	for i := range a.columns {
		if i < ws.Len() {
			heights.At(i).AddMulWord(ws.At(i).Trim(), 1<<k)
		}
		classify(i)
	}
	var top, rest big.Int
	for len(short) > 0 { // the mean height is total, so some column is tall
		low, high := int(short[len(short)-1]), int(tall[len(tall)-1])
		short, tall = short[:len(short)-1], tall[:len(tall)-1]
		a.split(low, &top, &rest)
		own := min(low, len(outcomes)-1) // padding has threshold 0, so any will do
		a.columns[low] = column[T]{uint64(low)<<(64-k) | top.Uint64(), [2]T{outcomes[high], outcomes[own]}}
		heights.At(high).Add(heights.At(low))
		heights.At(high).Sub(total)
		classify(high)
	}
	for _, full := range tall {
		a.columns[full] = column[T]{uint64(full) << (64 - k), [2]T{outcomes[full], outcomes[full]}}
		clear(heights.At(int(full)))
	}
	return a
}

// split writes the threshold of column i, times 2^(64-k), as top × total + rest.
func (a *Alias[T]) split(i int, top, rest *big.Int) {
	var view big.Int
	top.QuoRem(rest.Lsh(a.thresholds.At(i).View(&view), 64-a.k), a.total, rest)
}

// IsZero reports whether a has no table.
func (a *Alias[T]) IsZero() bool { return a.columns == nil }

// Try returns the outcome that a random word stands for, unless it is a tie.
// It chooses by arithmetic, since no branch on a random word can be predicted.
func (a *Alias[T]) Try(word uint64) (outcome T, settled bool) {
	c := &a.columns[word>>(-a.k&63)]
	distance, under := bits.Sub64(word, c.tie, 0)
	return c.outcomes[under&1], distance != 0
}

// BreakTie returns the outcome for a word that [Alias.Try] could not settle.
func (a *Alias[T]) BreakTie(src rand.Source, word uint64) T {
	i := int(word >> (64 - a.k))
	var top, rest big.Int
	a.split(i, &top, &rest)
	if below(src, src.Uint64(), a.total).Cmp(&rest) < 0 {
		return a.columns[i].outcomes[1]
	}
	return a.columns[i].outcomes[0]
}

// batchSize is how many draws [Alias.Fill] looks up together.
const batchSize = 256

// Fill sets dst to what as many single draws would give, reading the same words.
//
// It is [Alias.Try] in passes. The one that first touches the columns is a short
// loop of independent loads, so that many cache misses overlap.
func (a *Alias[T]) Fill(src rand.Source, dst []T) {
	var words, ties [batchSize]uint64
	columns, shift := a.columns, -a.k&63
	for len(dst) > 0 {
		batch := words[:min(batchSize, len(dst))]
		for i := range batch {
			batch[i] = src.Uint64()
		}
		for i, word := range batch {
			c := &columns[word>>shift]
			ties[i], dst[i] = c.tie, c.outcomes[1] // both ends, for a column may span two cache lines
		}
		n := 0
		for ; n < len(batch) && batch[n] != ties[n]; n++ {
			_, under := bits.Sub64(batch[n], ties[n], 0)
			dst[n] = columns[batch[n]>>shift].outcomes[under&1]
		}
		dst = dst[n:]
		if n < len(batch) {
			dst = a.fillFrom(&random.Rewound{Words: append([]uint64(nil), batch[n:]...), Then: src}, dst)
		}
	}
}

// fillFrom uses up the words that were read past a tie, and returns what is
// left of dst.
func (a *Alias[T]) fillFrom(src *random.Rewound, dst []T) []T {
	for ; len(src.Words) > 0; dst = dst[1:] {
		word, settled := src.Uint64(), false
		dst[0], settled = a.Try(word)
		if !settled {
			dst[0] = a.BreakTie(src, word)
		}
	}
	return dst
}
