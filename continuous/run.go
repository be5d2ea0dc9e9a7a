package continuous

import (
	"slices"

	"github.com/odds/odds/internal/fault"
)

// A Run holds the draws that [Metropolis] or [MetropolisN] kept. Parameters are
// numbered from 0, and its methods panic for a number that is out of range.
type Run struct {
	draws     [][][]float64 // by parameter, chain and sweep
	summaries []Summary
}

// Draws returns a parameter's draws, one chain after another. Those of
// different parameters at the same index make up one joint draw.
func (r *Run) Draws(param int) []float64 {
	r.check("continuous.Run.Draws", param)
	return slices.Concat(r.draws[param]...)
}

// Chains returns a parameter's draws, in one slice for each chain.
func (r *Run) Chains(param int) [][]float64 {
	r.check("continuous.Run.Chains", param)
	chains := make([][]float64, len(r.draws[param]))
	for c, chain := range r.draws[param] {
		chains[c] = slices.Clone(chain)
	}
	return chains
}

// Summary returns a parameter's estimates and diagnostics.
func (r *Run) Summary(param int) Summary {
	r.check("continuous.Run.Summary", param)
	return r.summaries[param]
}

func (r *Run) check(op fault.Op, param int) {
	constructed(op, r == nil || r.draws == nil)
	if param < 0 || param >= len(r.draws) {
		panic(op.New(fault.ErrInvalid, "param is %d, want 0 to %d", param, len(r.draws)-1))
	}
}
