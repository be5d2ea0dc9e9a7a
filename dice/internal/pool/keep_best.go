package pool

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/odds/odds/internal/halt"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/poly"
	"github.com/odds/odds/internal/weights"
)

// Keeping the best k dice, by the face t of the last one kept.
//
// Let B[t][a] count the rolls in which just a dice beat t, by the sum of those
// dice. With a < k, these are the rolls whose last kept die is t or worse. If it
// is t, the other k-a kept dice all show t. So credit every such roll with
// (k-a)·t on top of its sum, and take back those whose last kept die is worse.
// They are the rolls of B[u], for u the next worse face, and they were credited
// as if their other kept dice showed t. In all, as polynomials in x,
//
//	Σ over t, and a < k, of B[t][a]·(x^((k-a)·t) - x^((k-a)·t⁺))
//
// where t⁺ is the next better face. For n like dice, B[t][a] is C(n, a) × (the
// weight that does not beat t)^(n-a) × (the faces that do)^a: one power. Other
// dice join in one at a time, so unlike dice cost no more than linear time.

// keepBest returns the sums in ascending order. If their number is not known to
// be bounded, it counts them as it goes.
func keepBest(p Pool[int], keep int, highest, bounded bool) pmf.Dist[int] {
	totalBits := Together(p).bits()
	halt.On(weights.CheckSize(1, totalBits))
	// A roll is credited at most once for each face.
	n, dice := splitLike(p)
	b := &best{cutsOf(dice, highest), newLedger[int](totalBits + float64(bits.Len(uint(len(p.faces)))))}
	b.ledger.holdsSums, b.ledger.bounded = true, bounded
	credited, takenBack := new(tally[int]), new(tally[int])
	faces := inOrder(p.faces, !highest)
	for i, face := range faces {
		for j := range b.cuts {
			b.cuts[j].pass(face)
		}
		b.beating(n, keep, func(a int, rolls sums) {
			b.ledger.restart()
			b.add(credited, rolls, (keep-a)*face, rolls.scale)
			if i+1 < len(faces) {
				b.ledger.restart()
				b.add(takenBack, rolls, (keep-a)*faces[i+1], rolls.scale)
			}
		})
	}
	for i, sum := range takenBack.states() {
		credited.ways.At(credited.index.Slot(sum)).Sub(takenBack.ways.At(i))
	}
	return pmf.Ascending(credited.distribution())
}

// splitLike lists the dice of p one by one, except that the first entry stands for the
// largest set of like dice, of which there are n.
func splitLike(p Pool[int]) (n int, dice []likeDice[int]) {
	kinds := slices.Clone(p.dice)
	slices.SortStableFunc(kinds, func(a, b likeDice[int]) int { return b.n - a.n })
	like := kinds[0]
	if overflow, _ := bits.Mul64(uint64(like.n), uint64(like.faces[len(like.faces)-1])-uint64(like.faces[0])); overflow != 0 && len(kinds) > 1 {
		like.n = 1 // its powers would not fit, though the kept sums do
	}
	kinds[0].n -= like.n - 1
	for _, b := range kinds {
		dice = append(dice, slices.Repeat([]likeDice[int]{b}, b.n)...)
	}
	return like.n, dice
}

// A cut divides the faces of a die into those that beat the present face and those that do not.
type cut struct {
	likeDice[int] // for one of its dice
	highest       bool
	passed        int      // how many of its faces do not beat that face
	worse         *big.Int // and their weight
}

func cutsOf(dice []likeDice[int], highest bool) (cuts []cut) {
	for _, like := range dice {
		cuts = append(cuts, cut{likeDice: like, highest: highest, worse: new(big.Int)})
	}
	return cuts
}

// better returns the range of the die's outcomes that beat the face.
func (c *cut) better() (from, to int) {
	if c.highest {
		return c.passed, c.body.Len()
	}
	return 0, c.body.Len() - c.passed
}

// pass moves the cut up to a face, which is no better than any to come.
func (c *cut) pass(face int) {
	from, to := c.better()
	next := from
	if !c.highest {
		next = to - 1
	}
	if from < to && c.faces[next] == face {
		c.passed++
		c.worse.Add(c.worse, c.body.Weight(next).Int())
	}
}

// sums counts ways[i] × scale rolls with the sum at[i].
type sums struct {
	at    []int
	ways  weights.Vec
	scale weights.Nat
}

// best is the working space of [keepBest].
type best struct {
	cuts   []cut // the first is for the like dice
	ledger *ledger[int]
}

// add adds scale × the rolls of s to a tally, with each sum moved up by shift.
func (b *best) add(to *tally[int], s sums, shift int, scale weights.Nat) {
	if !scale.IsZero() {
		b.ledger.add(to, s.at, s.ways, scale, func(sums []int) { addToEach(sums, shift) })
	}
}

func addToEach(sums []int, gain int) {
	for i := range sums {
		sums[i] += gain
	}
}

// beating visits B[t][a] for each a < keep, where t is the present face.
func (b *best) beating(n, keep int, visit func(a int, rolls sums)) {
	like, others := &b.cuts[0], b.cuts[1:]
	from, to := like.better()
	least, most := 0, n // of the like dice that can beat t
	if like.passed == 0 {
		least = n
	} else if from == to {
		most = 0
	}
	sure := least // of all the dice, those that cannot help beating t
	for _, c := range others {
		if c.passed == 0 {
			sure++
		}
	}
	if sure >= keep {
		return
	}
	var faces poly.Poly
	if keep > 1 && from < to {
		faces = pmf.Polynomial(like.faces[from:to], like.body.Weights().Slice(from, to))
	}

	scale := weights.Pow(like.worse.Bits(), n-least) // C(n, a) × worse^(n-a)
	fewer := make([]sums, len(others))               // with a-1 beating t, before each other die joins
	for a := least; a < keep && a-most <= len(others); a++ {
		var rolls sums
		if a <= most {
			if a > least {
				scale = new(big.Int).Mul(scale, integer(n-a+1))
				scale.Quo(scale, new(big.Int).Mul(like.worse, integer(a)))
			}
			rolls = b.power(faces, like.faces[from:to], a)
			rolls.scale = scale.Bits()
		}
		b.ledger.restart() // these tallies are all held at once
		for j := range others {
			fewer[j], rolls = rolls, b.join(&others[j], rolls, fewer[j])
		}
		visit(a, rolls)
	}
}

// power returns the sums of a dice with the given faces, whose polynomial is p.
func (b *best) power(p poly.Poly, faces []int, a int) sums {
	if a == 0 {
		return sums{at: []int{0}, ways: weights.Ones(1)}
	}
	if room := b.ledger.roomFor(wordBytes); !b.ledger.bounded && poly.PowerExceeds(p, a, max(room, fewStates)) {
		b.ledger.check(max(room, fewStates)+1, wordBytes)
	}
	p = poly.Power(p, a)
	return sums{at: pmf.Exponents(a*faces[0], p), ways: p.Coefs}
}

// join adds one die, which either does not beat t or is one more that does.
func (b *best) join(c *cut, same, fewer sums) sums {
	joined := new(tally[int])
	b.add(joined, same, 0, weights.Mul(same.scale, c.worse.Bits()))
	for i, to := c.better(); i < to && len(fewer.at) > 0; i++ {
		b.add(joined, fewer, c.faces[i], weights.Mul(fewer.scale, c.body.Weight(i)))
	}
	return sums{joined.states(), joined.ways, weights.One}
}
