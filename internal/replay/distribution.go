package replay

import (
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// PathLimits are those of a model under bind.Do. They bound time, since paths take no memory.
var PathLimits = Limits{
	Paths:      1 << 24,
	Advice:     "use Fold or Iterate, which merge equal states at each step",
	LoopAdvice: "solve the loop exactly with Until, or leave out the longest runs with Path.Limit",
}

// Distribution mixes the results of all the paths of s, and closes it.
func Distribution[T comparable](s *Search[T]) pmf.Dist[T] {
	defer s.Close()
	m, result := pmf.Mixture{Bound: weights.One, Branches: pmf.UntilStopped}, make([]T, 1)
	return pmf.Mix(&m, func(int) []T {
		if !s.Next() {
			m.Stop()
			return nil
		}
		halt.On(pmf.CheckOutcome(s.Result))
		result[0], m.Term = s.Result, s.Chance
		return result
	})
}

// Paths returns how many have been run, the rejected ones too.
func (s *search) Paths() int { return s.paths }

// CheckKept halts with ErrEmpty if a search that has ended found no result.
func (s *Search[T]) CheckKept() {
	switch {
	case s.results > 0:
	case s.wasCut:
		halt.With(fault.ErrEmpty, "every path is rejected, or makes more draws than its Limit")
	default:
		halt.With(fault.ErrEmpty, "every path is rejected")
	}
}
