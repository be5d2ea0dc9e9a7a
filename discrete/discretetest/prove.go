package discretetest

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/replay"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// Prove returns nil if model has exactly the probabilities of want, and takes no
// randomness but its Path's.
//
// It finds the model's distribution as [bind.Do] does, with the same limits. Then it runs
// the model at least 20,000 times more, spread over all its paths, the rejected ones too.
// If any comes out differently, the model has another source of chance or keeps
// something between runs, and the error is [discrete.ErrInvalid]. A source that changes
// one run in 1,000 escapes that about twice in 10^9 proofs. Results are compared as
// outcomes are, so a pointer must be the same one each time.
//
// Otherwise, the error is [discrete.ErrEmpty] if every path is rejected, and [ErrMisfit]
// if the probabilities differ. Evidence is not compared. So with [bind.Path.Limit], the
// proof is of the runs that end within the limit, which suits a retry that favours no outcome.
func Prove[T comparable](want discrete.Discrete[T], model func(*bind.Path) T) (err error) {
	defer halt.Return("discretetest.Prove", &err)
	halt.On(pmf.BodyOf(want).CheckPossible("want"))
	halt.Need("model", model != nil)
	if got, cut := audit(model); !got.Normalize().Equal(want.Normalize()) {
		halt.With(ErrMisfit, "%s", describeGaps(want, got, cut))
	}
	return nil
}

// audit returns the distribution of a model that comes out the same whenever it is run
// again, and the chance of the paths that its limit on draws rejected.
func audit[T comparable](model func(*bind.Path) T) (d discrete.Discrete[T], cut *big.Rat) {
	const moreRuns = 20_000
	run := func(r *replay.Cursor) T { return model((*bind.Path)(r)) }
	same := func(a, b T) bool { return pmf.CheckOutcome(a) != nil || pmf.CheckOutcome(b) == nil && pmf.Same(a, b) } // an unfit a is reported as that
	first := replay.NewSearch(replay.PathLimits, run, same)
	d = replay.Distribution(first)
	second := replay.NewSearch(replay.PathLimits, run, same)
	second.Repeats, second.Cut = 1+moreRuns/first.Paths(), new(weights.RatSum)
	second.Cut.Add(new(big.Rat), weights.One)
	if again := discrete.Discrete[T](replay.Distribution(second)); !d.Equal(again) {
		halt.Invalid("the model must depend only on its draws, but it gave %v, and when run again %v", d, again)
	}
	first.CheckKept()
	return d, second.Cut.Over(weights.One)
}

// describeGaps names the outcomes whose probabilities differ most.
func describeGaps[T comparable](want, got discrete.Discrete[T], cut *big.Rat) string {
	const most = 3
	type gap struct {
		outcome           T
		has, wanted, size *big.Rat
	}
	var all pmf.Index[T]
	var gaps []gap
	all.AppendSlots(nil, slices.Concat(want.Support(), got.Support()))
	cutExplains, kept := cut.Sign() > 0, got.Evidence()
	keptOrCut := new(big.Rat).Add(kept, cut)
	for _, v := range all.Outcomes {
		has, wanted := pmf.BodyOf(got).ProbRat(pmf.Ask(fault.Inner, got, v)), pmf.BodyOf(want).ProbRat(pmf.Ask(fault.Inner, want, v))
		if size := new(big.Rat).Sub(has, wanted); size.Sign() != 0 {
			gaps = append(gaps, gap{v, has, wanted, size.Abs(size)})
		}
		// The runs that were cut can only add to what an outcome has.
		cutExplains = cutExplains && weights.MulRats(has, kept).Cmp(weights.MulRats(wanted, keptOrCut)) <= 0
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return b.size.Cmp(a.size) })
	var parts []string
	for _, g := range gaps[:min(most, len(gaps))] {
		parts = append(parts, fmt.Sprintf("%s has %s, want %s", text.Brief(g.outcome), fraction(g.has), fraction(g.wanted)))
	}
	if len(gaps) > most {
		parts = append(parts, fmt.Sprintf("%d more differ", len(gaps)-most))
	}
	if cutExplains {
		parts = append(parts, "the runs that Limit cut could explain the gap, which would then shrink with a higher limit")
	}
	return strings.Join(parts, "; ")
}

// fraction shows p in full if it can, since two chances may differ only far along.
func fraction(p *big.Rat) string {
	if exact := p.RatString(); text.Brief(exact) == exact {
		return exact
	}
	return text.Fraction(p.Num().Bits(), p.Denom().Bits())
}
