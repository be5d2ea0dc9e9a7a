package dice

import (
	"github.com/odds/odds/dice/internal/reroll"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/pmf"
)

// D returns a fair die with the faces 1 to sides. It panics with
// [discrete.ErrInvalid] if sides is less than 1.
func D(sides int) discrete.Discrete[int] {
	const op fault.Op = "dice.D"
	if sides < 1 {
		panic(op.New(discrete.ErrInvalid, "sides is %d, want 1 or more", sides))
	}
	return pmf.Between(op, 1, sides)
}

// Explode returns the total of d when each roll for which again holds earns
// another, up to extra more. The last roll counts as it falls. Totals ascend.
func Explode(d discrete.Discrete[int], extra int, again func(int) bool) discrete.Discrete[int] {
	defer halt.Panic("dice.Explode")
	halt.On(fault.Count("extra", extra))
	halt.Need("again", again != nil)
	return reroll.Explode(die("the die", d), extra, again)
}

// Reroll returns d when each roll for which again holds is thrown away, up to
// the given number of times. The last roll stands. To reroll without limit, pass
// the opposite of again to [discrete.Discrete.Given].
func Reroll[T comparable](d discrete.Discrete[T], times int, again func(T) bool) discrete.Discrete[T] {
	defer halt.Panic("dice.Reroll")
	halt.On(fault.Count("times", times))
	halt.Need("again", again != nil)
	return reroll.Reroll(die("the die", d), times, again)
}

// die returns d, and halts unless d has evidence 1.
func die[T comparable](what string, d discrete.Discrete[T]) pmf.Dist[T] {
	halt.On(pmf.BodyOf(d).CheckPlain(what, "to leave faces out, use Given, or Normalize it"))
	return d
}
