//go:build go1.27

package discrete

import (
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
)

// Bind draws a from d and then draws from likelihood(a). It is bind.Bind as a method,
// so that a model reads from left to right. Like [Discrete.Map] and
// [Discrete.SelectMany], it needs Go 1.27.
func (d Discrete[T]) Bind[B comparable](likelihood func(T) Discrete[B]) Discrete[B] {
	const op fault.Op = "discrete.Bind"
	op.Need("likelihood", likelihood != nil)
	usable(op, pmf.BodyOf(d))
	return pmf.Bind(op, d, likelihood, nil)
}

// Map returns the distribution of f(a) for a drawn from d. It is bind.Map as a method.
func (d Discrete[T]) Map[B comparable](f func(T) B) Discrete[B] {
	const op fault.Op = "discrete.Map"
	op.Need("f", f != nil)
	usable(op, pmf.BodyOf(d))
	return pmf.Map(op, d, f)
}

// SelectMany draws a from d, then b from likelihood(a), and returns the distribution
// of project(a, b). It is bind.SelectMany as a method.
func (d Discrete[T]) SelectMany[B, C comparable](likelihood func(T) Discrete[B], project func(T, B) C) Discrete[C] {
	const op fault.Op = "discrete.SelectMany"
	op.Need("likelihood", likelihood != nil)
	op.Need("project", project != nil)
	usable(op, pmf.BodyOf(d))
	return pmf.SelectMany(op, d, likelihood, project)
}
