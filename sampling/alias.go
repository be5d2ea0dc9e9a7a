package sampling

import (
	"math/rand/v2"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/random"
	"github.com/odds/odds/sampling/internal/draw"
)

// An Alias is a [Sampler] that draws from a fixed distribution in constant time,
// however many outcomes it has and however large their weights are. Goroutines
// may share it.
type Alias[T comparable] struct{ table draw.Alias[T] }

// NewAlias builds the table for d, in linear time. The error is
// [discrete.ErrEmpty] if d is impossible.
func NewAlias[T comparable](d discrete.Discrete[T]) (a *Alias[T], err error) {
	defer halt.Return("sampling.NewAlias", &err)
	inner := pmf.BodyOf(d)
	halt.On(inner.CheckPossible("the distribution"))
	return &Alias[T]{draw.NewAlias(pmf.Outcomes(d), inner.Weights(), inner.Total())}, nil
}

// Sample returns one draw. It nearly always takes a single word from src.
func (a *Alias[T]) Sample(src rand.Source) T {
	if a == nil || a.table.IsZero() {
		panic(notBuilt("sampling.Alias.Sample"))
	}
	src = random.OrGlobal(src)
	word := src.Uint64()
	if outcome, settled := a.table.Try(word); settled {
		return outcome
	}
	return a.table.BreakTie(src, word)
}

// Fill sets dst to the draws that as many calls of [Alias.Sample] would give.
// It is faster than those when the table is too large for the cache.
func (a *Alias[T]) Fill(src rand.Source, dst []T) {
	if a == nil || a.table.IsZero() {
		panic(notBuilt("sampling.Alias.Fill"))
	}
	a.table.Fill(random.OrGlobal(src), dst)
}

func notBuilt(op fault.Op) error {
	return op.New(discrete.ErrInvalid, "the Alias did not come from NewAlias")
}
