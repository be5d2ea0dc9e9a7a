package pmf

import (
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// A mass is the weights of a distribution on their way through many steps.
//
// A step is linear in their length, and a GCD is not. So they are reduced only
// when they have grown by a good part, which is soon while they are short.
type mass struct {
	ws       weights.Vec
	before   weights.Nat // their total at the last reduction
	evidence Evidence    // as of then
	scale    big.Int     // by which the steps since then have multiplied that total
	stepped  bool        // since then
	primes   *big.Int    // has every prime of before·scale; nil if that would be long
}

// growthToReduce is the share of their length by which weights grow between reductions.
const growthToReduce = 4

func (m *mass) restart(ws weights.Vec, total weights.Nat, evidence Evidence) {
	m.ws, m.before, m.evidence, m.stepped = ws, total, evidence, false
	m.scale.SetUint64(1)
	if len(total) == 1 {
		m.primes = total.Int()
	}
}

// bits is no less than the length of the weights' total.
func (m *mass) bits() int { return m.before.BitLen() + m.scale.BitLen() }

// scaleBy notes a step whose branches were scaled to that total.
func (m *mass) scaleBy(total weights.Nat) {
	const mostPrimeLimbs = 4
	var view big.Int
	weights.MulInts(&m.scale, &m.scale, total.View(&view))
	m.stepped = true
	if m.primes != nil {
		weights.Widen(m.primes, total)
		if len(m.primes.Bits()) > mostPrimeLimbs {
			m.primes = nil
		}
	}
}

func (m *mass) due() bool {
	return weights.WidthFor(m.bits()) > len(m.before)+len(m.before)/growthToReduce
}

func (m *mass) reduce() {
	if !m.stepped {
		return
	}
	c := change{before: m.before, scale: m.scale.Bits(), gcd: weights.One, after: m.ws.Sum()}
	if !c.keptAll() {
		m.primes = nil // the GCD divides the sum, which is now another number
	}
	var ws weights.Vec
	if m.primes != nil {
		ws, c.gcd = m.ws.FactorOver(m.primes.Bits())
	} else {
		ws, c.gcd = m.ws.Factor()
	}
	if !c.gcd.IsOne() {
		c.after = ws.Sum()
	}
	m.scale = big.Int{} // the evidence may keep the old limbs
	m.restart(ws, c.after, m.evidence.after(c))
}

// Steps carries a distribution through many Binds.
type Steps[T comparable] struct {
	mass
	outcomes []T
}

// NewSteps starts from d.
func NewSteps[T comparable](d Dist[T]) *Steps[T] {
	s := &Steps[T]{outcomes: d.Outcomes()}
	s.restart(d.Weights(), d.Total(), d.Evidence())
	return s
}

// Prior returns what the next step starts from. Its weights need not be reduced,
// and its evidence means nothing.
func (s *Steps[T]) Prior() Dist[T] { return New(s.outcomes, s.ws) }

// Over reports whether every outcome has been ruled out.
func (s *Steps[T]) Over() bool { return len(s.outcomes) == 0 }

// Take moves on to m, the mixture of the branches of [Steps.Prior].
func (s *Steps[T]) Take(m *Mixture[T]) {
	s.outcomes, s.ws = m.index.Take(), m.sum.Cells
	if s.Over() {
		return
	}
	s.scaleBy(m.sum.Denominator.Bits())
	if s.due() {
		s.reduce()
	}
}

// Result returns the distribution so far.
func (s *Steps[T]) Result() Dist[T] {
	if s.Over() {
		return Impossible[T]()
	}
	s.reduce()
	return withTotal(s.outcomes, s.ws, s.before).WithEvidence(s.evidence)
}
