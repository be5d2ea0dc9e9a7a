package main

import (
	"math"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

// valueIteration is the solver that one would write in float64. It calls each
// callback once, as odds does, and then sweeps the states in place, from the last
// found to the first, until no value moves by 1e-9 of itself.
func valueIteration[S, A comparable](start discrete.Discrete[S], g bind.Game[S, A], maximize bool) float64 {
	type link struct {
		to     int
		chance float64
	}
	type action struct {
		reward float64
		links  []link
	}
	var states []S
	numbers := map[S]int{}
	number := func(s S) int {
		i, known := numbers[s]
		if !known {
			i, numbers[s], states = len(states), len(states), append(states, s)
		}
		return i
	}
	for _, s := range start.Support() {
		number(s)
	}
	var actions [][]action
	var maximizes []bool
	for len(actions) < len(states) {
		s := states[len(actions)]
		var choices []action
		for _, a := range g.Actions(s) {
			next := g.Step(s, a)
			choice := action{links: make([]link, 0, next.Len())}
			for _, to := range next.Support() {
				chance := next.ProbFloat(to)
				choice.links = append(choice.links, link{number(to), chance})
				if r := g.Reward(s, a, to); r != nil {
					reward, _ := r.Float64()
					choice.reward += chance * reward
				}
			}
			choices = append(choices, choice)
		}
		actions = append(actions, choices)
		maximizes = append(maximizes, maximize != (g.Opponent != nil && g.Opponent(s)))
	}

	values := make([]float64, len(states))
	for moved := true; moved; {
		moved = false
		for s := len(states) - 1; s >= 0; s-- {
			best := 0.0
			for i, a := range actions[s] {
				worth := a.reward
				for _, l := range a.links {
					worth += l.chance * values[l.to]
				}
				if i == 0 || worth > best == maximizes[s] {
					best = worth
				}
			}
			moved = moved || math.Abs(best-values[s]) > 1e-9*math.Abs(best)
			values[s] = best
		}
	}
	mean := 0.0
	for i, s := range start.Support() {
		mean += start.ProbFloat(s) * values[i]
	}
	return mean
}
