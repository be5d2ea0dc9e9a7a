package steps

import (
	"context"
	"math/big"

	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/weights"
)

// A mass is the weights of a distribution on their way through many steps.
//
// A step is linear in their length, and a GCD is not. So they are reduced only
// when they have grown by a good part, which is soon while they are short.
type mass struct {
	ws       weights.Vec
	before   weights.Nat  // their total at the last reduction
	evidence pmf.Evidence // as of then
	scale    big.Int      // by which the steps since then have multiplied that total
	stepped  bool         // since then
	primes   *big.Int     // has every prime of before·scale; nil if that would be long
}

// growthToReduce is the share of their length by which weights grow between reductions.
const growthToReduce = 4

func newMass(start *pmf.Body) *mass {
	m := new(mass)
	m.restart(start.Weights(), start.Total(), start.Evidence())
	return m
}

func (m *mass) restart(ws weights.Vec, total weights.Nat, evidence pmf.Evidence) {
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

func (m *mass) reduceIfDue() {
	if m.ws.Len() > 0 && weights.WidthFor(m.bits()) > len(m.before)+len(m.before)/growthToReduce {
		m.reduce()
	}
}

func (m *mass) reduce() {
	if !m.stepped {
		return
	}
	c := pmf.Change{Before: m.before, Scale: m.scale.Bits(), GCD: weights.One, After: m.ws.Sum()}
	if !c.KeptAll() {
		m.primes = nil // the GCD divides the sum, which is now another number
	}
	var ws weights.Vec
	if m.primes != nil {
		ws, c.GCD = m.ws.FactorOver(m.primes.Bits())
	} else {
		ws, c.GCD = m.ws.Factor(context.Background())
	}
	if !c.GCD.IsOne() {
		c.After = ws.Sum()
	}
	m.scale = big.Int{} // the evidence may keep the old limbs
	m.restart(ws, c.After, m.evidence.After(c))
}

// result returns the weights in lowest terms, with their evidence.
func (m *mass) result() *pmf.Body {
	if m.ws.Len() == 0 {
		return pmf.Empty
	}
	m.reduce()
	return pmf.BodyWith(m.ws, m.before, m.evidence)
}
