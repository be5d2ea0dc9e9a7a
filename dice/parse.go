package dice

import (
	"github.com/odds/odds/dice/internal/notation"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/halt"
)

// Parse returns the distribution of a roll in dice notation, in ascending order.
//
//	3d6  d%  4dF  d{1,1,2}  (1d4)d6   dice
//	2d6 + 3  8d6//2  max(1, d4-1)     arithmetic
//	4d6kh3  2d20kl  4d6dl1            keep or drop the highest or lowest
//	{1d8,1d6}kh                       the same among totals
//	2d6ro<=2  4d6rr1  2d6min3         reroll once, or without limit; clamp
//	d6!:3  5d10!!:9kh3                explode, with at most so many extra rolls
//	10d10cs>=8  6d10cs>=6df=1         count successes, less failures
//	d20+5>=15  (2d6)>=6               1 if the totals compare so, else 0
//
// Letter case, spaces between tokens, [labels] and a # comment do not matter.
// A comparison straight after several dice counts them or tests their total,
// whichever can come out more than one way: 10d10>=8 counts, and 2d6>=7 tests.
// docs/notation.md has the grammar.
//
// Where Roll20, Foundry, Avrae, AnyDice and rpg-dice-roller read a spelling
// differently, as with 4d6r1 or 2d6>=6, Parse does not guess. The error is
// [discrete.ErrInvalid], and shows the roll respelled for each reading. Other bad
// notation is ErrInvalid too, with the position and what was expected there.
//
// Parse is safe to feed from a chat bot or a web form. It never panics, and what
// it accepts ends within seconds. More than 1,000 bytes, 32 levels of brackets or
// a fixed bound on estimated work and memory is [discrete.ErrTooLarge], before any of
// that work is done. A total that does not fit an int is [discrete.ErrOverflow].
func Parse(roll string) (d discrete.Discrete[int], err error) {
	defer halt.Return("dice.Parse", &err)
	return notation.Evaluate(roll), nil
}
