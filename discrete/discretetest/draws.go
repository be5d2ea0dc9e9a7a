package discretetest

import (
	"math"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// Fits may pass the wrong draws once in 100. Where a bound is nearly exact we ask
// for less, so that a run of 100 trials will seldom miss twice.
const (
	missAllowed = 0.01
	missAimedAt = 0.001
)

// DrawsNeeded returns a number of draws that is enough for [Fits], given want, to
// refuse draws from wrong 99 times in 100. So think of the least fault that
// matters, write it as a distribution, and draw that often.
//
// The number comes from bounds on each of Fits's checks, not from a simulation,
// and is at most ten times too many while it is below 10^13. DrawsNeeded panics
// with [discrete.ErrInvalid] if the two have the same probabilities, and with
// [discrete.ErrTooLarge] if they are so alike that no int is enough.
func DrawsNeeded[T comparable](want, wrong discrete.Discrete[T]) int {
	const op fault.Op = "discretetest.DrawsNeeded"
	op.Check(pmf.BodyOf(want).CheckPossible("want"))
	op.Check(pmf.BodyOf(wrong).CheckPossible("wrong"))
	if want.Normalize().Equal(wrong.Normalize()) {
		panic(op.New(discrete.ErrInvalid, "want and wrong have the same probabilities, so no draws can tell them apart"))
	}
	c := newContrast(pmf.BodyOf(want), pmf.BodyOf(wrong), pmf.Beside(op, want, wrong))
	n, ok := leastEnough(c.tooFew(), c.isEnough)
	if !ok {
		panic(op.New(discrete.ErrTooLarge, "want and wrong are so alike that %d draws are not enough", math.MaxInt))
	}
	return n
}

// leastEnough returns an n that is enough, and near the first such after tooFew.
func leastEnough(tooFew float64, isEnough func(int) bool) (n int, ok bool) {
	const precision = 32 // parts of n
	if tooFew >= math.MaxInt {
		return 0, false
	}
	lo := int(tooFew)
	for n = lo + 1; !isEnough(n); n += min(n, math.MaxInt-n) {
		if n == math.MaxInt {
			return 0, false
		}
		lo = n
	}
	for n-lo > max(1, n/precision) {
		if middle := lo + (n-lo)/2; isEnough(middle) {
			n = middle
		} else {
			lo = middle
		}
	}
	return n, true
}

// A contrast is how wrong differs from want. A draw that want cannot give is
// refused at once, so the other checks see wrong given that there is none.
type contrast struct {
	logInside float64 // of the chance that a draw is one of want's outcomes
	outcomes  int
	groups    []group
	lean      float64 // the widest gap between the running sums of their chances
}

// A group is the outcomes that have the same two chances.
type group struct {
	want, wrong coin
	size        float64
}

// newContrast is told by inWrong the weight in wrong of each outcome of want.
func newContrast(want, wrong *pmf.Body, inWrong func(i int) weights.Nat) contrast {
	inside := make(weights.Nat, len(wrong.Total()))
	for i := range want.Len() {
		inside.Add(inWrong(i))
	}
	c := contrast{logInside: weights.LogRatio(inside, wrong.Total()), outcomes: want.Len()}
	if inside.IsZero() {
		return c
	}
	var index pmf.Index[group]
	gap := 0.0
	for i := range want.Len() {
		g := group{want: newCoin(want.Weight(i), want.Total()), wrong: newCoin(inWrong(i), inside)}
		slot := index.Slot(g)
		if slot == len(c.groups) {
			c.groups = append(c.groups, g)
		}
		c.groups[slot].size++
		gap += g.wrong.heads - g.want.heads
		c.lean = max(c.lean, math.Abs(gap))
	}
	return c
}

// tooFew returns a number of draws with which no test at all could succeed. The
// overlap Σ√(pq) of n draws is that of one to the power n, and must be small.
func (c contrast) tooFew() float64 {
	apart := 0.0 // 1 less the overlap, summed so that nothing cancels
	for _, g := range c.groups {
		root := math.Sqrt(g.want.heads) - math.Sqrt(g.wrong.heads)
		apart += g.size * root * root / 2
	}
	return 1 / math.Abs(math.Log1p(-min(apart, 1))+c.logInside/2)
}

func (c contrast) isEnough(draws int) bool {
	n := float64(draws)
	allInside := math.Exp(n * c.logInside)
	return allInside*min(c.missByRunningSum(n), c.missByEach(n)) <= missAimedAt ||
		allInside*c.missBySpread(n) <= missAllowed
}
