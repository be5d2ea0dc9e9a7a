// Package explore numbers the states that a loop or a game can reach, and records the
// steps between them for the solvers. Like those, it gives up by [halt.On].
package explore

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/odds/odds/bind/internal/fraction"
	"github.com/odds/odds/bind/internal/markov"
	"github.com/odds/odds/bind/internal/states"
	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
	"github.com/odds/odds/internal/weights"
)

// A Model is what has been found so far. Its caller ranges over [Model.All], and adds
// the rows of each state in turn. A row is one random step: a state of a loop has one,
// and a state of a game has one for each action.
type Model[S comparable] struct {
	States     states.Index[S]
	Graph      markov.Graph
	Gains      markov.Gains
	OtherBytes int64 // what the caller holds for the rows, which counts against the budget too

	ctx       context.Context
	targets   []int32
	longBytes int64 // what all weights and gains have had beyond shortBytes each
	most      limits
}

// limits holds the shares of the budget, which is too slow to read for each state.
type limits struct{ states, transitions, bytes, longBytes int64 }

// shortBytes is the length up to which a number costs no more than the step that has it.
const shortBytes = 16

// New numbers the outcomes of start first.
func New[S comparable](ctx context.Context, start pmf.Dist[S]) *Model[S] {
	halt.Need("ctx", ctx != nil)
	halt.On(pmf.BodyOf(start).CheckPossible("start"))
	m := &Model[S]{ctx: ctx, most: limits{
		int64(budget.LoopStates.Count()), int64(budget.LoopTransitions.Count()), budget.LoopModel.Bytes(), budget.LoopLongWeights.Bytes(),
	}}
	m.number(pmf.Outcomes(start))
	return m
}

// All yields the states breadth first, those found on the way included.
func (m *Model[S]) All() iter.Seq[S] {
	return func(yield func(S) bool) {
		for i := int32(0); i < m.States.Len() && yield(m.States.At(i)); i++ {
			m.CheckContext()
		}
	}
}

// CheckContext is [halt.Check], but says how far the search had come, since a loop
// whose end can be overshot looks like one that is merely slow.
func (m *Model[S]) CheckContext() {
	err := m.ctx.Err()
	if err != nil && m.States.Len() > 0 {
		err = fmt.Errorf("%w, while still finding states: %d so far, the latest being %s", err, m.States.Len(), m.latest())
	}
	halt.On(err)
}

// number returns the numbers of outcomes, which are good until the next call.
func (m *Model[S]) number(outcomes []S) []int32 {
	m.targets = m.targets[:0]
	for _, s := range outcomes {
		m.CheckContext()
		m.targets = append(m.targets, m.States.Number(s))
		if int64(m.States.Len()) > m.most.states {
			m.refuse("more than %d states can be reached (a state that grows without end needs a cap)", m.most.states)
		}
	}
	return m.targets
}

// AddStep adds a row that goes where next does. Unless keep is nil, it is the chance,
// less than 1, that the run goes on at all.
func (m *Model[S]) AddStep(next pmf.Dist[S], keep *big.Rat) {
	body := pmf.BodyOf(next)
	term := body.Term(weights.One)
	if keep != nil {
		term.Share, term.Over = keep.Num().Bits(), weights.Mul(term.Over, keep.Denom().Bits())
	}
	m.Graph.Add(m.number(pmf.Outcomes(next)), term, keep != nil || !body.Evidence().IsOne())
	m.countLong(1+body.Len(), term.Over)
	if int64(len(m.Graph.Edges.Items)) > m.most.transitions {
		m.refuse("the first %d states have more than %d transitions", m.States.Len(), m.most.transitions)
	}
	if m.States.Bytes()+m.Graph.Bytes()+m.Gains.Bytes()+m.OtherBytes > m.most.bytes {
		m.refuse("the first %d states take %s, and their steps %s", m.States.Len(),
			budget.Size(m.States.Bytes()), budget.Size(m.Graph.Bytes()+m.Gains.Bytes()+m.OtherBytes))
	}
}

// AddGain gives the next row a copy of gain, in which nil is 0.
func (m *Model[S]) AddGain(gain *fraction.Value) {
	m.Gains.Add(gain)
	if gain.Sign() != 0 {
		m.countLong(1, gain.Num.Bits())
		m.countLong(1, gain.Den.Bits())
	}
}

// countLong counts n numbers, each as long as x, against the limit on long ones.
func (m *Model[S]) countLong(n int, x weights.Nat) {
	m.longBytes += int64(n) * int64(max(0, len(x)*weights.WordBits/8-shortBytes))
	if m.longBytes > m.most.longBytes {
		m.refuse("the steps of the first %d states have more than %s of long weights and rewards", m.States.Len(), budget.Size(m.most.longBytes))
	}
}

// refuse shows the latest state, in which a count that grows without end stands out.
func (m *Model[S]) refuse(cause string, args ...any) {
	budget.Refuse("%s; the latest state is %s", fmt.Sprintf(cause, args...), m.latest())
}

func (m *Model[S]) latest() string { return m.Name(m.States.Len() - 1) }

// Name returns state i as a message shows it.
func (m *Model[S]) Name(i int32) string { return text.Brief(m.States.At(i)) }

// Distribution gives the states their chances. Mass that is missing from those
// comes off the evidence.
func (m *Model[S]) Distribution(chances markov.Chances, evidence pmf.Evidence) pmf.Dist[S] {
	outcomes := make([]S, len(chances.States))
	for i, s := range chances.States {
		halt.Check(m.ctx)
		outcomes[i] = m.States.At(s)
	}
	return pmf.New(outcomes, pmf.Unreduced{Weights: chances.Nums, Whole: chances.Den.Bits(), Evidence: evidence}.Reduce(m.ctx))
}
