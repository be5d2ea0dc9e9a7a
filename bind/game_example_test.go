package bind_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

// Take what the die shows, or pay 1 to roll again.
func ExampleMaximize() {
	const over = 0
	die := discrete.Between(1, 6)
	plan, err := bind.Maximize(context.Background(), die, bind.Game[int, string]{
		Actions: func(face int) []string {
			if face == over {
				return nil
			}
			return []string{"take", "roll"}
		},
		Step: func(_ int, action string) discrete.Discrete[int] {
			if action == "take" {
				return discrete.Certain(over)
			}
			return die
		},
		Reward: func(face int, action string, _ int) *big.Rat {
			if action == "take" {
				return big.NewRat(int64(face), 1)
			}
			return big.NewRat(-1, 1)
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("worth", plan.Value.RatString())
	for face := 2; face <= 4; face++ {
		action, value, _ := plan.At(face)
		fmt.Println(face, action, value.RatString())
	}
	// Output:
	// worth 4
	// 2 roll 3
	// 3 take 3
	// 4 take 4
}

// A repair costs 10. Whether to put it off depends on what waiting costs.
func ExampleMinimize() {
	for _, wait := range []int64{1, 0, -1} {
		costs := map[string]*big.Rat{"wait": big.NewRat(wait, 1), "repair": big.NewRat(10, 1)}
		plan, err := bind.Minimize(context.Background(), discrete.Certain("broken"), bind.Game[string, string]{
			Actions: func(state string) []string { return map[string][]string{"broken": {"wait", "repair"}}[state] },
			Step: func(_, action string) discrete.Discrete[string] {
				return discrete.Certain(map[string]string{"wait": "broken", "repair": "mended"}[action])
			},
			Reward: func(_, action, _ string) *big.Rat { return costs[action] },
		})
		if errors.Is(err, bind.ErrUnbounded) {
			fmt.Println("no least cost")
			continue
		}
		action, cost, _ := plan.At("broken")
		fmt.Println(action, "for", cost.RatString(), "- may not end:", errors.Is(err, bind.ErrMayNotEnd))
	}
	// Output:
	// repair for 10 - may not end: false
	// wait for 0 - may not end: true
	// no least cost
}

// Two players take turns to remove one or two matches, and whoever takes the last wins.
func ExampleGame_opponent() {
	type position struct {
		Matches int
		Theirs  bool // whose turn it is
	}
	plan, err := bind.Maximize(context.Background(), discrete.Certain(position{Matches: 8}), bind.Game[position, int]{
		Opponent: func(p position) bool { return p.Theirs },
		Actions:  func(p position) []int { return []int{1, 2}[:min(p.Matches, 2)] },
		Step: func(p position, taken int) discrete.Discrete[position] {
			return discrete.Certain(position{p.Matches - taken, !p.Theirs})
		},
		Reward: func(from position, _ int, to position) *big.Rat {
			if to.Matches == 0 && !from.Theirs {
				return big.NewRat(1, 1)
			}
			return nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	taken, chance, _ := plan.At(position{Matches: 8})
	fmt.Println("take", taken, "to win with chance", chance.RatString())
	// Output: take 2 to win with chance 1
}

// A machine earns 10 a day when new and 6 when worn, which it becomes one day in four.
// A service takes a day, and makes it new.
func ExampleGame_average() {
	plan, err := bind.Maximize(context.Background(), discrete.Certain("new"), bind.Game[string, string]{
		Average: true,
		Actions: func(string) []string { return []string{"work", "service"} },
		Step: func(state, action string) discrete.Discrete[string] {
			if action == "service" {
				return discrete.Certain("new")
			}
			return discrete.Weighted([]string{state, "worn"}, 3, 1)
		},
		Reward: func(state, action, _ string) *big.Rat {
			if action == "service" {
				return nil
			}
			return big.NewRat(map[string]int64{"new": 10, "worn": 6}[state], 1)
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	action, _, _ := plan.At("worn")
	fmt.Println(plan, "- when worn:", action)
	// Output: a plan worth 8 a step, over 2 states - when worn: service
}

func ExamplePlan_String() {
	// Keep a roll of a die, or roll once more and keep that. Negative states are ends.
	game := bind.Game[int, string]{
		Actions: func(roll int) []string {
			if roll < 0 {
				return nil
			}
			return []string{"keep", "again"}
		},
		Step: func(roll int, choice string) discrete.Discrete[int] {
			if choice == "keep" {
				return discrete.Certain(-roll)
			}
			return discrete.Between(-6, -1)
		},
		Reward: func(_ int, _ string, end int) *big.Rat { return big.NewRat(int64(-end), 1) },
	}
	plan, _ := bind.Maximize(context.Background(), discrete.Between(1, 6), game)
	fmt.Println(plan)
	// Output: a plan worth 4.25, over 12 states
}
