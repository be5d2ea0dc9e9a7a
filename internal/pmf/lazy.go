package pmf

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/weights"
)

// A formula gives one probability without making the rest. A likelihood is asked for
// only a few, and a die that is built inside a model only whether it is the same.
type formula interface {
	// prob returns that of outcome i. outOf is the Body's total, if it has one.
	prob(i int) (ways, outOf weights.Nat)

	same(other formula) bool // for as many outcomes; false if it cannot tell
	weights() weights.Vec
}

// A lazy is a formula for consecutive integers. It lists those, and their weights,
// when they are first needed.
type lazy struct {
	formula
	least, len int
	tooLarge   error // if the weights cannot be listed

	questions atomic.Int64 // that the formula will still answer, before the table is cheaper

	outcomesOnce, tableOnce sync.Once
	outcomes                any // a []int, boxed once
	listed                  *Body
	failed                  error // to list the weights
}

// leastLazy is the fewest outcomes that repay a formula, where a table is quick to make.
const leastLazy = 64

// newLazy returns the distribution of n integers from least up, with the error that
// listing its weights would give. total may be nil if only the table can give it.
func newLazy(f formula, least, n int, total weights.Nat, tooLarge error) Dist[int] {
	const weightsPerQuestion = 256 // about how many of the table cost as much as one by the formula
	both := &struct {
		Body
		lazy
	}{Body{len: n, total: total}, lazy{formula: f, least: least, len: n, tooLarge: tooLarge}}
	both.Body.lazy = &both.lazy
	both.questions.Store(int64(2 + n/weightsPerQuestion))
	return Dist[int]{body: &both.Body}
}

// checkFormula halts with ErrTooLarge if even single weights of that many bits would be too
// much, with the working space that making one takes.
func checkFormula(n, bits float64) {
	const workingSpace = 1 << 10 // in weights
	if weights.CheckSize(workingSpace, bits) != nil {
		halt.On(weights.CheckSize(n, bits))
	}
}

// prefersFormula reports whether n more questions are better put to the formula.
func (l *lazy) prefersFormula(n int) bool {
	if _, isFree := l.formula.(fairPick); isFree || l.tooLarge != nil {
		return true
	}
	return l.questions.Load() > 0 && l.questions.Add(int64(-n)) >= 0
}

func (l *lazy) checkTable(what string) error {
	if l.tooLarge != nil {
		return fmt.Errorf("%w; %s serves as a likelihood and answers Prob, but here all its weights are needed", l.tooLarge, what)
	}
	return nil
}

// table returns a Body with the weights listed. It panics unless [Body.Check] passes.
func (l *lazy) table() *Body {
	l.tableOnce.Do(func() {
		// The error is kept for later callers. It names Equal, the one call that does not check first.
		defer halt.Return("discrete.Equal", &l.failed)
		halt.On(l.checkTable("the distribution"))
		l.listed = NewBody(l.weights())
		l.questions.Store(0)
	})
	if l.failed != nil {
		panic(l.failed)
	}
	return l.listed
}

// equal compares two formulas for as many outcomes. In each, the ratio of one probability
// to the last is a quotient of quadratics. Two of those that agree five times are the same.
func (l *lazy) equal(m *lazy) bool {
	if l.least != m.least || l.same(m.formula) {
		return l.least == m.least
	}
	for i := range min(l.len, 6) {
		ways, outOf := l.prob(i)
		otherWays, otherOutOf := m.prob(i)
		if ways.Times(otherOutOf).Cmp(otherWays.Times(outOf)) != 0 {
			return false
		}
	}
	return true
}

// lazyOutcomes returns the []int of a lazy Body, and nil for any other.
func (b *Body) lazyOutcomes() any {
	if b == nil || b.lazy == nil {
		return nil
	}
	l := b.lazy
	l.outcomesOnce.Do(func() { l.outcomes = weights.Consecutive(l.least, l.len) })
	return l.outcomes
}

// lazyPosition is [Position] for a Body that is lazy, empty or nil.
//
//go:noinline
func (b *Body) lazyPosition(v any) int {
	if n, _ := v.(int); b != nil && b.lazy != nil && n >= b.lazy.least && uint(n-b.lazy.least) < uint(b.len) {
		return n - b.lazy.least
	}
	return -1
}
