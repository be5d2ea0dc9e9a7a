package network

import (
	"math/big"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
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
// Given twice, it is still one observation: two readings need two variables.
func (v Var[T]) Is(x T) Fact { return v.exactly("network.Var.Is", x, false) }

// Force returns the fact that v was made to be x, which is one of its
// [Var.Values]. That replaces v's law, so it tells nothing of v's parents.
func (v Var[T]) Force(x T) Fact { return v.exactly("network.Var.Force", x, true) }

func (v Var[T]) exactly(op fault.Op, x T, forces bool) (f Fact) {
	defer halt.Return(op, &f.err)
	value := v.number(fault.Inner, x)
	if value < 0 {
		halt.Invalid("%s has no value %s; it has %s", text.Brief(v.Name()), text.Brief(x), graph.List(v.values(), text.Brief(x)))
	}
	return Fact{fact: infer.Fact{About: v.variable(), Chances: graph.Certain(int32(value)), Forces: forces}}
}

// Meets returns the fact that event was seen to hold for v.
func (v Var[T]) Meets(event func(T) bool) (f Fact) {
	defer halt.Return("network.Var.Meets", &f.err)
	halt.Need("event", event != nil)
	chances := map[bool]*big.Rat{true: big.NewRat(1, 1), false: new(big.Rat)}
	return v.score(func(x T) *big.Rat { return chances[event(x)] })
}

// Score returns the fact that something was seen which has chance(x), in [0, 1],
// when v is x. It stands for a report that may be wrong.
func (v Var[T]) Score(chance func(T) *big.Rat) (f Fact) {
	defer halt.Return("network.Var.Score", &f.err)
	halt.Need("chance", chance != nil)
	return v.score(chance)
}

func (v Var[T]) score(chance func(T) *big.Rat) Fact {
	about := v.usable(fault.Inner)
	chances := graph.NewLaw(nil, about.Size)
	for value, x := range v.values() {
		switch p := chance(x); {
		case !pmf.IsChance(p):
			halt.On(pmf.CheckScore("the chance for "+graph.Path{{Variable: about, Value: value}}.String(), p))
		case p.Sign() > 0:
			chances.Add(nil, int32(value), p.Num().Bits(), p.Denom().Bits())
		}
	}
	return Fact{fact: infer.Fact{About: about, Chances: chances}}
}
