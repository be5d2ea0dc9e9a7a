package bind

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/odds/odds/bind/internal/explore"
	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/policy"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// ErrUnbounded means that rewards or costs pile up for ever, so that their total
// has no mean.
var ErrUnbounded = errors.New("the total has no bound")

// A Game is a loop in which a player chooses before each step.
type Game[S, A comparable] struct {
	// Actions lists the choices in a state. With none, the game is over.
	Actions func(S) []A

	// Step says where an action leads. Its evidence must be 1.
	Step func(S, A) discrete.Discrete[S]

	// Reward is what a step earns, of either sign. A nil result is 0.
	// A game that starts at an end takes no step, and earns nothing.
	Reward func(from S, a A, to S) *big.Rat

	// Discount, in (0, 1], makes later rewards count for less: the first counts
	// in full, the next times Discount, and so on. nil is 1.
	Discount *big.Rat

	// Opponent says in which states a second player chooses, who wants the opposite.
	// Rewards and values are always the first player's, and each side's plan holds
	// the value against every reply. It is not asked about an end. nil is one player.
	//
	// Play that never ends earns nothing more. So with no discount, a step with a
	// mean reward that the two together could repeat for ever is [ErrUnbounded].
	Opponent func(S) bool

	// Average makes the value the mean reward of a step in the long run, and not the
	// total. That may differ between states, and an end earns 0 for ever. It is
	// [discrete.ErrInvalid] with a Discount or an Opponent.
	Average bool
}

// Maximize returns a plan with the greatest mean total reward, exactly, for a game
// that begins with a draw from start. It calls Actions once for each state that
// any play can reach, Step once for each action, and Reward once for each outcome.
//
// Among equally good actions the plan takes the first, unless that would stall
// where another ends. Idling for ever, at a mean reward of 0 a step, is worth 0.
// If best play may go on for ever, the plan comes with [ErrMayNotEnd].
//
// The error is [ErrUnbounded] if some state that can be reached can gain without
// bound, or if start cannot avoid an endless loss. Where the plan can avoid such a
// loss, it does. Neither error arises with a Discount below 1, or with Average.
//
// The limits are those of [Until]. If ctx ends first, the error wraps ctx's.
func Maximize[S, A comparable](ctx context.Context, start discrete.Discrete[S], g Game[S, A]) (*Plan[S, A], error) {
	return g.solve(ctx, "bind.Maximize", start, false)
}

// Minimize is [Maximize] for the least mean total, so its rewards are costs.
// A wait that costs nothing then beats a finish that costs something.
func Minimize[S, A comparable](ctx context.Context, start discrete.Discrete[S], g Game[S, A]) (*Plan[S, A], error) {
	return g.solve(ctx, "bind.Minimize", start, true)
}

func (g Game[S, A]) solve(ctx context.Context, op fault.Op, start discrete.Discrete[S], negated bool) (plan *Plan[S, A], err error) {
	defer halt.Return(op, &err)
	p := &Plan[S, A]{negated: negated, average: g.Average}
	m, game := g.explore(ctx, start, p)
	p.solution = game.Maximize(ctx, pmf.BodyOf(start).Weights())
	if p.solution.Mean != nil {
		plan, p.states, p.Value = p, m.States, p.signed(p.solution.Mean)
	}
	if p.solution.Verdict != policy.Solved {
		halt.On(explain(p.solution.Verdict, m.Name(p.solution.Witness)))
	}
	return plan, nil
}

// explain returns the error for a game that has no value or may not end.
func explain(verdict policy.Verdict, state string) error {
	const goal, average = "; a goal should have no actions", ", and for a game with no end, Average gives the mean reward of a step"
	switch verdict {
	case policy.GainsForEver:
		return fault.New(ErrUnbounded, "from state %s, play can go on for ever and do better each time round"+goal+average, state)
	case policy.CannotStop:
		return fault.New(ErrUnbounded, "from state %s, every plan may go on for ever with rewards piling up"+goal+average, state)
	case policy.PaysForEver:
		return fault.New(ErrUnbounded, "from state %s, the two players together could repeat a rewarded step for ever"+goal, state)
	}
	return fault.New(ErrMayNotEnd, "best play may reach state %s, and come back to it for ever"+goal, state)
}

// explore gives each action of each state that can be reached one row, and lists
// the actions in p. A discount is a chance of stopping after each step.
func (g Game[S, A]) explore(ctx context.Context, start discrete.Discrete[S], p *Plan[S, A]) (*explore.Model[S], *policy.Game) {
	discount := g.check()
	m, calc := explore.New(ctx, start), fraction.NewCalculator(ctx)
	game := &policy.Game{Graph: &m.Graph, Gains: &m.Gains, Discount: discount, Average: g.Average}
	var actions []A
	var gain fraction.Value
	for s := range m.All() {
		actions = append(actions[:0], g.Actions(s)...) // Step may reuse the slice
		if g.Opponent != nil {
			game.Opposed = append(game.Opposed, len(actions) > 0 && g.Opponent(s))
		}
		for _, a := range actions {
			next := g.Step(s, a)
			body := pmf.BodyOf(next)
			if !body.IsPlain() {
				halt.On(body.CheckPlain(fmt.Sprintf("the step from %s by action %s", text.Brief(s), text.Brief(a)), observingStep))
			}
			gain.Clear()
			for k, to := range pmf.Outcomes(next) {
				m.CheckContext()
				if r := g.Reward(s, a, to); r != nil {
					calc.AddRat(&gain, body.Weight(k), r)
				}
			}
			if p.negated {
				gain.Num.Neg(&gain.Num)
			}
			if discount != nil {
				weights.MulInts(&gain.Num, &gain.Num, discount.Denom()) // as the row's total will be
			}
			p.actions.Append(a)
			m.OtherBytes = p.actions.Bytes()
			m.AddGain(&gain)
			m.AddStep(next, discount)
		}
		game.EndState()
	}
	return m, game
}

// check halts if g makes no sense. It returns a copy of the discount, or nil for 1.
func (g Game[S, A]) check() (discount *big.Rat) {
	halt.Need("Actions", g.Actions != nil)
	halt.Need("Step", g.Step != nil)
	halt.Need("Reward", g.Reward != nil)
	switch d := g.Discount; {
	case g.Average && g.Opponent != nil:
		halt.Invalid("Average is for one player, and Opponent is set")
	case d == nil:
	case g.Average:
		halt.Invalid("Average counts all steps alike, and Discount is %s, want nil", fraction.Text(d))
	case d.Sign() == 0 || !pmf.IsChance(d):
		halt.Invalid("Discount is %s, want more than 0 and at most 1", text.Brief(d.RatString()))
	case !d.IsInt():
		return new(big.Rat).Set(d)
	}
	return nil
}
