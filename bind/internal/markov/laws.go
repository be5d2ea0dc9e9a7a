package markov

import (
	"math/big"
	"slices"

	"github.com/odds/odds/bind/internal/sparse"
	"github.com/odds/odds/internal/weights"
)

// laws holds the weights and the total of each row, its law. Millions of rows tend to
// have a few laws between them, so a row shares that of a recent one where it can.
type laws struct {
	all      []law
	pages    []weights.Nat // each law's total and then its weights, all as wide as the total
	pageRoom int64         // the capacity of all pages, in limbs
	recent   recent
	anyLeaks bool
	scratch  big.Int
}

type law struct {
	page, offset, width, count int32
	leaks                      bool
}

const (
	lawBytes = 20

	// Pages double from the first size to the last, in limbs, so that a small
	// chain is cheap and a large one is never copied.
	firstPage, lastPage = 1 << 6, 1 << 20
)

func (l *laws) bytes() int64 { return lawBytes*int64(cap(l.all)) + l.pageRoom*weights.WordBits/8 }

func (l *laws) cells(of law) weights.Nat {
	return l.pages[of.page][of.offset : int(of.offset)+int(of.width)*int(of.count+1)]
}

func (l *laws) at(number int32) (ws weights.Vec, total weights.Nat) {
	of := l.all[number]
	cells := l.cells(of)
	return weights.VecOf(cells[of.width:], int(of.width)), cells[:of.width:of.width]
}

// add returns the number of a law with the chances of step.
func (l *laws) add(step weights.Term, leaks bool) int32 {
	if step.Weights.Len() == 0 {
		step.Over = weights.Nat{1}
	}
	draft := l.draft(step, leaks)
	cells := l.cells(draft)
	known := l.recent.slot(cells)
	if *known > 0 {
		old := l.all[*known-1]
		if old.width == draft.width && slices.Equal(l.cells(old), cells) {
			clear(cells)
			return *known - 1
		}
	}
	l.pages[draft.page] = l.pages[draft.page][:int(draft.offset)+len(cells)]
	l.all, l.anyLeaks = sparse.Append(l.all, draft), l.anyLeaks || leaks
	*known = int32(len(l.all))
	return *known - 1
}

// draft writes step past the end of the last page, which grows only if the law is new.
func (l *laws) draft(step weights.Term, leaks bool) law {
	width, count := len(step.Over), step.Weights.Len()
	last, need := len(l.pages)-1, width*(count+1)
	if last < 0 || cap(l.pages[last])-len(l.pages[last]) < need {
		room := max(need, int(min(max(l.pageRoom, firstPage), lastPage)))
		l.pages, l.pageRoom, last = append(l.pages, make(weights.Nat, 0, room)), l.pageRoom+int64(room), last+1
	}
	page := l.pages[last]
	cells := weights.VecOf(page[len(page):len(page)+need], width)
	cells.At(0).Set(step.Over)
	if share, short := step.Share.Word(); short && share == 1 && step.Weights.Width == width {
		copy(cells.Words()[width:], step.Weights.Words())
	} else {
		for k := range count {
			cells.At(k+1).AddMul(step.Weights.At(k), step.Share, &l.scratch)
		}
	}
	return law{int32(last), int32(len(page)), int32(width), int32(count), leaks}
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
