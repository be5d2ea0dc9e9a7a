// Lesson 16. Two people play Pig. Each in turn rolls for as long as they dare, and
// holds to bank the sum, or loses it on a 1. The first to 50 points wins. How much
// is it worth to go first? And should you hold sooner when your rival is far ahead,
// or later?
//
// The new idea is Opponent. In lesson 11 only the die was against you. Here a second
// player chooses too, and wants the opposite, so each plan must be a best reply to the other.
package main

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

const goal = 50

const you, rival = 0, 1

type Score struct {
	Banked       [2]int
	Who, AtStake int
}

var die = discrete.Between(1, 6)

func (s Score) over() bool { return s.Banked[s.Who]+s.AtStake >= goal }

func (s Score) rivalsTurn() bool { return s.Who == rival }

func (s Score) choices() []string {
	if s.over() {
		return nil
	}
	return []string{"roll", "hold"}
}

func (s Score) play(choice string) discrete.Discrete[Score] {
	if choice == "hold" {
		s.Banked[s.Who] += s.AtStake
		return discrete.Certain(Score{s.Banked, 1 - s.Who, 0})
	}
	return bind.Map(die, func(face int) Score {
		if face == 1 {
			return Score{s.Banked, 1 - s.Who, 0}
		}
		return Score{s.Banked, s.Who, s.AtStake + face}
	})
}

// Rewards are always yours. Your rival wins by keeping them low.
func prize(_ Score, _ string, to Score) *big.Rat {
	if to.over() && to.Who == you {
		return big.NewRat(1, 1)
	}
	return nil
}

func main() {
	pig := bind.Game[Score, string]{Actions: Score.choices, Step: Score.play, Reward: prize, Opponent: Score.rivalsTurn}
	plan, err := bind.Maximize(context.Background(), discrete.Certain(Score{Who: you}), pig)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("going first, you win with chance", plan.Value.FloatString(4))

	for _, theirs := range []int{0, 10, 20, 30} {
		fmt.Printf("nothing banked, against %d: %s\n", theirs, advice(plan, Score{Banked: [2]int{0, theirs}}))
	}
}

// advice raises the stake until the plan holds.
func advice(plan *bind.Plan[Score, string], s Score) string {
	for ; !s.over(); s.AtStake++ {
		if choice, _, _ := plan.At(s); choice == "hold" {
			return fmt.Sprint("hold at ", s.AtStake)
		}
	}
	return "never hold"
}
