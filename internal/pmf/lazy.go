package pmf

import (
	"sync"

	"github.com/odds/odds/internal/weights"
)

// A formula gives one weight without making the rest. A likelihood is asked for
// only a few, and a die that is built inside a model only whether it is the same.
type formula[T comparable] interface {
	// weightOf is [Dist.WeightOf], unless that is better left to the table.
	weightOf(v T) (w weights.Nat, ok bool)
	same(other formula[T]) bool // false if it cannot tell
	table() table[T]
}

// A lazy builds the table of a formula when it is first needed.
type lazy[T comparable] struct {
	formula[T]
	len  int
	once sync.Once
	made table[T]
}

func newLazy[T comparable](f formula[T], len int, total weights.Nat) Dist[T] {
	return Dist[T]{b: &body[T]{lazy: &lazy[T]{formula: f, len: len}, total: total}}
}

func (l *lazy[T]) built() *table[T] {
	l.once.Do(func() { l.made = l.table() })
	return &l.made
}

// leastLazy is the fewest outcomes that repay a formula.
const leastLazy = 64
