// Package rates solves models whose events come at rates, such as failures and repairs:
// Markov chains in continuous time.
//
//	jumps := func(up bool) []rates.Jump[bool] {
//		if up {
//			return []rates.Jump[bool]{{To: false, Rate: big.NewRat(1, 100)}} // a failure in 100 hours
//		}
//		return []rates.Jump[bool]{{To: true, Rate: big.NewRat(1, 1)}} // a repair in one
//	}
//	rates.Stationary(ctx, discrete.Certain(true), jumps) // up for 100/101 of the time
//
// The same rates as the weights of a step would count jumps and not time, and give 1/2.
//
// Shares of time, chances of ends and mean times are fractions, and exact. The chance
// of an event by a given time is no fraction, since it holds powers of e. [bind.Within]
// comes near it on short steps, in which each jump has the chance rate × length.
package rates

import (
	"context"
	"errors"
	"math/big"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A Jump is an event that can happen in a state. Jumps to one state add up, and one
// to the same state does nothing.
type Jump[S comparable] struct {
	To S

	// Rate is how often it happens in a unit of time: 1 over the mean wait for it.
	// A nil or negative one is [discrete.ErrInvalid].
	Rate *big.Rat
}

// Stationary returns the long-run share of time in each state, from a draw of start.
// It calls jumps once for each state that can be reached. A state with none stays for ever.
//
// The result and the errors are those of [bind.Stationary].
func Stationary[S comparable](ctx context.Context, start discrete.Discrete[S], jumps func(S) []Jump[S]) (shares discrete.Discrete[S], err error) {
	defer halt.Return("rates.Stationary", &err)
	return must(bind.Stationary(ctx, start, newClock(ctx, start, jumps, func(S) bool { return false }).tick)), nil
}

// An Ending says where a model stops, and when.
type Ending[S comparable] struct {
	// Final is the state in which done first holds. Its evidence is the chance
	// of getting there.
	Final discrete.Discrete[S]

	// MeanTime is the mean time among the runs that end, or nil if none does.
	MeanTime *big.Rat
}

// Equal reports whether e and f agree in both fields.
func (e Ending[S]) Equal(f Ending[S]) bool {
	return bind.Ending[S]{Final: e.Final, MeanSteps: e.MeanTime}.Equal(bind.Ending[S]{Final: f.Final, MeanSteps: f.MeanTime})
}

// String returns both fields, as in "{0: 3/4, 4: 1/4} after a time of 3/2 on average".
func (e Ending[S]) String() string {
	if e.MeanTime == nil {
		return e.Final.String()
	}
	return e.Final.String() + " after a time of " + fraction.Text(e.MeanTime) + " on average"
}

// Until lets events happen, from a draw of start, until done holds. It calls done once
// for each state that can be reached, and jumps once for each of those that is not done.
// A state with no jumps stays for ever.
//
// The errors are those of [bind.Until], so [bind.ErrMayNotEnd] comes with the Ending
// of the runs that do end.
func Until[S comparable](ctx context.Context, start discrete.Discrete[S], jumps func(S) []Jump[S], done func(S) bool) (end Ending[S], err error) {
	err = halt.Catch(func() {
		c := newClock(ctx, start, jumps, done)
		ticks, err := bind.Until(ctx, start, c.tick, c.isDone)
		end.Final = ticks.Final
		if ticks.MeanSteps != nil {
			end.MeanTime = weights.MulRats(ticks.MeanSteps, new(big.Rat).SetFrac(fraction.One, c.pace))
		}
		halt.On(errors.Unwrap(err))
	})
	if errors.Is(err, discrete.ErrEmpty) {
		end.Final = discrete.Impossible[S]()
	}
	return end, fault.Op("rates.Until").Wrap(err)
}
