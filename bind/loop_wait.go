package bind

import (
	"fmt"
	"math"
	"math/big"

	"github.com/odds/odds/bind/internal/steps"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// Within returns the chance that the loop of [Until] ends within n steps. It costs what
// [Iterate] does, and calls step and done as that calls step. So the states need not
// be finitely many.
//
// A run counts if it has ended and all that its steps observed was true. The evidence of
// start is ignored, and an impossible start panics with [discrete.ErrEmpty].
func Within[S comparable](start discrete.Discrete[S], n int, step func(S) discrete.Discrete[S], done func(S) bool) *big.Rat {
	defer halt.Panic("bind.Within")
	halt.Need("step", step != nil)
	halt.Need("done", done != nil)
	halt.On(fault.Count("n", n))
	halt.On(pmf.BodyOf(start).CheckPossible("start"))
	return steps.Within(start, n, step, done)
}

// Duration returns how many steps the loop of [Until] takes, as far as limit. It holds a
// weight for each number of steps, so for the chance by one step [Within] is far
// cheaper. For the mean, use the MeanSteps of Until.
//
// It calls done once for each state that limit steps can reach, and step once for each
// that a run can leave by then, so the states need not be finitely many.
func Duration[S comparable](start discrete.Discrete[S], limit int, step func(S) discrete.Discrete[S], done func(S) bool) Wait {
	defer halt.Panic("bind.Duration")
	halt.Need("step", step != nil)
	halt.Need("done", done != nil)
	halt.On(fault.Count("limit", limit))
	halt.On(pmf.BodyOf(start).Check("start"))
	w := Wait{steps: pmf.Impossible[uint](), limit: limit, start: pmf.BodyOf(start).Evidence()}
	if start.Len() > 0 {
		w.steps = steps.Duration(start, limit, step, done)
	}
	return w
}

// A Wait is how many steps a loop takes, as far as a limit. It answers only what the
// limit lets it know, so it has no mean. It is immutable, and the zero Wait is
// [discrete.ErrInvalid].
type Wait struct {
	steps pmf.Dist[uint] // limit+1 stands for more; the evidence is the chance of no rejection by then
	limit int
	start pmf.Evidence
}

// Within returns the chance of an end within n steps, as the function [Within] does.
// Past the limit it panics with [discrete.ErrInvalid], unless no run is left by then.
func (w Wait) Within(n int) *big.Rat {
	const op fault.Op = "bind.Wait.Within"
	b := w.possible(op)
	op.Check(fault.Count("n", n))
	if n > w.limit && w.isCutShort() {
		panic(op.New(discrete.ErrInvalid, "n is %d, and some runs are still going at the limit of %d; raise that, or use bind.Within", n, w.limit))
	}
	if b == pmf.Empty {
		return new(big.Rat)
	}
	return weights.MulRats(b.Share(pmf.WeightBelow(w.steps, uint(n), true)), b.Evidence().Rat())
}

// Quantile returns the least n for which [Wait.Within] is at least p, taken as it prints.
// ok is false if there is none up to the limit. It panics with [discrete.ErrInvalid]
// unless p is in [0, 1].
func (w Wait) Quantile(p float64) (steps int, ok bool) {
	const op fault.Op = "bind.Wait.Quantile"
	b := w.possible(op)
	op.Check(pmf.CheckFloatChance("p", p))
	if p == 0 || b == pmf.Empty {
		return 0, p == 0
	}
	share := weights.MulRats(weights.AsPrinted(p), new(big.Rat).Inv(b.Evidence().Rat()))
	if !pmf.IsChance(share) {
		return 0, false
	}
	if n := pmf.Reaching(w.steps, weights.CeilTimes(b.Total(), share)); n <= uint(w.limit) {
		return int(n), true
	}
	return 0, false
}

// Capped returns the distribution of the steps, ascending, in which limit+1 stands for
// "more than limit". If that has any chance, means, sums and high quantiles of it are too low.
//
// It equals limit steps of [Iterate] on the state and the steps so far, evidence included.
// It panics with [discrete.ErrOverflow] if limit+1 has a chance and is no int.
func (w Wait) Capped() discrete.Discrete[int] {
	const op fault.Op = "bind.Wait.Capped"
	w.usable(op)
	if w.limit == math.MaxInt && w.isCutShort() {
		panic(op.New(discrete.ErrOverflow, "some runs never end, and no int is more than the limit %d; use a lower one", w.limit))
	}
	capped := Map(w.steps, func(n uint) int { return int(n) })
	return pmf.WithEvidence(capped, w.start.Times(pmf.BodyOf(capped).Evidence()))
}

// String returns the chances on one line, as in "{2: 1/4, 3: 1/4, more than 3: 1/2}".
func (w Wait) String() string {
	if pmf.BodyOf(w.steps) == nil {
		return "no wait"
	}
	return Map(w.steps, func(n uint) string {
		if n > uint(w.limit) {
			return fmt.Sprint("more than ", w.limit)
		}
		return fmt.Sprint(n)
	}).String()
}

// MarshalJSON is [discrete.ErrInvalid], so that a Wait is never stored as {}. Store [Wait.Capped].
func (w Wait) MarshalJSON() ([]byte, error) {
	return nil, fault.Op("bind.Wait.MarshalJSON").New(discrete.ErrInvalid, "a Wait has no JSON; store its Capped, and its limit")
}

func (w Wait) isCutShort() bool {
	all := pmf.Outcomes(w.steps)
	return len(all) > 0 && all[len(all)-1] > uint(w.limit)
}

func (w Wait) usable(op fault.Op) {
	if pmf.BodyOf(w.steps) == nil {
		panic(op.New(discrete.ErrInvalid, "the zero Wait is of no loop; use Duration"))
	}
}

func (w Wait) possible(op fault.Op) *pmf.Body {
	if w.usable(op); w.start.IsZero() {
		op.Check(pmf.Empty.CheckPossible("start"))
	}
	return pmf.BodyOf(w.steps)
}
