package dice_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

func isSix(face int) bool { return face == 6 }
func always(int) bool     { return true }

func TestRollingAgainAgreesWithEnumeration(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		d, chosen := anyDie.Draw(t, "die"), rapid.SliceOf(rapid.IntRange(-2, 3)).Draw(t, "again")
		again := func(face int) bool { return slices.Contains(chosen, face) }
		exploded, rerolled := oracle.Of(d), oracle.Of(d)
		rollFirst := func(then func(face int) oracle.Measure[int]) oracle.Measure[int] {
			return oracle.Bind(oracle.Of(d), func(face int) oracle.Measure[int] {
				if again(face) {
					return then(face)
				}
				return oracle.Certain(face)
			})
		}
		for n := range 4 {
			ascendsAndAgrees(t, dice.Explode(d, n, again), exploded)
			oracle.Agrees(t, dice.Reroll(d, n, again), rerolled)
			exploded = rollFirst(func(face int) oracle.Measure[int] {
				return oracle.Map(exploded, func(rest int) int { return face + rest })
			})
			rerolled = rollFirst(func(int) oracle.Measure[int] { return rerolled })
		}
	})
}

func TestRollingAgainAtTheExtremes(t *testing.T) {
	proptest.Equal(t, dice.Explode(dice.D(1), 9, always), discrete.Certain(10))
	proptest.Equal(t, dice.Reroll(d6, 1, always), d6)
	proptest.Equal(t, dice.Reroll(d6, math.MaxInt, always), d6)
	proptest.Equal(t, dice.Explode(dice.D(4), math.MaxInt, isSix), dice.D(4))
	proptest.Panics(t, func() { dice.Explode(dice.D(1), math.MaxInt, always) }, discrete.ErrOverflow, "dice.Explode")
	proptest.Panics(t, func() { dice.Explode(discrete.Uniform(1, math.MaxInt), 1, func(n int) bool { return n > 1 }) }, discrete.ErrOverflow)

	deep := dice.Explode(dice.D(2), 5000, func(face int) bool { return face == 2 })
	proptest.Equal(t, deep.Total(), proptest.Pow2(5001))
	proptest.Equal(t, deep.Weight(21), proptest.Pow2(4990))
}

func TestADeepExplosionWithAJackpotIsNoRunaway(t *testing.T) {
	die := discrete.Uniform(1, 2, 3, 1_000_003)
	total := dice.Explode(die, 100, func(face int) bool { return face > 1 })
	proptest.Equal(t, total.Prob(1_000_004), big.NewRat(1, 16))
}
