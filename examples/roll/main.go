// Lesson 4. What are the odds of a roll, written as players write it?
//
//	go run ./examples/roll "4d6kh3 + 2"
//
// The new idea is a pool: Parse works out many dice at once, without listing
// the ways that they can fall.
package main

import (
	"fmt"
	"log"
	"math/big"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal(`usage: roll "4d6kh3 + 2"`)
	}
	roll, err := dice.Parse(strings.Join(os.Args[1:], " "))
	if err != nil {
		log.Fatal(err)
	}

	// The totals ascend, as the lines of the table do.
	lines, width := strings.Split(roll.Table(), "\n"), 0
	for _, line := range lines {
		width = max(width, utf8.RuneCountInString(line))
	}
	all, atLeast := roll.Total(), roll.Total()
	for _, weight := range roll.Weights() {
		fmt.Printf("%-*s  %7s at least\n", width, lines[0], percent(atLeast, all))
		atLeast.Sub(atLeast, weight)
		lines = lines[1:]
	}
	fmt.Println("mean", discrete.Mean(roll).FloatString(2))
}

// percent never rounds a chance to nothing or to a certainty.
func percent(part, whole *big.Int) string {
	share := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(part), new(big.Float).SetInt(whole))
	switch chance, _ := share.Float64(); {
	case chance < 0.00005:
		return "<0.01%"
	case chance > 0.99995 && part.Cmp(whole) < 0:
		return ">99.99%"
	default:
		return fmt.Sprintf("%.2f%%", 100*chance)
	}
}
