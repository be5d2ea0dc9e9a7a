package mcmc

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/continuous/internal/mcmc/proposal"
	"github.com/odds/odds/continuous/internal/numeric"
	"github.com/odds/odds/internal/random"
)

// A chain makes Metropolis-Hastings steps, each with a move drawn at random.
type chain struct {
	*probe
	rng            *rand.Rand
	y              []float64 // where it is, between rounds
	height         float64   // the log density there; always finite
	sweeps, untold int       // that it has made; of those, since its last report
	usual          float64   // a running mean of height, by which a NaN is judged: see excuse

	*tuning
	here, next     *proposal.Point // where it is within a round, and the proposal
	jumps, redraws acceptance      // see the moves of package proposal
	trail          trail
	exits          []exit // a sample of the round's, for checkEdges
	exited         int    // how many exits there were in all
}

// An acceptance counts the proposals of one kind.
type acceptance struct{ tried, accepted int }

func (t *acceptance) add(accepted bool) {
	t.tried++
	if accepted {
		t.accepted++
	}
}

func (t acceptance) plus(u acceptance) acceptance {
	return acceptance{t.tried + u.tried, t.accepted + u.accepted}
}

func (t acceptance) rate() float64 { return (float64(t.accepted) + 0.5) / float64(t.tried+1) }

// begin readies the chain for a round, within which the tuning does not change.
func (c *chain) begin(t *tuning, spacing int) {
	c.trail = newTrail(spacing, t.fitted.Depths())
	c.tuning, c.jumps, c.redraws = t, acceptance{}, acceptance{}
	c.exits, c.exited = nil, 0
	c.here, c.next = t.mixture.At(c.y), t.mixture.At(c.y)
}

// sweep makes the steps between one draw and the next. The first is a jump, and
// it returns the logarithm of target over mixture at the place proposed.
func (c *chain) sweep() (logWeight float64) {
	proposed := c.next
	logWeight, moved := c.jump()
	if !moved {
		proposed.Update()
	}
	if logWeight > numeric.LogZero {
		logWeight -= proposed.LogProb
	}
	c.trail.note(c.here.X)
	for range c.steps - 1 {
		if c.rng.Float64() < c.jumpShare {
			c.jump()
		} else {
			c.moveNearby()
		}
		c.trail.note(c.here.X)
	}
	const memory = 32 // sweeps
	c.usual += (c.height - c.usual) / memory
	copy(c.y, c.here.X)
	return logWeight
}

// count notes a sweep, and reports progress after every reportSweeps and at the goal.
func (c *chain) count(goal int) {
	c.sweeps, c.untold = c.sweeps+1, c.untold+1
	if c.sweeps%reportSweeps == 0 || c.sweeps == goal {
		c.progress.advance(c.untold)
		c.untold, c.calls = 0, 0
	}
}

func (c *chain) jump() (height float64, moved bool) {
	height, moved = c.consider(c.next.Jump(c.rng, c.here))
	c.jumps.add(moved)
	return height, moved
}

// moveNearby makes one local move. Of the five kinds, only Redraw relies on the mixture's
// tails. The last two, which add to one parameter and multiply one, do not use the
// mixture at all, so the chain still goes where the fit is wrong.
func (c *chain) moveNearby() {
	const redraw, walk, stretch, add = 0.35, 0.75, 0.85, 0.93 // cumulative shares
	switch kind := c.rng.Float64(); {
	case kind < redraw:
		_, moved := c.consider(c.next.Redraw(c.rng, c.here, int(c.redrawn+c.rng.Float64())))
		c.redraws.add(moved)
	case kind < walk:
		c.consider(c.next.Walk(c.rng, c.here, c.slowParam(c.rng), c.step()))
	case kind < stretch:
		c.consider(c.next.Stretch(c.rng, c.here, c.step()/math.Sqrt(float64(len(c.y)))))
	case kind < add:
		i := c.slowParam(c.rng)
		c.consider(c.next.Set(c.here, i, c.here.X[i]+bestStep*c.scales[i]*c.step()))
	default: // which reaches into a pole at 0
		i, logFactor := c.slowParam(c.rng), c.step()
		c.consider(c.next.Set(c.here, i, c.here.X[i]*math.Exp(logFactor)) + logFactor)
	}
}

// step draws a step of about 1. Its scale varies, so that some steps suit
// wherever the chain is.
func (c *chain) step() float64 {
	const typical, variation = 1.2, 0.7
	return typical * math.Exp(variation*c.rng.NormFloat64()) * c.rng.NormFloat64()
}

// consider moves to next or stays, by the rule of Metropolis and Hastings, and
// returns the log density of next.
func (c *chain) consider(logRatio float64) (height float64, moved bool) {
	if !numeric.Finite(logRatio) { // the proposal overflowed
		return numeric.LogZero, false
	}
	height = c.logFrom(c.here.X, max(c.height, c.usual), c.next.X)
	if height == numeric.LogZero {
		const first = 8 // all of these are kept, and then ever fewer
		if c.exited++; c.exited%(1+c.exited/first) == 0 {
			c.exits = append(c.exits, exit{slices.Clone(c.here.X), slices.Clone(c.next.X)})
		}
	}
	// The move's ratio is an upper bound, which rejects most proposals cheaply. One
	// that passes has a second test, so that the two chances multiply to the true one
	// (delayed acceptance).
	bound := height - c.height + logRatio
	moved = random.Accept(c.rng, bound) && random.Accept(c.rng, min(bound-c.next.Finish(), 0)-min(bound, 0))
	if !moved || c.isTrap(c.next.X, height, height-c.height-(c.next.LogProb-c.here.LogProb)) {
		return height, false
	}
	c.here, c.next, c.height = c.next, c.here, height
	return height, true
}
