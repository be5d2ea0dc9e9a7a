//go:build full

package dice_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/capped"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

// scatteredDie has faces so far apart that few sums of them coincide.
func scatteredDie(seed uint64, sides int) discrete.Discrete[int] {
	src, faces := rand.New(rand.NewPCG(seed, 0)), make([]int, sides)
	for i := range faces {
		faces[i] = src.IntN(math.MaxInt / 64)
	}
	return discrete.Uniform(faces...)
}

func TestRunawayPools(t *testing.T) {
	thirty := dice.Roll(30, dice.D(12))
	var unlike []discrete.Discrete[int]
	for seed := range uint64(30) {
		unlike = append(unlike, scatteredDie(seed, 10))
	}
	for name, call := range map[string]func(){
		"the roll as an array": func() {
			dice.Evaluate(thirty, dice.Ascending, [13]int{}, func(roll [13]int, face, count int) [13]int {
				roll[face] = count
				return roll
			})
		},
		"the roll as text": func() {
			dice.Evaluate(thirty, dice.Ascending, "", func(roll string, _, count int) string { return fmt.Sprint(roll, count, " ") })
		},
		"whole hands": func() {
			dice.EvaluateGroup(dice.Hands(dice.D(52).Support(), 13, 13), dice.Ascending, [2]uint64{}, func(held [2]uint64, _ int, counts []int) [2]uint64 {
				return [2]uint64{2*held[0] + uint64(counts[0]), 2*held[1] + uint64(counts[1])}
			})
		},
		"the highest of like dice":   func() { dice.Highest(dice.Roll(50, scatteredDie(1, 20)), 25) },
		"the highest of unlike dice": func() { dice.Highest(dice.Mixed(unlike...), 15) },
		"the highest of mostly like dice": func() {
			dice.Highest(dice.Mixed(append(slices.Repeat([]discrete.Discrete[int]{scatteredDie(1, 700)}, 6), d6)...), 5)
		},
		"the highest of a hand": func() { dice.Highest(dice.Deal(scatteredDie(1, 60).Support(), 20), 10) },
		"an explosion":          func() { dice.Explode(scatteredDie(1, 30), 10, func(face int) bool { return face%2 == 0 }) },
		"by rank":               func() { dice.ByRank(dice.Roll(10, scatteredDie(1, 100)), dice.D(10).Support()...) },
	} {
		refuse := func(t *testing.T) { proptest.Panics(t, call, discrete.ErrTooLarge, "dice.", "GOMEMLIMIT") }
		t.Run(name, func(t *testing.T) { capped.Slow(t, capped.Limit, func() { refuse(t) }) })
		t.Run(name+" in 512 MiB", func(t *testing.T) {
			tier.Slow(t)
			capped.Within(t, 512<<20, func() { refuse(t) })
		})
	}
}

// The sums are few, but each weight is as long as the total of all the dice.
func TestDroppedDiceCountAgainstTheLimit(t *testing.T) {
	heavy, err := discrete.FromBigInts([]int{0, 1, 2}, []*big.Int{big.NewInt(1), big.NewInt(1), proptest.Pow2(1 << 20)})
	proptest.Equal(t, err, nil)
	proptest.Panics(t, func() { dice.Highest(dice.Roll(1000, heavy), 500) }, discrete.ErrTooLarge, "dice.Highest")
}
