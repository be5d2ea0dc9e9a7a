package markov

import (
	"context"
	"math/big"
	"slices"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// Durations returns the chance that a run of g stops after each number of steps
// up to limit, and as limit+1 the chance that it is still going. The run starts
// in state i with weight start[i].
func (g *Graph) Durations(ctx context.Context, start weights.Vec, limit int) Shares {
	w := &wave{Graph: g, ctx: ctx, whole: start.Sum().Int(), slot: make([]int32, g.Len())}
	w.masses = weights.Make(start.Len(), len(w.whole.Bits()))
	for i := range start.Len() {
		w.masses.At(i).Set(start.At(i))
		w.states = append(w.states, int32(i))
	}
	var steps []int
	var chances []*fraction.Value
	record := func(taken int, mass weights.Nat) {
		if !mass.IsZero() {
			steps, chances = append(steps, taken), append(chances, &fraction.Value{Num: *mass.Int(), Den: w.whole})
			fraction.CheckRoomFor(len(steps), w.whole.BitLen())
		}
	}
	endless := g.endless(ctx)
	changes := func(s int32) bool { return !g.IsEnd(s) && !endless[s] }
	for taken := 0; ; taken++ {
		record(taken, w.massIn(g.IsEnd))
		if taken == limit || !slices.ContainsFunc(w.states, changes) {
			break
		}
		w.advance()
	}
	record(limit+1, w.massIn(func(s int32) bool { return !g.IsEnd(s) }))
	return newShares(ctx, steps, chances)
}

// endless returns the states from which no run stops or is rejected. Once every
// run that is left is in one of those, more steps would tell nothing.
func (g *Graph) endless(ctx context.Context) []bool {
	endless := slices.Repeat([]bool{true}, int(g.Len()))
	mayStop := func(s int32) bool {
		return g.IsEnd(s) || g.Leaks(s) || slices.ContainsFunc(g.Edges.At(s), func(t int32) bool { return !endless[t] })
	}
	for c := range g.Edges.Split(ctx).Backward(ctx) {
		if slices.ContainsFunc(c.Members, mayStop) {
			for _, s := range c.Members {
				endless[s] = false
			}
		}
	}
	return endless
}

// A wave is where the runs are after some number of steps.
type wave struct {
	*Graph
	ctx    context.Context
	states []int32     // those with any mass
	masses weights.Vec // of each of them, over whole
	whole  *big.Int

	reducedBits int     // the length of whole when it was last reduced
	slot        []int32 // while advancing, each state's place in the next wave, plus one

	spareStates, slots []int32
	spareLimbs         []big.Word
	mass, scratch      big.Int
}

func (w *wave) massIn(wanted func(int32) bool) weights.Nat {
	sum := make(weights.Nat, w.masses.Width)
	for i, s := range w.states {
		if wanted(s) {
			sum.Add(w.masses.At(i))
		}
	}
	return sum
}

// advance takes one step from every state that is not an end.
func (w *wave) advance() {
	states, common := w.spareStates[:0], new(fraction.Common)
	var lastTotal weights.Nat
	for _, s := range w.states {
		if w.IsEnd(s) {
			continue
		}
		targets, _, total := w.Step(s)
		if total.Cmp(lastTotal) != 0 {
			halt.On(common.Include(w.ctx, total.Int()))
			lastTotal = total
		}
		for _, t := range targets {
			if w.slot[t] == 0 {
				states = append(states, t)
				w.slot[t] = int32(len(states))
			}
		}
	}
	whole := weights.MulInts(new(big.Int), w.whole, common.Den())
	fraction.CheckRoomFor(2*len(states), whole.BitLen())
	width := len(whole.Bits())
	masses := weights.VecOf(append(w.spareLimbs[:0], make([]big.Word, len(states)*width)...), width)
	w.spread(masses, common.Den())
	for _, t := range states {
		w.slot[t] = 0
	}
	w.spareStates, w.spareLimbs = w.states, w.masses.Words()
	w.states, w.masses, w.whole = states, masses, whole
	if whole.BitLen() > 2*w.reducedBits {
		w.reduce()
	}
}

// spread adds each state's mass to its targets', with every total scaled to lcm.
func (w *wave) spread(next weights.Vec, lcm *big.Int) {
	var view, scale big.Int
	for i, s := range w.states {
		if w.IsEnd(s) {
			continue
		}
		targets, ws, total := w.Step(s)
		mass := w.masses.At(i).Trim()
		if total.View(&view).Cmp(lcm) != 0 {
			weights.QuoExact(&scale, lcm, &view)
			mass = weights.MulInts(&w.mass, mass.View(&view), &scale).Bits()
		}
		w.slots = w.slots[:0]
		for _, t := range targets {
			w.slots = append(w.slots, w.slot[t]-1)
		}
		next.AddScaled(w.slots, ws, mass, &w.scratch)
	}
}

// reduce cancels what paths that part and meet again leave in every number.
func (w *wave) reduce() {
	n := len(w.states)
	all := w.masses.Resize(n + 1)
	all.At(n).Set(w.whole.Bits())
	all, err := all.ReduceContext(w.ctx)
	halt.On(err)
	w.masses, w.whole = all.Slice(0, n), all.At(n).Int()
	w.reducedBits = w.whole.BitLen()
}
