package bind

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/odds/odds/bind/internal/halt"
	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/bind/internal/policy"
	"github.com/odds/odds/bind/internal/states"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// ErrUnbounded means that rewards or costs pile up for ever, so that their total
// has no mean.
var ErrUnbounded = errors.New("the total has no bound")

// A Game is a loop in which one player chooses before each step.
type Game[S, A comparable] struct {
	// Actions lists the choices in a state. With none, the game is over.
	Actions func(S) []A

	// Step says where an action leads. Its evidence must be 1.
	Step func(S, A) discrete.Discrete[S]

	// Reward is what a step earns, of either sign. A nil result is 0.
	Reward func(from S, a A, to S) *big.Rat

	// Discount, in (0, 1], makes later rewards count for less: the first counts
	// in full, the next times Discount, and so on. nil is 1.
	Discount *big.Rat
}

// A Plan is a best way to play a [Game], from every state that can be reached.
// It is safe to share between goroutines.
type Plan[S, A comparable] struct {
	// Value is the mean total reward from start.
	Value *big.Rat

	states   states.Index[S]
	actions  states.List[A] // of each row
	solution *policy.Solution
	negated  bool // the solution is for the opposite rewards
}

// Maximize returns a plan with the greatest mean total reward, exactly, for a game
// that begins with a draw from start. It calls Actions once for each state that
// any play can reach, Step once for each action, and Reward once for each outcome.
//
// Among equally good actions the plan takes the first, unless that would stall
// where another ends. Idling for ever, at a mean reward of 0 a step, is worth 0.
// If every best plan may go on for ever and there is no discount, the plan comes
// with [ErrMayNotEnd].
//
// The error is [ErrUnbounded] if some state that can be reached can gain without
// bound, or if start cannot avoid an endless loss. One that can be avoided is.
// The limits are those of [Until]. If ctx ends first, the error wraps ctx's.
func Maximize[S, A comparable](ctx context.Context, start discrete.Discrete[S], g Game[S, A]) (*Plan[S, A], error) {
	return g.solve(ctx, "bind.Maximize", start, false)
}

// Minimize is [Maximize] for the least mean total, so its rewards are costs.
// A wait that costs nothing then beats a finish that costs something.
func Minimize[S, A comparable](ctx context.Context, start discrete.Discrete[S], g Game[S, A]) (*Plan[S, A], error) {
	return g.solve(ctx, "bind.Minimize", start, true)
}

// At returns the action to take in s, and the mean total reward from there.
//
// ok is false at an end, where value is 0, and wherever value is nil: in a state
// that no play can reach, or one that cannot avoid an endless loss.
func (p *Plan[S, A]) At(s S) (action A, value *big.Rat, ok bool) {
	if p == nil || p.solution == nil {
		fault.Op("bind.Plan.At").Check(fault.New(discrete.ErrInvalid, "the plan is nil or zero; use one from Maximize or Minimize"))
	}
	if pmf.CheckOutcome(s) != nil {
		return action, nil, false
	}
	i, found := p.states.Find(s)
	if !found || p.solution.Values[i] == nil {
		return action, nil, false
	}
	value = p.signed(p.solution.Values[i].Rat(context.Background()))
	row := p.solution.Rows[i]
	if row == markov.None {
		return action, value, false
	}
	return p.actions.At(row), value, true
}

// String returns the plan's value and how many states it covers.
func (p *Plan[S, A]) String() string {
	if p == nil || p.Value == nil {
		return "no plan"
	}
	const bits = 53 // as in a float64, which would turn a rare goal's chance into 0
	return fmt.Sprintf("a plan worth %.6g, over %d states", new(big.Float).SetPrec(bits).SetRat(p.Value), p.states.Len())
}

func (p *Plan[S, A]) signed(value *big.Rat) *big.Rat {
	if p.negated {
		value.Neg(value)
	}
	return value
}

func (g Game[S, A]) solve(ctx context.Context, op fault.Op, start pmf.Dist[S], negated bool) (*Plan[S, A], error) {
	var plan *Plan[S, A]
	err := halt.Catch(func() {
		p := &Plan[S, A]{negated: negated}
		e, game := g.explore(ctx, start, p)
		p.solution = game.Maximize(ctx, pmf.BodyOf(start).Weights())
		switch state := p.solution.Witness; p.solution.Verdict {
		case policy.GainsForEver:
			halt.On(fault.New(ErrUnbounded, "from state %s, play can go on for ever and do better each time round; end the game or give it a Discount", e.name(state)))
		case policy.CannotStop:
			halt.On(fault.New(ErrUnbounded, "from state %s, every plan may go on for ever with rewards piling up; end the game or give it a Discount", e.name(state)))
		}
		p.states, p.Value = e.states, p.signed(p.solution.Mean)
		plan = p
		if p.solution.Verdict == policy.MayNotEnd {
			halt.On(fault.New(ErrMayNotEnd, "best play may reach state %s, and from there never ends", e.name(p.solution.Witness)))
		}
	})
	return plan, op.Wrap(err)
}

// explore gives each action of each state that can be reached one row, and lists
// the actions in p. A discount is a chance of stopping after each step.
func (g Game[S, A]) explore(ctx context.Context, start pmf.Dist[S], p *Plan[S, A]) (*explorer[S], *policy.Game) {
	need("Actions", g.Actions != nil)
	need("Step", g.Step != nil)
	need("Reward", g.Reward != nil)
	discount := g.discount()
	e := newExplorer(ctx, start)
	game := &policy.Game{Graph: &e.graph, Gains: &e.gains, Discounted: discount != nil}
	var actions []A
	for s := range e.all() {
		actions = append(actions[:0], g.Actions(s)...) // Step may reuse the slice
		for _, a := range actions {
			next := checked(g.Step(s, a), false, func() string {
				return fmt.Sprintf("the step from %s by action %s", text.Brief(s), text.Brief(a))
			})
			gain := e.weigh(next, func(to S) *big.Rat { return g.Reward(s, a, to) })
			if p.negated {
				gain.Num.Neg(&gain.Num)
			}
			if discount != nil {
				weights.MulInts(&gain.Num, &gain.Num, discount.Denom())
			}
			p.actions.Append(a)
			e.gains.Add(gain)
			e.otherBytes = p.actions.Bytes()
			e.addStep(next, discount)
		}
		game.EndState()
	}
	return e, game
}

// discount returns a copy of g.Discount, or nil for 1.
func (g Game[S, A]) discount() *big.Rat {
	switch d := g.Discount; {
	case d == nil:
	case d.Sign() == 0 || !pmf.IsChance(d):
		halt.On(fault.New(discrete.ErrInvalid, "Discount is %s, want more than 0 and at most 1", text.Brief(d.RatString())))
	case !d.IsInt():
		return new(big.Rat).Set(d)
	}
	return nil
}
