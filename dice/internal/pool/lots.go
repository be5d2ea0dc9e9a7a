package pool

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/weights"
)

// A tail is a linked list of the faces of a die or a deck that the sweep has yet to visit,
// with their weights or numbers of cards. Tails are named by their indices. A die that
// has shown none of the faces so far is known only by its tail, so a d8 that did
// not show 8 or 7 joins the d6s.
type tail struct {
	face int // the first that it has, by its place in the sweep
	rest int // the tail after that face; 0 if it is the last

	weight, total weights.Nat // of a die: for that face, and for all in the tail
	copies, later int         // of a deck: the cards with that face, and with later ones
}

func (t *tail) isDeck() bool { return t.copies > 0 }

// A lot is a hand, or those dice of one pool that have the same tail.
type lot struct {
	pool, tail  int
	least, most int // bounds on how many of it are left to show
	becomes     int // which lot it is part of at the next face; none if it ends
}

const none = -1

// cutIntoLots returns the tails of g's pools, and their lots before the first face.
func cutIntoLots[T cmp.Ordered](g Group[T], descending bool) (tails []tail, lots []lot) {
	place := func(face T) int {
		i, _ := slices.BinarySearch(g.faces, face)
		if descending {
			return len(g.faces) - 1 - i
		}
		return i
	}
	tails = make([]tail, 1) // tail 0 has no faces
	for i, p := range g.pools {
		tails = slices.Grow(tails, len(p.faces))
		rest, later := 0, 0
		for j, copies := range towardsFirst(p.copies, descending) {
			tails = append(tails, tail{face: place(p.faces[j]), rest: rest, copies: copies, later: later})
			rest, later = len(tails)-1, later+copies
		}
		if rest != 0 {
			lots = append(lots, lot{pool: i, tail: rest, least: p.size, most: p.size})
		}

		sharing := map[[2]int][]int{} // the tails of this pool's dice, by their face and rest
		for _, like := range p.dice {
			rest, totals := 0, weights.Make(like.body.Len(), len(like.body.Total()))
			for j, face := range towardsFirst(like.faces, descending) {
				t := tail{face: place(face), rest: rest, weight: like.body.Weight(j), total: totals.At(j)}
				t.total.Set(tails[rest].total)
				t.total.Add(t.weight)
				others := sharing[[2]int{t.face, t.rest}]
				same := slices.IndexFunc(others, func(other int) bool { return slices.Equal(tails[other].weight, t.weight) })
				if same >= 0 {
					rest = others[same]
					continue
				}
				tails, rest = append(tails, t), len(tails)
				if len(p.dice) > 1 {
					sharing[[2]int{t.face, t.rest}] = append(others, rest)
				}
			}
			lots = append(lots, lot{pool: i, tail: rest, least: like.n, most: like.n})
		}
	}
	slices.SortFunc(lots, compareTails)
	return tails, lots
}

func compareTails(a, b lot) int { return cmp.Compare(a.tail, b.tail) }

// lotsAfter returns the lots that follow a face, in buf, and tells each of those
// before it which one it becomes.
func lotsAfter(buf, before []lot, tails []tail, face int) []lot {
	after := buf[:0]
	for i, l := range before {
		if t := &tails[l.tail]; t.face == face && t.isDeck() {
			l.tail, l.least, l.most = t.rest, max(0, l.least-t.copies), min(l.most, t.later)
		} else if t.face == face {
			l.tail, l.least = t.rest, 0
		}
		before[i].becomes, l.becomes = none, i // until they are merged, it points back
		if l.tail != 0 {
			after = append(after, l)
		}
	}
	slices.SortFunc(after, compareTails)
	merged := after[:0]
	for _, l := range after {
		if last := len(merged) - 1; last >= 0 && merged[last].tail == l.tail {
			merged[last].least += l.least
			merged[last].most += l.most
		} else {
			merged = append(merged, l)
		}
		before[l.becomes].becomes = len(merged) - 1
	}
	return merged
}

// completions counts the ways to place n of the lot with this tail.
func (t *tail) completions(n int) *big.Int {
	if t.isDeck() {
		return weights.Combinations(t.copies+t.later, n)
	}
	return weights.Pow(t.total, n)
}
