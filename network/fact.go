package network

import (
	"fmt"
	"math/big"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/infer"
)

// A Fact is something known of one variable. It is immutable.
//
// All the facts of a question hold, even those on the same variable: scores
// multiply, and a contradiction is [discrete.ErrEmpty]. A fact that makes no
// sense, such as the zero Fact, makes the question fail with [discrete.ErrInvalid].
//
// So do facts that seem to be about another copy of the network: those on a part of
// the graph that is joined to nothing asked about, yet shares with a part that is
// asked about a name that only one variable has in each.
type Fact struct {
	fact infer.Fact
	err  error
}

// Is returns the fact that v was seen to be x, which is one of its [Var.Values].
func (v Var[T]) Is(x T) Fact { return v.exactly("network.Var.Is", x) }

// Force returns the fact that v was made to be x, which is one of its
// [Var.Values]. That replaces v's law, so it tells nothing of v's parents.
func (v Var[T]) Force(x T) Fact {
	f := v.exactly("network.Var.Force", x)
	f.fact.Forces = true
	return f
}

func (v Var[T]) exactly(op fault.Op, x T) Fact {
	value, err := v.number(x)
	if err != nil {
		return Fact{err: op.Wrap(err)}
	}
	if value < 0 {
		return Fact{err: op.New(fault.ErrInvalid, "%s has no value %s; it has %s",
			text.Brief(v.Name()), text.Brief(x), graph.List(v.values(), text.Brief(x)))}
	}
	return Fact{fact: infer.Fact{About: v.variable(), Chances: graph.Certain(int32(value))}}
}

// Meets returns the fact that event was seen to hold for v.
func (v Var[T]) Meets(event func(T) bool) Fact {
	const op fault.Op = "network.Var.Meets"
	if event == nil {
		return Fact{err: op.Wrap(fault.Nil("event"))}
	}
	always, never := big.NewRat(1, 1), new(big.Rat)
	return v.score(op, func(x T) *big.Rat {
		if event(x) {
			return always
		}
		return never
	})
}

// Score returns the fact that something was seen which has chance(x), in [0, 1],
// when v is x. It stands for a report that may be wrong.
func (v Var[T]) Score(chance func(T) *big.Rat) Fact { return v.score("network.Var.Score", chance) }

func (v Var[T]) score(op fault.Op, chance func(T) *big.Rat) Fact {
	err := v.check("the variable")
	if chance == nil {
		err = fault.Nil("chance")
	}
	if err != nil {
		return Fact{err: op.Wrap(err)}
	}
	chances := graph.NewLaw(nil, len(v.values()))
	for value, x := range v.values() {
		p := chance(x)
		if !pmf.IsChance(p) {
			err = pmf.CheckChance("the chance for "+graph.Path{{Variable: v.variable(), Value: value}}.String(), p)
			if p != nil && p.Sign() > 0 {
				err = fmt.Errorf("%w; if it is a density, divide it by one constant for all the values, which changes only the evidence", err)
			}
			return Fact{err: op.Wrap(err)}
		}
		if p.Sign() > 0 {
			chances.Add(nil, int32(value), p.Num().Bits(), p.Denom().Bits())
		}
	}
	return Fact{fact: infer.Fact{About: v.variable(), Chances: chances}}
}
