package dice

import (
	"github.com/odds/odds/dice/internal/reroll"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/internal/text"
)

// D returns a fair die with the faces 1 to sides. It panics with
// [discrete.ErrInvalid] if sides is less than 1.
func D(sides int) discrete.Discrete[int] {
	const op fault.Op = "dice.D"
	if sides < 1 {
		panic(op.New(discrete.ErrInvalid, "sides is %d, want 1 or more", sides))
	}
	d, err := pmf.Between(1, sides)
	op.Check(err)
	return d
}

// Explode returns the total of d when each roll for which again holds earns
// another, up to extra more. The last roll counts as it falls. Totals ascend.
func Explode(d discrete.Discrete[int], extra int, again func(int) bool) discrete.Discrete[int] {
	const op fault.Op = "dice.Explode"
	op.Check(fault.Count("extra", extra))
	op.Need("again", again != nil)
	return compute(op, func() pmf.Dist[int] { return reroll.Explode(die(op, "the die", d), extra, again) })
}

// Reroll returns d when each roll for which again holds is thrown away, up to
// the given number of times. The last roll stands. To reroll without limit, pass
// the opposite of again to [discrete.Discrete.Given].
func Reroll[T comparable](d discrete.Discrete[T], times int, again func(T) bool) discrete.Discrete[T] {
	const op fault.Op = "dice.Reroll"
	op.Check(fault.Count("times", times))
	op.Need("again", again != nil)
	return compute(op, func() pmf.Dist[T] { return reroll.Reroll(die(op, "the die", d), times, again) })
}

// compute returns what f does, and panics in op's name if f halts.
func compute[T comparable](op fault.Op, f func() pmf.Dist[T]) (d discrete.Discrete[T]) {
	op.Check(halt.Catch(func() { d = f() }))
	return d
}

// die returns d, and panics unless d has evidence 1.
func die[T comparable](op fault.Op, what string, d discrete.Discrete[T]) pmf.Dist[T] {
	inner := pmf.BodyOf(d)
	op.Check(inner.Check(what))
	if !inner.Evidence().IsOne() {
		panic(op.New(discrete.ErrInvalid, "%s has evidence %s, want 1; to leave faces out, use Given, or Normalize it",
			what, text.Brief(inner.Evidence().Rat().RatString())))
	}
	return d
}
