package dice_test

import (
	"fmt"

	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
)

func ExampleParse() {
	fmt.Println(dice.Parse("2d4kh + 1"))
	_, err := dice.Parse("4d6kh5")
	fmt.Println(err)
	// Output:
	// {2: 1/16, 3: 3/16, 4: 5/16, 5: 7/16} <nil>
	// dice.Parse: invalid argument: at position 6: expected at most 4 dice to keep or drop, found 5
}

func ExampleExplode() {
	fmt.Println(dice.Explode(dice.D(3), 1, func(face int) bool { return face == 3 }))
	// Output: {1: 1/3, 2: 1/3, 4: 1/9, 5: 1/9, 6: 1/9}
}

func ExampleReroll() {
	fmt.Println(dice.Reroll(dice.D(4), 1, func(face int) bool { return face == 1 }))
	// Output: {1: 1/16, 2: 5/16, 3: 5/16, 4: 5/16}
}

func ExampleHighest() {
	ability := dice.Highest(dice.Roll(4, dice.D(6)), 3)
	fmt.Println(ability.Prob(18), discrete.Mean(ability).FloatString(2))
	// Output: 7/432 12.24
}

func ExampleLowest() {
	fmt.Println(dice.Lowest(dice.Mixed(dice.D(2), dice.D(4)), 1))
	// Output: {1: 5/8, 2: 3/8}
}

func ExampleDrop() {
	fmt.Println(dice.Drop(dice.Roll(3, dice.D(3)), 1, 1))
	// Output: {1: 7/27, 2: 13/27, 3: 7/27}
}

func ExampleDeal() {
	fmt.Println(dice.Highest(dice.Deal([]int{1, 1, 2, 5}, 2), 2))
	// Output: {2: 1/6, 3: 1/3, 6: 1/3, 7: 1/6}
}

func ExampleEvaluate() {
	// The largest set of like faces among five dice.
	largest := dice.Evaluate(dice.Roll(5, dice.D(6)), dice.Ascending, 0, func(most, _, count int) int {
		return max(most, count)
	})
	fmt.Println(largest.Prob(5), discrete.AtLeast(largest, 3))
	// Output: 1/1296 23/108
}

func ExampleVersus() {
	// The highest die wins, and equal dice cancel in pairs.
	winner := dice.Versus(dice.Roll(2, dice.D(6)), dice.Roll(1, dice.D(8)), dice.Descending, "tie",
		func(winner string, _, inA, inB int) string {
			switch {
			case winner != "tie" || inA == inB:
				return winner
			case inA > inB:
				return "2d6"
			}
			return "d8"
		})
	fmt.Println(winner.Prob("2d6"))
	// Output: 161/288
}
