package models

import (
	"math/big"

	"github.com/odds/odds/discrete"
)

// A Coin is a state of the shared coin of Aspnes and Herlihy.
type Coin struct {
	counter int16
	process [8]uint8
}

const flipping, hasTails, hasHeads, reading, choseTails, choseHeads = 0, 1, 2, 3, 4, 5

// Heads returns how many processes chose heads, or -1 if some of the n have yet to choose.
func (c Coin) Heads(n int) (heads int) {
	for _, p := range c.process[:n] {
		if p < choseTails {
			return -1
		}
		heads += int(p - choseTails)
	}
	return heads
}

// Consensus lets a scheduler pick which of n processes moves. The question is
// "c2" (all choose heads), "disagree" or "steps".
func Consensus(n, k int, question string) Decision[Coin, int] {
	barrier := int16(n * k)
	return Decision[Coin, int]{discrete.Certain(Coin{}), func(c Coin) (busy []int) {
		for i, p := range c.process[:n] {
			if p < choseTails {
				busy = append(busy, i)
			}
		}
		return busy
	}, func(c Coin, i int) discrete.Discrete[Coin] {
		switch p := &c.process[i]; {
		case *p == flipping:
			other := c
			*p, other.process[i] = hasTails, hasHeads
			return discrete.Uniform(c, other)
		case *p != reading:
			c.counter, *p = c.counter+2*int16(*p)-3, reading
		case c.counter <= -barrier:
			*p = choseTails
		case c.counter >= barrier:
			*p = choseHeads
		default:
			*p = flipping
		}
		return discrete.Certain(c)
	}, func(_ Coin, _ int, to Coin) *big.Rat {
		heads := to.Heads(n)
		return OneIf(question == "steps" || question == "c2" && heads == n || question == "disagree" && 0 < heads && heads < n)
	}}
}
