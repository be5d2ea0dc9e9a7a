package markov

import (
	"math/big"
	"slices"

	"github.com/odds/odds/bind/internal/states"
	"github.com/odds/odds/internal/weights"
)

// laws holds the weights and the total of each row, its law. Millions of rows tend to
// have a few laws between them, so a row shares that of a recent one where it can.
type laws struct {
	all       states.List[law]
	cellBytes int64
	recent    recent
	anyLeaks  bool
	draft     weights.Nat // the cells of the latest row, which are copied only if its law is new
	scratch   big.Int
}

type law struct {
	cells weights.Nat // the total and then the weights, all as wide as the total
	width int32
	leaks bool
}

func (l *laws) bytes() int64 { return l.all.Bytes() + l.cellBytes }

// add returns the number of a law with the chances of step.
func (l *laws) add(step weights.Term, leaks bool) int32 {
	if step.Weights.Len() == 0 {
		step.Over = weights.One
	}
	width := len(step.Over)
	l.draft = append(append(l.draft[:0], step.Over...), make(weights.Nat, width*step.Weights.Len())...)
	if step.Share.IsOne() && step.Weights.Width == width {
		copy(l.draft[width:], step.Weights.Words())
	} else {
		for k := range step.Weights.Len() {
			weights.VecOf(l.draft, width).At(k+1).AddMul(step.Weights.At(k), step.Share, &l.scratch)
		}
	}
	known := l.recent.slot(l.draft)
	if *known == 0 || int(l.all.At(*known-1).width) != width || !slices.Equal(l.all.At(*known-1).cells, l.draft) {
		l.all.Append(law{slices.Clone(l.draft), int32(width), leaks})
		l.cellBytes += int64(len(l.draft)) * weights.WordBits / 8
		*known, l.anyLeaks = l.all.Len(), l.anyLeaks || leaks
	}
	return *known - 1
}

// recent remembers, for each hash, the last of some numbered things that had it.
// It forgets freely, so it stays small.
type recent [1 << recentBits]int32

const recentBits = 9

// slot returns the entry for a thing with these limbs: a number plus one, or 0.
func (r *recent) slot(limbs []big.Word) *int32 {
	const golden = 0x9e3779b97f4a7c15 // 2^64/φ, which spreads small numbers over the top bits
	hash := uint64(0)
	for _, limb := range limbs {
		hash = (hash + uint64(limb)) * golden
	}
	return &r[hash>>(64-recentBits)]
}
