// Lesson 17. Two disks mirror each other. Each fails about once in 50,000 hours, and
// takes about a day to replace. If the second fails within that time, the data is lost,
// and takes three days to restore. How long until that first happens? For what share
// of the time is the data there? And how likely is a loss in the first year?
//
// The new idea is package rates. These events come at any moment and not in steps, so
// each has a rate, and the answers are times. The last question has no exact answer,
// since it holds powers of e. Short steps come as near to it as you like.
package main

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/bind/rates"
	"github.com/odds/odds/discrete"
)

// Mean times, in hours.
const toFail, toReplace, toRestore, year = 50_000, 24, 72, 365 * 24

// The state is how many disks work.
func events(disks int) []rates.Jump[int] {
	switch disks {
	case 2:
		return []rates.Jump[int]{{To: 1, Rate: big.NewRat(2, toFail)}}
	case 1:
		return []rates.Jump[int]{{To: 0, Rate: big.NewRat(1, toFail)}, {To: 2, Rate: big.NewRat(1, toReplace)}}
	}
	return []rates.Jump[int]{{To: 2, Rate: big.NewRat(1, toRestore)}}
}

func lost(disks int) bool { return disks == 0 }

func main() {
	ctx, both := context.Background(), discrete.Certain(2)
	end, err := rates.Until(ctx, both, events, lost)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("mean hours to a loss:", end.MeanTime.FloatString(0))

	shares, err := rates.Stationary(ctx, both, events)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("availability:", discrete.AtLeast(shares, 1).FloatString(8))

	for _, hours := range []int{12, 4, 1} {
		chance := bind.Within(both, year/hours, stepOf(hours), lost)
		fmt.Printf("a loss within a year, in steps of %2d h: %s\n", hours, chance.FloatString(13))
	}
}

// stepOf returns a step so short that it holds one event at most. The chance of
// each is then its rate times the length of the step.
func stepOf(hours int) func(int) discrete.Discrete[int] {
	return func(disks int) discrete.Discrete[int] {
		next, chances := []int{disks}, []*big.Rat{big.NewRat(1, 1)}
		for _, event := range events(disks) {
			chance := new(big.Rat).Mul(event.Rate, big.NewRat(int64(hours), 1))
			next, chances = append(next, event.To), append(chances, chance)
			chances[0].Sub(chances[0], chance)
		}
		step, err := discrete.FromRats(next, chances)
		if err != nil {
			log.Fatal(err)
		}
		return step
	}
}
