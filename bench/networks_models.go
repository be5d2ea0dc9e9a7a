package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/network"
	"github.com/odds/odds/network/bif"
)

// But for the two of 100,000 steps, these rows time defining a network in Go as well as asking it.
var networkModelRows = []row{
	{"Network, smoothing 2,000 steps", raceSmoothing},
	{"Network, Estimate of 100,000 steps, for each step", raceLongSmoothing},
	{"Network, Query of 100,000 steps", func(r *race) {
		days, facts := weather(umbrellas(100_000))
		r.ours(1, func() { ask(r, days[len(days)/2], facts...) })
		r.within(2 * time.Second)
	}},
	{"Network, Infer of a star of 40,000", raceStar},
	{"Network, 7 gates over 30 of 40 parts", raceGates},
	{"Network, a count of 500 coins", func(r *race) {
		coin := discrete.Weighted([]int{0, 1}, 2, 1)
		raceModel(r, discrete.SumN(500, coin), func() network.Var[int] {
			return network.Fold("heads", 0, independent(500, coin), func(sum, x int) int { return sum + x })
		})
	}},
	{"Network, the sum of two d300", func(r *race) {
		die := discrete.Between(1, 300)
		raceModel(r, discrete.Sum(die, die), func() network.Var[int] {
			dice := independent(2, die)
			return network.Compute("sum", func(w *network.World) int { return dice[0].In(w) + dice[1].In(w) })
		})
	}},
	{"Network, a function of 20,000 values", func(r *race) {
		die, square := discrete.Between(1, 20_000), func(x int) int { return x * x }
		raceModel(r, bind.Map(die, square), func() network.Var[int] {
			x := network.New("x", die)
			return network.Compute("square", func(w *network.World) int { return square(x.In(w)) })
		})
	}},
	{"Network, refusing a 40 × 40 grid", raceGrid},
}

func independent[T comparable](n int, d discrete.Discrete[T]) []network.Var[T] {
	vs := make([]network.Var[T], n)
	for i := range vs {
		vs[i] = network.New("part", d)
	}
	return vs
}

func raceModel(r *race, want discrete.Discrete[int], define func() network.Var[int]) {
	var got discrete.Discrete[int]
	r.ours(1, func() { got = ask(r, define()) })
	r.check(got.Equal(want), "the answer is %v", got)
	r.within(time.Second)
}

// tenths returns a law for which true has one chance if its parent is true, and another if not.
func tenths(ifTrue, ifFalse int) func(bool) discrete.Discrete[bool] {
	laws := map[bool]discrete.Discrete[bool]{true: discrete.Bernoulli(ifTrue, 10), false: discrete.Bernoulli(ifFalse, 10)}
	return func(parent bool) discrete.Discrete[bool] { return laws[parent] }
}

// A hidden Markov model: rain tends to last, and shows as an umbrella.
var firstRain, nextRain, umbrella = discrete.Bernoulli(1, 2), tenths(7, 3), tenths(9, 2)

func umbrellas(days int) []bool {
	seen, random := make([]bool, days), rand.New(rand.NewPCG(1, 2))
	for day := range seen {
		seen[day] = random.IntN(2) == 0
	}
	return seen
}

// weather returns the rain of each day, after one on which nothing is seen.
func weather(seen []bool) (days []network.Var[bool], facts []network.Fact) {
	days = append(days, network.New("rain", firstRain))
	for day, isUp := range seen {
		days = append(days, network.Bind(fmt.Sprint("rain", day), days[day], nextRain))
		facts = append(facts, network.Bind(fmt.Sprint("umbrella", day), days[day+1], umbrella).Is(isUp))
	}
	return days, facts
}

func raceSmoothing(r *race) {
	seen := umbrellas(2000)
	var last discrete.Discrete[bool]
	r.ours(1, func() {
		days, facts := weather(seen)
		beliefs := inferAll(r, nil, facts...)
		for _, day := range days {
			last = day.Belief(beliefs)
		}
	})
	filtered := bind.Fold(firstRain, seen, func(rain, isUp bool) discrete.Discrete[bool] { return bind.Observe(nextRain(rain), umbrella, isUp) })
	r.check(last.Equal(filtered), "Fold disagrees on the last day")
	r.within(time.Second)
}

// pyAgrum underflows at about 1,000 steps, so it takes the first few hundred, from a
// file that bif.Write makes. The first day hardly depends on those after them.
func raceLongSmoothing(r *race) {
	const steps, peerSteps = 100_000, 500
	seen := umbrellas(steps)
	days, facts := weather(seen)
	var estimates *network.Estimates
	r.ours(steps, func() {
		estimates = estimateAll(r, nil, facts...)
		for _, day := range days {
			day.Chance(estimates, true)
		}
	})
	var file strings.Builder
	var reports []network.Node
	job := pyAgrumJob{Task: "all", Target: days[0].Name(), Seen: map[string]int{}}
	for day, isUp := range seen[:peerSteps] {
		report := network.Bind(fmt.Sprint("umbrella", day), days[day+1], umbrella)
		reports, job.Seen[report.Name()] = append(reports, report), slices.Index(report.Values(), isUp)
	}
	err := bif.Write(&file, reports...)
	r.check(err == nil, "%v", err)
	job.Source = file.String()
	want, seconds, ok := askPython[[]float64](r, "pyagrum_network.py", job)
	if !ok {
		r.print("pyAgrum", "not run: see -python", "", "5", "")
		return
	}
	r.check(math.Abs(want[0]-days[0].Chance(estimates, days[0].Values()[0])) < 1e-4, "pyAgrum has %v", want)
	r.compare("pyAgrum", 5, seconds/peerSteps*steps)
}

func raceStar(r *race) {
	var last discrete.Discrete[bool]
	r.ours(1, func() {
		hub, children := network.New("hub", firstRain), make([]network.Node, 40_000)
		for i := range children {
			children[i] = network.Bind("child", hub, umbrella)
		}
		beliefs := inferAll(r, children)
		for _, child := range children {
			last = child.(network.Var[bool]).Belief(beliefs)
		}
	})
	r.check(last.Equal(bind.Bind(firstRain, umbrella)), "a child has %v", last)
	r.within(2 * time.Second)
}

func raceGates(r *race) {
	var parts []network.Var[bool]
	var facts []network.Fact
	var beliefs *network.Beliefs
	r.ours(1, func() {
		parts, facts = independent(40, discrete.Bernoulli(97, 100)), nil
		random := rand.New(rand.NewPCG(1, 2))
		for range 7 {
			inputs := random.Perm(len(parts))[:30]
			facts = append(facts, network.Compute("gate", func(w *network.World) bool {
				return !slices.ContainsFunc(inputs, func(i int) bool { return !parts[i].In(w) })
			}).Is(false))
		}
		beliefs = inferAll(r, nil, facts...)
	})
	r.check(parts[0].Belief(beliefs).Equal(ask(r, parts[0], facts...)), "Query disagrees")
	r.within(time.Second)
}

func raceGrid(r *race) {
	const n = 40
	law := tenths(9, 2)
	var err error
	r.ours(1, func() {
		var cells []network.Var[bool]
		for i := range n * n {
			cells = append(cells, network.Define("cell", func(w *network.World) discrete.Discrete[bool] {
				return law((i >= n && cells[i-n].In(w)) != (i%n > 0 && cells[i-1].In(w)))
			}))
		}
		_, err = network.Query(context.Background(), cells[n*n-1])
	})
	r.check(errors.Is(err, discrete.ErrTooLarge), "the error is %v", err)
	r.within(time.Second)
}
