// Lesson 6. You work in a room with no windows. Each day you see whether a
// visitor carries an umbrella. Is it raining?
//
// The new idea is Fold, which carries a belief through a list of observations.
// Each step moves the hidden state on and then observes it. Histories that end
// in the same weather merge, so every day has just two states to work through.
package main

import (
	"fmt"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

type Weather string

const Rain, Dry Weather = "rain", "dry"

var tomorrow = map[Weather]discrete.Discrete[Weather]{
	Rain: discrete.Weighted([]Weather{Rain, Dry}, 7, 3),
	Dry:  discrete.Weighted([]Weather{Rain, Dry}, 3, 7),
}

func umbrella(w Weather) discrete.Discrete[bool] {
	if w == Rain {
		return discrete.Bernoulli(9, 10)
	}
	return discrete.Bernoulli(2, 10)
}

func nextDay(yesterday Weather, seen bool) discrete.Discrete[Weather] {
	return bind.Observe(tomorrow[yesterday], umbrella, seen)
}

func main() {
	seen := []bool{true, true, false, true, true}
	for day := 1; day <= len(seen); day++ {
		today := bind.Fold(discrete.Uniform(Rain, Dry), seen[:day], nextDay)
		fmt.Printf("day %d, umbrella %-5t  %v\n", day, seen[day-1], today)
	}
}
