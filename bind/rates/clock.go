package rates

import (
	"context"
	"errors"
	"math/big"

	"github.com/odds/odds/bind/internal/explore"
	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// A clock turns rates into steps, by uniformization. It ticks at random, at least as
// often as any state is left. At a tick, each jump is taken with the chance rate/pace,
// and otherwise the state stays. All ticks last 1/pace on average, so a share of the
// ticks is that share of the time.
//
// The pace is known only once all states are. So model holds, for each state, where its
// next jump leads, and the sum of its rates in the place where a game keeps a reward.
type clock[S comparable] struct {
	model *explore.Model[S]
	pace  *big.Int // ticks in a unit of time
}

func newClock[S comparable](ctx context.Context, start discrete.Discrete[S], jumps func(S) []Jump[S], done func(S) bool) clock[S] {
	halt.Need("jumps", jumps != nil)
	halt.Need("done", done != nil)
	m, calc, pace := explore.New(ctx, start), fraction.NewCalculator(ctx), big.NewInt(1)
	var targets []S
	var rates []*big.Rat
	var sum fraction.Value
	var whole big.Int
	for s := range m.All() {
		if done(s) {
			m.AddGain(nil)
			m.Graph.AddEnd()
			continue
		}
		targets, rates = targets[:0], rates[:0]
		sum.Clear()
		for _, jump := range jumps(s) {
			m.CheckContext()
			if jump.Rate == nil || jump.Rate.Sign() < 0 {
				halt.Invalid("the rate from %s to %s is %s, want 0 or more", text.Brief(s), text.Brief(jump.To), text.Brief(jump.Rate))
			}
			targets, rates = append(targets, jump.To), append(rates, jump.Rate)
			calc.AddRat(&sum, weights.One, jump.Rate)
		}
		next := discrete.Certain(s)
		if sum.Sign() > 0 {
			next = must(discrete.FromRats(targets, rates))
			if whole.Quo(&sum.Num, sum.Den).Cmp(pace) >= 0 {
				pace.Add(&whole, fraction.One)
			}
		}
		m.AddGain(&sum)
		m.AddStep(next, nil)
	}
	return clock[S]{m, pace}
}

// tick is the step from s. With sum as the sum of its rates, that is its next
// jump with the chance sum/pace.
func (c clock[S]) tick(s S) discrete.Discrete[S] {
	row, _ := c.model.States.Find(s)
	sum := c.model.Gains.At(row)
	if sum == nil {
		return discrete.Certain(s)
	}
	targets, ws, total := c.model.Graph.Step(row)
	stay := new(big.Int).Mul(c.pace, sum.Den)
	next, chances := []S{s}, []*big.Int{stay.Mul(stay.Sub(stay, &sum.Num), total.Int())}
	for k, t := range targets {
		chance := ws.At(k).Int()
		next, chances = append(next, c.model.States.At(t)), append(chances, chance.Mul(chance, &sum.Num))
	}
	return must(discrete.FromBigInts(next, chances))
}

func (c clock[S]) isDone(s S) bool {
	row, _ := c.model.States.Find(s)
	return c.model.Graph.IsEnd(row)
}

// must halts with err, less the name of the function that returned it.
func must[S comparable](d discrete.Discrete[S], err error) discrete.Discrete[S] {
	halt.On(errors.Unwrap(err))
	return d
}
