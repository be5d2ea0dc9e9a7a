package main

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"time"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/models"
)

var gameRows = []row{
	{"Maximize, a Yahtzee turn", func(r *race) { raceGame(r, 1.5, models.Yahtzee(models.YahtzeeScores["five_alike"]), true) }},
	{"Maximize, blackjack", func(r *race) { raceGame(r, 1.5, models.Blackjack(), true) }},
	{"Minimize, turns of Pig", func(r *race) { raceGame(r, 0.5, models.Pig(100), false) }},
	{"Maximize, Pig for two, to 50", func(r *race) { raceGame(r, 1, models.PigForTwo(50), true, againstSecond) }},
	{"Maximize, Pig for two, to 70", func(r *race) { raceGame(r, 0.7, models.PigForTwo(70), true, againstSecond) }},
	{"Maximize, Pig for two, to 100 (960,896 states)", func(r *race) {
		d := models.PigForTwo(100)
		g := d.Game()
		againstSecond(&g)
		var plan *bind.Plan[models.PigTurn, string]
		var err error
		r.onceWithin(time.Minute, 1.5*(1<<30), func() { plan, err = bind.Maximize(context.Background(), d.Start, g) })
		r.check(err == nil && plan.Value.FloatString(15) == "0.530592725273747", "got %v (%v)", plan, err)
	}},
	{"Maximize, the Average of a queue of 2,000", func(r *race) {
		d := models.Admission(2000)
		solve := func(g bind.Game[int, bool]) {
			_, err := bind.Maximize(context.Background(), d.Start, g)
			r.check(err == nil, "%v", err)
		}
		average, discounted := d.Game(), d.Game()
		average.Average, discounted.Discount = true, big.NewRat(9999, 10_000)
		r.ours(1, func() { solve(average) })
		r.against("a Discount of 0.9999", 1, func() { solve(discounted) })
	}},
	{"Maximize, consensus 2/16, disagreement", func(r *race) { raceGame(r, 6, models.Consensus(2, 16, "disagree"), true) }},
	{"Minimize, consensus 2/16, steps", func(r *race) { raceGame(r, 6, models.Consensus(2, 16, "steps"), false) }},
	{"Maximize, consensus 4/4, disagreement", func(r *race) { raceGame(r, 4, models.Consensus(4, 4, "disagree"), true) }},
	{"Minimize, consensus 4/4, steps", func(r *race) { raceGame(r, 4, models.Consensus(4, 4, "steps"), false) }},
	{"Maximize, consensus 6/2, disagreement (1.3 million states)", func(r *race) {
		d := models.Consensus(6, 2, "disagree")
		var plan *bind.Plan[models.Coin, int]
		var err error
		r.onceWithin(10*time.Second, 1<<30, func() { plan, err = bind.Maximize(context.Background(), d.Start, d.Game()) })
		r.check(err == nil && plan.Value.Cmp(big.NewRat(37101798760906709, 102027593703751680)) == 0, "QVBS disagrees (%v)", err)
	}},
	{"Duration, seven copies in a gacha game", func(r *race) {
		c := models.Gacha(7)
		var pulls discrete.Discrete[int]
		r.ours(1, func() { pulls = bind.Duration(c.Start, 2000, c.Step, c.Done).Capped() })
		r.check(discrete.Mean(pulls).Cmp(until(r, c).MeanSteps) == 0, "Until disagrees")
		r.within(time.Second / 2)
	}},
}

func againstSecond(g *bind.Game[models.PigTurn, string]) { g.Opponent = models.PigTurn.IsSecond }

// raceGame solves d, after some changes to its game.
func raceGame[S, A comparable](r *race, target float64, d models.Decision[S, A], maximize bool, changes ...func(*bind.Game[S, A])) {
	g := d.Game()
	for _, change := range changes {
		change(&g)
	}
	solve := bind.Minimize[S, A]
	if maximize {
		solve = bind.Maximize[S, A]
	}
	var plan *bind.Plan[S, A]
	var err error
	r.ours(1, func() { plan, err = solve(context.Background(), d.Start, g) })
	r.check(err == nil, "%v", err)
	var near float64
	r.against("value iteration in floats", target, func() { near = valueIteration(d.Start, g, maximize) })
	exact, _ := plan.Value.Float64()
	r.check(math.Abs(near/exact-1) < 1e-4, "value iteration gives %v, not %v", near, exact)
}

// onceWithin times one run of f, whose targets are a time and a peak of memory.
func (r *race) onceWithin(limit time.Duration, bytes float64, f func()) {
	_, peak := r.once(func() (none discrete.Discrete[int]) {
		f()
		return none
	})
	r.print(fmt.Sprintf("memory: %.0f MB", peak/1e6), "", "", fmt.Sprintf("%s, %.0f MB", r.each(limit.Seconds()), bytes/1e6),
		verdict(r.seconds <= limit.Seconds() && peak <= bytes))
}
