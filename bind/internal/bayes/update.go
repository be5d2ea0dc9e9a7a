package bayes

import (
	"context"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/parallel"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// An update applies Bayes' rule. It is told the likelihood of each hypothesis that can give what was seen.
//
// Say that hypothesis h gives observation k with chance ways[h][k]/outOf[h], that this was
// made counts[k] times, and that the counts add up to n. With L the LCM of the outOf, the
// weight of h is multiplied by the integer (L/outOf[h])^n · Π ways[h][k]^counts[k],
// and the total by L^n.
type update struct {
	prior *pmf.Body
	exps  []int // the counts, and then n

	// Each hypothesis that can give what was seen has a cell in the posterior. For each
	// cell: its position in the prior, and a row of its ways and then its outOf.
	alive []int
	rows  []weights.Nat
	room  weights.Nat // for copies of those
	limbs int         // in all of them
}

// newUpdate starts an update of prior by observations that were each made counts[k]·times > 0
// times. It consumes counts.
func newUpdate(prior *pmf.Body, counts []int, times int) *update {
	n := 0
	for k := range counts {
		counts[k] *= times
		n += counts[k]
	}
	const maxGuess = 1 << 10
	guess := min(prior.Len(), maxGuess)
	return &update{
		prior: prior, exps: append(slices.Clip(counts), n),
		alive: make([]int, 0, guess), rows: make([]weights.Nat, 0, min(guess*(len(counts)+1), 4*maxGuess)),
	}
}

// weigh tells u the likelihood of hypothesis h, of which it keeps only the chances at the
// positions of what was seen. It halts if the rows have passed their share of a limit that is set.
func (u *update) weigh(h int, likelihood *pmf.Body, positions []int) {
	var over weights.Nat
	likelihood.Probs(positions, func(ways, outOf weights.Nat) {
		ways, over = likelihood.Evidence().Of(ways, outOf)
		u.push(ways)
	})
	u.endRow(h, over)

	const natBytes, alwaysFits = 24, 1 << 20
	if bytes := natBytes*int64(len(u.rows)) + int64(u.limbs)*weights.WordBits/8; bytes > alwaysFits && budget.IsSet() && bytes > budget.Growing.Bytes() {
		budget.Refuse("the chances of %d distinct observations under the first %d hypotheses take %s", len(positions), h+1, budget.Size(bytes))
	}
}

func (u *update) endRow(h int, outOf weights.Nat) {
	u.push(outOf)
	u.alive = append(u.alive, h)
}

// push copies x, so that what it came from can be freed or reused.
func (u *update) push(x weights.Nat) {
	if len(u.room) < len(x) {
		u.room = make(weights.Nat, max(len(x), cap(u.rows)))
	}
	n := copy(u.room, x)
	u.limbs += n
	u.rows, u.room = append(u.rows, u.room[:n:n]), u.room[n:]
}

func (u *update) row(cell int) []weights.Nat {
	return u.rows[cell*len(u.exps):][:len(u.exps)]
}

func (u *update) result() *pmf.Body {
	if len(u.alive) == 0 {
		return pmf.Empty
	}
	last, outOfs := len(u.exps)-1, make([]weights.Nat, len(u.alive))
	for cell := range outOfs {
		outOfs[cell] = u.row(cell)[last]
	}
	n, total, lcm := u.exps[last], u.prior.Total(), weights.LCM(outOfs)
	halt.On(weights.CheckSize(float64(len(u.alive)), total.Log2()+float64(n)*weights.Nat(lcm.Bits()).Log2()))
	over := weights.Nat(weights.Pow(lcm.Bits(), n).Bits())
	return pmf.Unreduced{
		Weights: u.multiplied(lcm, over), Whole: total, Scale: over, Primes: u.commonPrimes(lcm), Evidence: u.prior.Evidence(),
	}.Reduce(context.Background())
}

// multiplied returns the new weights, which are over lcm^n times the prior's total.
func (u *update) multiplied(lcm *big.Int, over weights.Nat) weights.Vec {
	prior, last := u.prior.Weights(), len(u.exps)-1
	ws := weights.Make(len(u.alive), weights.WidthFor(u.prior.Total().BitLen()+over.BitLen()))
	if len(over) == 1 {
		var product, weight, times big.Int
		for cell := range u.alive {
			ways, _ := weights.WordProduct(u.row(cell)[:last], u.exps)
			outOf, _ := weights.WordProduct(u.row(cell)[last:], u.exps[last:])
			product.SetBits(ws.At(cell)[:0]) // math/big's loop is in assembly, and can write straight to the cell
			ws.At(cell).Set(product.Mul(prior.At(u.alive[cell]).View(&weight), times.SetUint64(uint64(over[0]/outOf*ways))).Bits())
		}
		return ws
	}
	parallel.Ranges(len(u.alive), float64(len(u.alive))*weights.MulNanos(float64(len(over)), float64(len(over))), func(lo, hi int) {
		var powers weights.Powers
		var view, divisor, scale, scratch big.Int
		bases := make([]weights.Nat, last+1)
		for cell := lo; cell < hi; cell++ {
			row := u.row(cell)
			copy(bases, row)
			factor := &scale
			if outOf := row[last]; u.exps[last]*len(outOf) < len(lcm.Bits()) { // a short divisor beats a long power
				weights.QuoExact(&scale, over.View(&view), powers.Product(row[last:], u.exps[last:]))
				if ways := powers.Product(row[:last], u.exps[:last]); ways.BitLen() > 1 {
					factor = weights.MulInts(&divisor, &scale, ways)
				}
			} else {
				bases[last] = weights.QuoExact(&scale, lcm, outOf.View(&view)).Bits()
				factor = powers.Product(bases, u.exps)
			}
			ws.At(cell).AddMul(prior.At(u.alive[cell]), factor.Bits(), &scratch)
		}
	})
	return ws
}

// commonPrimes returns a number that every prime of the new weights' GCD
// divides, or nil if finding one would cost as much as that GCD.
//
// A new weight has the primes of the old one and of its base: the product of its
// ways and L/outOf, with no powers taken.
func (u *update) commonPrimes(lcm *big.Int) weights.Nat {
	const hypothesesPerLimb, fewPowers, shortBaseLimbs = 8, 4, 4
	last := len(u.exps) - 1
	var view, base big.Int
	baseOf := func(cell int) *big.Int {
		row := u.row(cell)
		weights.QuoExact(&base, lcm, row[last].View(&view))
		for _, ways := range row[:last] {
			weights.MulInts(&base, &base, ways.View(&view))
		}
		return &base
	}
	switch n, limbs := u.exps[last], len(u.prior.Total()); {
	case len(u.alive) == u.prior.Len() && len(u.alive) <= hypothesesPerLimb*(limbs-1) && last*len(lcm.Bits()) <= shortBaseLimbs:
		// The old weights have no prime in common, so each such prime is in some base.
		primes := big.NewInt(1)
		for cell := range u.alive {
			weights.Widen(primes, baseOf(cell).Bits())
		}
		return primes.Bits()
	case n > fewPowers*last:
		primes := new(big.Int)
		for cell := 0; cell < len(u.alive) && primes.BitLen() != 1; cell++ {
			primes = weights.GCD(primes, weights.MulInts(&base, baseOf(cell), u.prior.Weight(u.alive[cell]).View(&view)))
		}
		return primes.Bits()
	}
	return nil
}
