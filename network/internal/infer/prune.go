package infer

import (
	"slices"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/network/internal/plan"
)

var errImpossible = fault.New(fault.ErrEmpty, "the facts cannot all hold: their chance is 0")

// maxRounds bounds the rounds that may drop a value. A value that is missed costs
// only time, and two rounds find all those of a chain.
const maxRounds = 8

// prune drops each value for which some leaf has no entry, and each entry that has
// such a value: it enforces arc consistency. Its rounds go from the facts up to the
// oldest variable, and back, until nothing changes.
//
// It then drops the leaves that did nothing but rule values out, as most facts do.
func (q *question) prune() {
	p := pruning{question: q, droppedAt: make([]int, len(q.vars)), visitedAt: make([]int, len(q.leaves)), dropped: true}
	for round := 0; p.dropped; round++ {
		p.dropped = false
		for step := plan.Unit + 1; step < len(q.leaves); step++ {
			n := step
			if round%2 == 0 {
				n = len(q.leaves) - step
			}
			p.visit(n, round < maxRounds)
		}
	}
	q.leaves = slices.DeleteFunc(q.leaves, func(l leaf) bool { return l.table != nil && l.table.IsIndicator() })
}

// A pruning numbers its visits to leaves, so that it can skip a leaf none of
// whose variables has lost a value since the last.
type pruning struct {
	*question
	visits    int
	droppedAt []int  // for each variable, the last visit that dropped a value of it
	visitedAt []int  // for each leaf, the last visit to it
	dropped   bool   // whether this round has dropped a value
	found     []bool // memory for dropMissing
}

// visit drops the entries of leaf n that have a dead value, and if mayDrop, the values that it then lacks.
func (p *pruning) visit(n int, mayDrop bool) {
	halt.Check(p.ctx)
	l := &p.leaves[n]
	p.visits++
	changed := slices.ContainsFunc(l.scope, func(v int32) bool { return p.droppedAt[v] > p.visitedAt[n] })
	if !changed && p.visitedAt[n] > 0 {
		return
	}
	for column, v := range l.scope {
		if alive := p.alive[v]; p.droppedAt[v] > p.visitedAt[n] {
			l.entries = slices.DeleteFunc(l.entries, func(entry int32) bool { return !alive[l.table.Values(entry)[column]] })
		}
	}
	if len(l.entries) == 0 {
		halt.On(errImpossible)
	}
	p.visitedAt[n] = p.visits
	for column := 0; mayDrop && column < len(l.scope); column++ {
		p.dropMissing(l, column)
	}
}

// dropMissing drops the values of one variable of l that none of its entries has.
func (p *pruning) dropMissing(l *leaf, column int) {
	v := l.scope[column]
	p.found = append(p.found[:0], make([]bool, len(p.alive[v]))...)
	size := 0
	for _, entry := range l.entries {
		if value := l.table.Values(entry)[column]; !p.found[value] {
			p.found[value] = true
			size++
			if size == p.sizes[v] {
				return
			}
		}
	}
	copy(p.alive[v], p.found)
	p.sizes[v], p.droppedAt[v], p.dropped = size, p.visits, true
}
