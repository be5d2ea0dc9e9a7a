package pool

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/odds/odds/internal/halt"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/poly"
)

// To keep a single die, a sweep is as fast as [kthLowest] in a pool of up to fewDice. It is
// faster in a larger one if it need place less than 1/fewDice of the pool, and few dice are unlike.
const fewDice = 8

// Drop returns the sum of what is left of p without its lowest and highest, which
// together are no more than it has. The sums ascend.
//
// Once the least and greatest sums are known to fit an int, the arithmetic on
// the way to them is free to wrap around.
func Drop(p Pool[int], lowest, highest int) pmf.Dist[int] {
	keep, isDice := p.size-lowest-highest, p.copies == nil
	switch {
	case keep == 0:
		return pmf.Sum[int](nil, nil)
	case keep == p.size && len(p.dice) == 1:
		return pmf.SumN(keep, p.dice[0].die)
	case keep == p.size && isDice:
		return pmf.Sum(p.eachDie(), nil)
	}

	least, greatest := keptSum(extremeRoll(p, false), lowest, keep), keptSum(extremeRoll(p, true), lowest, keep)
	first := pmf.FitEnds[int](least, greatest)
	if len(p.dice) == 1 {
		// The kept dice can show anything that so many dice can.
		halt.On(poly.CheckPower(pmf.Polynomial(p.faces, p.dice[0].body.Weights()), keep, Together(p).bits()))
	}
	if isDice && min(lowest, highest) == 0 {
		bounded := len(p.dice) == 1 || uint(int(greatest.Int64())-first) < uint(budget.Outcomes.Count())
		return keepBest(p, keep, highest == 0, bounded)
	}
	r := newRanking(p, lowest, highest)
	if isDice && keep == 1 && fewDice < p.size && p.size/fewDice <= max(r.reach, len(p.dice)) {
		return kthLowest(p, lowest)
	}
	return r.sums(func(first int) int { return inWindow(first, r.skip, keep) })
}

// inWindow returns how many of the ranks in [0, first) are in [skip, skip+keep).
func inWindow(first, skip, keep int) int { return min(max(first-skip, 0), keep) }

func (p Pool[T]) eachDie() (dice []pmf.Dist[T]) {
	for _, like := range p.dice {
		dice = append(dice, slices.Repeat([]pmf.Dist[T]{like.die}, like.n)...)
	}
	return dice
}

// A showing is n dice or cards that show one face.
type showing struct{ face, n int }

// extremeRoll returns the lowest or highest way that p can fall, ascending.
func extremeRoll(p Pool[int], top bool) (roll []showing) {
	for _, g := range p.dice {
		roll = append(roll, showing{inOrder(g.faces, top)[0], g.n})
	}
	faces, wanted := inOrder(p.faces, top), p.size
	for i, copies := range inOrder(p.copies, top) {
		roll = append(roll, showing{faces[i], min(copies, wanted)})
		wanted -= min(copies, wanted)
	}
	slices.SortFunc(roll, func(a, b showing) int { return cmp.Compare(a.face, b.face) })
	return roll
}

// keptSum adds up the dice of roll whose ranks are in [skip, skip+keep).
func keptSum(roll []showing, skip, keep int) *big.Int {
	total, placed := new(big.Int), 0
	for _, r := range roll {
		kept := inWindow(placed+r.n, skip, keep) - inWindow(placed, skip, keep)
		total.Add(total, new(big.Int).Mul(integer(r.face), integer(kept)))
		placed += r.n
	}
	return total
}
