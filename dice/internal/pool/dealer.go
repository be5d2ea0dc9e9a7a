package pool

import (
	"cmp"
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// A dealer reveals a group one face at a time. What is left before a face is a
// remainder: how many of each [lot] have yet to show.
type dealer struct {
	faces int
	cards int     // in the deck that all the pools share; 0 if they are independent
	size  int     // dice or cards in all
	reach int     // the rule reads only this many, the first to be placed; or else everything
	bits  float64 // of the number of ways that the group can fall
	tails []tail

	lots, next []lot // before the face and after it

	move         // the one being put together, at the present face
	picks []pick // that move's choice for each lot, and one more for the totals
	small big.Int
}

// everything is the reach of a rule that has to see the whole group.
const everything = -1

// A move is one thing that can happen at a face.
type move struct {
	face   int   // its place in the sweep
	placed int   // how many have shown earlier faces
	counts []int // how many of each pool show this one
	left   []int // the remainder that it leaves
	ways   *big.Int
}

func newDealer[T cmp.Ordered](g Group[T], descending bool, reach int) *dealer {
	d := &dealer{faces: len(g.faces), reach: reach, bits: g.bits()}
	d.tails, d.lots = cutIntoLots(g, descending)
	d.counts, d.picks = make([]int, len(g.pools)), make([]pick, len(d.lots)+1)
	d.picks[0].ways = integer(1)
	for _, p := range g.pools {
		d.size += p.size
		if g.oneDeck {
			d.cards = sum(p.copies)
		}
	}
	return d
}

// whole returns the remainder before the first face.
func (d *dealer) whole() []int {
	left := make([]int, len(d.lots))
	for i, l := range d.lots {
		left[i] = l.most
	}
	return left
}

// turnTo goes on to a face, which is the first or else the next.
func (d *dealer) turnTo(face int) {
	if face > 0 {
		d.lots, d.next = d.next, d.lots
	}
	d.face, d.next = face, lotsAfter(d.next, d.lots, d.tails, face)
}

// deal visits the moves from a remainder that leave fewer than d.reach placed. It leaves
// out dead ends: after each move, the later faces can take all that is left.
func (d *dealer) deal(from []int, visit func(*move)) {
	d.placed = d.size - sum(from)
	d.left = append(d.left[:0], make([]int, len(d.next))...)
	i := 0 // the lots before it have their counts; they turn as an odometer's wheels do
	for isNew := true; i >= 0; {
		if i == len(from) {
			d.ways = d.picks[i].ways
			visit(&d.move)
			isNew = false
		} else {
			isNew = d.nextCount(i, from[i], isNew)
		}
		if isNew {
			i++
		} else {
			i--
		}
	}
}

// A pick is how many of one lot show the face, in the move that is being put together.
type pick struct {
	shown, kept int      // of the lots before it, how many show the face, and how many do not
	ways        *big.Int // to choose those

	k, n, most int     // k of the lot show it, chosen among n dice or cards
	product    big.Int // ways × the ways to choose these, if k > 0
}

// nextCount sets how many of lot i show the face: the least possible if isFirst, and else one
// more than before. left is the lot's part of the remainder. It is not ok if no count is left to try.
func (d *dealer) nextCount(i, left int, isFirst bool) (ok bool) {
	l, p, after := &d.lots[i], &d.picks[i], &d.picks[i+1]
	if isFirst {
		p.n, p.k, p.most = d.span(&d.tails[l.tail], left, p.shown, p.kept)
		if d.reach != everything {
			p.most = min(p.most, d.reach-1-d.placed-p.shown)
		}
		if p.k > p.most {
			return false
		}
		after.ways = p.ways
	} else {
		d.shift(l, -p.k, p.k-left)
		if p.k == p.most {
			return false
		}
		p.k++
	}
	if p.k > 0 {
		after.ways = d.term(&p.product, after.ways, d.tails[l.tail].weight, p.n, p.k, isFirst)
	}
	d.shift(l, p.k, left-p.k)
	after.shown, after.kept = p.shown+p.k, p.kept+left-p.k
	return true
}

// span returns the least and most that can show the face, of a lot with tail t and left to place.
// They are chosen among n dice or cards. shown and kept are as in [pick], and matter to hands of one deck.
func (d *dealer) span(t *tail, left, shown, kept int) (n, least, most int) {
	switch {
	case t.face != d.face:
		return 0, 0, 0
	case !t.isDeck() && t.rest == 0:
		return left, left, left
	case !t.isDeck():
		return left, 0, left
	case d.cards == 0:
		shown, kept = 0, 0 // those came from other decks
	}
	return t.copies - shown, max(0, left-(t.later-kept)), min(left, t.copies-shown)
}

// shift adds to the move so many of l that show the face, and so many that are left.
func (d *dealer) shift(l *lot, shown, left int) {
	d.counts[l.pool] += shown
	if l.becomes != none {
		d.left[l.becomes] += left
	}
}

// term sets z to c·C(n, k)·w^k and returns it. It is given c if first is set, and
// otherwise the term for k-1. A card has no w.
func (d *dealer) term(z, given *big.Int, w weights.Nat, n, k int, first bool) *big.Int {
	from, to, power := k-1, k, 1
	if first {
		from, to, power = 0, min(k, n-k), k
	}
	z.Set(given)
	for j := from; j < to; j++ {
		z.Mul(z, d.small.SetInt64(int64(n-j)))
		weights.QuoExact(z, z, d.small.SetInt64(int64(j+1)))
	}
	var view big.Int
	switch {
	case len(w) == 0 || w.IsOne():
		return z
	case power == 1:
		return z.Mul(z, w.View(&view))
	}
	return weights.MulInts(z, z, weights.Pow(w, power))
}

// completions counts the ways to place a remainder of the lots of one pool.
func (d *dealer) completions(lots []lot, left []int) *big.Int {
	ways := integer(1)
	for i, n := range left {
		if n > 0 {
			ways.Mul(ways, d.tails[lots[i].tail].completions(n))
		}
	}
	return ways
}
