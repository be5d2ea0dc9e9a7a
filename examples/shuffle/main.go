// Lesson 11. Two shuffles differ by a few characters. Which one is fair?
//
// The new idea is to test random code against the exact answer. Fits passes
// right code in all but one run in a billion, so the test is never flaky, and
// with enough draws it catches a bias of any size.
package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/sampling"
)

// swapWithAny has 27 ways to run, which 6 orders cannot share evenly.
func swapWithAny(r *rand.Rand, cards []string) {
	for i := range cards {
		j := r.IntN(len(cards))
		cards[i], cards[j] = cards[j], cards[i]
	}
}

// swapWithEarlier is the shuffle of Fisher and Yates.
func swapWithEarlier(r *rand.Rand, cards []string) {
	for i := range cards {
		j := r.IntN(i + 1)
		cards[i], cards[j] = cards[j], cards[i]
	}
}

// check would be the body of a test.
func check(shuffle func(*rand.Rand, []string)) error {
	orders := sampling.Func[string](func(src rand.Source) string {
		cards := []string{"A", "K", "Q"}
		shuffle(rand.New(src), cards)
		return strings.Join(cards, "")
	})
	fair := discrete.Uniform("AKQ", "AQK", "KAQ", "KQA", "QAK", "QKA")
	return discretetest.Fits(fair, sampling.Draws(rand.NewPCG(1, 2), orders, 60_000))
}

func main() {
	fmt.Println("swap with any:", check(swapWithAny))
	fmt.Println("swap with earlier:", check(swapWithEarlier))
}
