// Lesson 12. Two shuffles differ by a few characters. Which one is fair?
//
// The new idea is to prove random code. A shuffle that asks an interface for its
// numbers can be handed a bind.Path, and Prove then runs it on every path. Sampling
// is for code that cannot be run so. It is never flaky, but it needs many draws
// to see what the proof shows at once.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/sampling"
)

// A dealer is a *rand.Rand in play, and a *bind.Path in a proof.
type dealer interface{ IntN(n int) int }

// swapWithAny has 27 ways to run, which 6 orders cannot share evenly.
func swapWithAny(d dealer) string {
	cards := []byte("AKQ")
	for i := range cards {
		j := d.IntN(len(cards))
		cards[i], cards[j] = cards[j], cards[i]
	}
	return string(cards)
}

// swapWithEarlier is the shuffle of Fisher and Yates.
func swapWithEarlier(d dealer) string {
	cards := []byte("AKQ")
	for i := range cards {
		j := d.IntN(i + 1)
		cards[i], cards[j] = cards[j], cards[i]
	}
	return string(cards)
}

var fair = discrete.Uniform("AKQ", "AQK", "KAQ", "KQA", "QAK", "QKA")

func prove(shuffle func(dealer) string) string {
	err := discretetest.Prove(fair, func(p *bind.Path) string { return shuffle(p) })
	if err != nil {
		return err.Error()
	}
	return "it is fair"
}

func sample(shuffle func(dealer) string, deals int) string {
	orders := sampling.Func[string](func(src rand.Source) string { return shuffle(rand.New(src)) })
	err := discretetest.Fits(fair, sampling.Draws(rand.NewPCG(1, 2), orders, deals))
	if err != nil {
		return err.Error()
	}
	return "the draws fit"
}

func main() {
	fmt.Println("Proved:")
	fmt.Println("swap with any:    ", prove(swapWithAny))
	fmt.Println("swap with earlier:", prove(swapWithEarlier))

	// Do gives the bias itself.
	withAny, err := bind.Do(func(p *bind.Path) string { return swapWithAny(p) })
	if err != nil {
		log.Fatal(err)
	}
	deals := discretetest.DrawsNeeded(fair, withAny)
	fmt.Printf("\nSampled, with the %d deals that such a bias needs:\n", deals)
	fmt.Println("swap with any:    ", sample(swapWithAny, deals))
	fmt.Println("swap with earlier:", sample(swapWithEarlier, deals))
}
