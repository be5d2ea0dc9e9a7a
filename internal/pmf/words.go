package pmf

import (
	"math/big"

	"github.com/odds/odds/internal/weights"
)

// Most distributions in a model have few outcomes, and weights that are machine words.
// Allocating is then most of their cost, so they are worked out on the stack.

// Few is the most outcomes that count as few.
const Few = 32

// sharedLen is the length of the lists of which everyday dice are slices.
const sharedLen = 1<<10 + 1

var ones = weights.Ones(sharedLen)

// Ones returns n ones, to which nothing may write.
func Ones(n int) weights.Vec {
	if n > sharedLen {
		return weights.Ones(n)
	}
	return weights.VecOf(ones.Words()[:n:n], 1)
}

// fair[n] is the Body of every fair pick among n outcomes.
var fair = func() []Body {
	bodies := make([]Body, Few+1)
	for n := range bodies {
		bodies[n].len, bodies[n].weights, bodies[n].total = n, Ones(n), weights.Nat{big.Word(n)}
	}
	return bodies
}()

// reduceWords returns the Body of positive weights whose sum is at most whole. What
// they lack of that comes off the evidence. It does not keep ws.
func reduceWords(ws []big.Word, whole big.Word, evidence Evidence) *Body {
	n := len(ws)
	if n == 0 {
		return Empty
	}
	sum, gcd := ws[0], ws[0]
	for _, w := range ws[1:] {
		if sum += w; gcd != 1 && gcd != w {
			gcd = big.Word(weights.GCD64(uint64(gcd), uint64(w)))
		}
	}
	b := &fair[min(n, Few)]
	isFair := n <= Few && sum == gcd*big.Word(n)
	if !isFair {
		var words []big.Word
		b, words = bodyWithWords(n + 1)
		for i, w := range ws {
			if gcd > 1 {
				w /= gcd
			}
			words[i] = w
			words[n] += w
		}
		b.len, b.weights, b.total = n, weights.VecOf(words[:n:n], 1), words[n:]
	}
	if sum < whole {
		terms := weights.Nat{whole, gcd}
		evidence = evidence.After(Change{Before: terms[:1:1], Scale: weights.One, GCD: terms[1:], After: b.total})
	}
	if isFair { // which is shared
		return b.WithEvidence(evidence)
	}
	b.evidence = evidence
	return b
}

// bodyWithWords returns a blank Body and n words, in one allocation if they are few.
func bodyWithWords(n int) (*Body, []big.Word) {
	const coin, walk, die = 3, 5, 9 // these fill their size classes
	switch {
	case n <= coin:
		b, words := bodyBeside[[coin]big.Word]()
		return b, words[:n:n]
	case n <= walk:
		b, words := bodyBeside[[walk]big.Word]()
		return b, words[:n:n]
	case n <= die:
		b, words := bodyBeside[[die]big.Word]()
		return b, words[:n:n]
	}
	return new(Body), make([]big.Word, n)
}

func bodyBeside[Words any]() (*Body, *Words) {
	both := new(struct {
		Body
		words Words
	})
	return &both.Body, &both.words
}

// mostPairs is the most that [Map2] takes as one list, with no [Mix].
const mostPairs = 2 * Few

// fewProducts multiplies each weight of b by each of c, if those are few and their total fits a word.
func (b *Body) fewProducts(c *Body, products *[mostPairs]big.Word) (total big.Word, ok bool) {
	if b.lazy != nil || c.lazy != nil || len(b.total) != 1 || len(c.total) != 1 || int64(b.len)*int64(c.len) > mostPairs {
		return 0, false
	}
	for i, x := range b.weights.Words() {
		for j, y := range c.weights.Words() {
			products[i*c.len+j] = x * y
		}
	}
	return weights.MulWord(b.total[0], c.total[0])
}

// wordSum returns the sum of ws, if it and they fit a word.
func wordSum(ws weights.Vec) (sum big.Word, fits bool) {
	for _, w := range ws.Words() {
		if sum += w; sum < w {
			return 0, false
		}
	}
	return sum, ws.Width == 1
}
