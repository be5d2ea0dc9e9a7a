package bind

import (
	"math/big"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/replay"
)

// A Path is one run of a model under [Do]. It is good only during that run, and
// only on its goroutine.
type Path replay.Cursor

// Do returns the exact distribution of a model that is written as ordinary Go.
// The result, evidence included, is what the same model gives by [Bind].
//
// Do runs the model once for each path, that is, for each way in which its
// calls of [Draw] can come out. So the model must depend on nothing but its draws,
// and should have no side effects. Twenty coins are a million paths: where many
// paths lead to the same state, use [Fold], which merges them at each step.
//
// Do only spot-checks that rule. Each run must repeat the draws of the last as far as
// they share a path, and up to five are run again at the end. That catches most
// models that keep something between runs, but seldom one that also takes randomness
// from elsewhere. To prove that code is fair, use discretetest.Prove.
//
// The error is [discrete.ErrEmpty] if every path is rejected, and
// [discrete.ErrTooLarge] past 2^24 paths, 10,000 draws on one path, or the memory
// budget. It is [discrete.ErrInvalid] if the model fails the check, or misuses its
// Path. A panic of the model's own passes through.
func Do[T comparable](model func(*Path) T) (d discrete.Discrete[T], err error) {
	defer halt.Return("bind.Do", &err)
	halt.Need("model", model != nil)
	paths := replay.NewSearch(replay.PathLimits, func(r *replay.Cursor) T { return model((*Path)(r)) }, replay.Alike)
	mixed := replay.Distribution(paths)
	paths.CheckKept()
	return mixed, nil
}

// Draw returns the outcome of d that this path takes. d's evidence counts
// against the path, so a draw from [discrete.Impossible] rejects it.
func Draw[T comparable](p *Path, d discrete.Discrete[T]) T {
	r := (*replay.Cursor)(p)
	if !r.IsPlainlyGoing() {
		r.Check("bind.Draw")
	}
	return replay.Draw(r, d)
}

// Observe rejects the path unless holds. Rejection unwinds the model as a panic
// does, and a recover in the model cannot undo it.
func (p *Path) Observe(holds bool) {
	r := p.running("bind.Path.Observe", nil)
	if !holds {
		r.Reject()
	}
}

// Score counts the path as if something had been seen that happens with the
// given chance, which is in [0, 1].
func (p *Path) Score(chance *big.Rat) {
	p.running("bind.Path.Score", pmf.CheckScore("chance", chance)).Score(chance)
}

// Limit rejects the path once it has made more than that many draws in all, the earlier
// ones included. So a loop that tries again can be run as it stands, and the evidence
// shows how much was cut. The least limit holds, and a negative one is
// [discrete.ErrInvalid]. [Path.IntN] is one draw, and [Path.Perm] of n is n-1.
func (p *Path) Limit(draws int) {
	p.running("bind.Path.Limit", fault.Count("draws", draws)).Limit(draws)
}

// running returns the cursor of a run that may call op. If misuse is not nil, it ends the search with that.
func (p *Path) running(op fault.Op, misuse error) *replay.Cursor {
	r := (*replay.Cursor)(p)
	if r.Check(op); misuse != nil {
		r.Fail(op.Wrap(misuse))
	}
	return r
}
