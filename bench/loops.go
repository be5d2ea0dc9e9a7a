package main

import (
	"context"
	"math/big"
	"strings"
	"time"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/bind/rates"
	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/models"
)

var loopRows = []row{
	{"Until, gambler's ruin, 499 states", func(r *race) {
		raceUntil(r, 10, 499, func(chips int) discrete.Discrete[int] {
			// States count from 0, so the two ends are 499 and 500.
			return discrete.Weighted([]int{chips + 1, (chips + 500) % 501}, 18, 19)
		})
	}},
	{"Until, dense chain of 200", func(r *race) {
		var steps []discrete.Discrete[int]
		for s := range uint64(200) {
			steps = append(steps, tenBit(202, s))
		}
		raceUntil(r, 1, 200, func(s int) discrete.Discrete[int] { return steps[s] })
	}},
	{"Until, Risk with 30 armies a side", raceRisk},
	{"Until, nand 40/3 (3 million states)", func(r *race) {
		var end bind.Ending[models.Bundle]
		r.onceWithin(6*time.Second, 700e6, func() { end = until(r, models.Nand(40, 3)) })
		reliable := end.Final.ProbOf(func(b models.Bundle) bool { return b.Ones < 4 })
		r.check(strings.HasPrefix(reliable.String(), "2997574477297106793611689116870974691"), "QVBS disagrees")
	}},
	{"Until, gambler's ruin, 15,000 states", func(r *race) {
		end := raceGrowth(r, 15_000, models.Ruin)
		r.check(end.Final.Weight(15_000).Cmp(power(18, 7500)) == 0 && end.Final.Weight(0).Cmp(power(19, 7500)) == 0, "wrong odds")
	}},
	{"Until, a streak of 15,000", func(r *race) {
		tenths := new(big.Rat).SetFrac(power(10, 15_000), power(9, 15_000))
		want := tenths.Mul(tenths.Sub(tenths, big.NewRat(1, 1)), big.NewRat(10, 1))
		r.check(raceGrowth(r, 15_000, models.Streak).MeanSteps.Cmp(want) == 0, "wrong mean")
	}},
	{"Until, a 100 × 100 walk with drift", func(r *race) {
		c := models.Grid(100, 4, 1, 3, 2)
		var end bind.Ending[[2]int]
		r.ours(1, func() { end = until(r, c) })
		// Wald's identity: each step goes 3/10 east on average.
		east := discrete.Mean(bind.Map(end.Final, func(at [2]int) int { return at[0] - 100/3 }))
		r.check(east.Mul(east, big.NewRat(10, 3)).Cmp(end.MeanSteps) == 0, "the distance and the steps disagree")
		r.within(7500 * time.Millisecond)
	}},
	{"rates.Stationary, 1,000 machines and one mender", func(r *race) {
		const machines, lifetime = 1000, 1200 // in times of a repair
		jumps := func(down int) []rates.Jump[int] {
			return []rates.Jump[int]{{To: down + 1, Rate: big.NewRat(int64(machines-down), lifetime)}, {To: max(down-1, 0), Rate: big.NewRat(1, 1)}}
		}
		var down discrete.Discrete[int]
		var err error
		r.ours(1, func() { down, err = rates.Stationary(context.Background(), discrete.Certain(0), jumps) })
		r.check(err == nil, "%v", err)
		failures := discrete.Expect(down, func(n int) *big.Rat { return jumps(n)[0].Rate })
		r.check(failures.Cmp(discrete.AtLeast(down, 1)) == 0, "failures and repairs do not balance")
		r.within(50 * time.Millisecond)
	}},
}

func until[S comparable](r *race, c models.Chain[S]) bind.Ending[S] {
	end, err := bind.Until(context.Background(), c.Start, c.Step, c.Done)
	r.check(err == nil, "%v", err)
	return end
}

// raceGrowth holds a chain of n states to 12 times the time of one a third as long.
func raceGrowth(r *race, n int, chain func(int) models.Chain[int]) (end bind.Ending[int]) {
	third := best(func() { until(r, chain(n/3)) })
	r.ours(1, func() { end = until(r, chain(n)) })
	r.print("a third of the states", r.each(third), "", r.each(12*third), verdict(r.seconds <= 12*third))
	return end
}

// raceUntil runs from the middle of the states 0 to n-1 until it leaves them,
// and compares the chance of leaving by state n.
func raceUntil(r *race, target float64, n int, step func(int) discrete.Discrete[int]) {
	var end bind.Ending[int]
	var err error
	r.ours(1, func() {
		end, err = bind.Until(context.Background(), discrete.Certain(n/2), step, func(s int) bool { return s >= n })
	})
	r.check(err == nil, "%v", err)

	steps := make([]discrete.Discrete[int], n)
	for s := range steps {
		steps[s] = step(s)
	}
	want, ok := againstPython[[2]*big.Rat](r, "FLINT", target, "flint_until.py", steps)
	if ok {
		r.check(end.Final.Prob(n).Cmp(want[0]) == 0 && end.MeanSteps.Cmp(want[1]) == 0, "FLINT disagrees")
	}
}

type armies struct{ attack, defence int }

// riskRound pairs the dice from the top, and returns the armies that each side loses.
func riskRound(rolled armies) discrete.Discrete[armies] {
	type tally struct{ seen, lost armies }
	pairs := min(rolled.attack, rolled.defence)
	a, d := dice.Roll(rolled.attack, dice.D(6)), dice.Roll(rolled.defence, dice.D(6))
	return bind.Map(dice.Versus(a, d, dice.Descending, tally{}, func(t tally, _, attack, defence int) tally {
		open := func(seen int) int { return max(0, min(seen, pairs)-t.lost.attack-t.lost.defence) }
		t.seen = armies{t.seen.attack + attack, t.seen.defence + defence}
		t.lost.attack += open(t.seen.defence) // ties go to the defence
		t.lost.defence += open(t.seen.attack)
		return t
	}), func(t tally) armies { return t.lost })
}

func raceRisk(r *race) {
	var rounds [4][3]discrete.Discrete[armies]
	for i := range 6 {
		rounds[1+i/2][1+i%2] = riskRound(armies{1 + i/2, 1 + i%2})
	}
	r.check(rounds[3][2].Prob(armies{0, 2}).Cmp(big.NewRat(2890, 7776)) == 0, "a round is %v", rounds[3][2])
	over := func(a armies) bool { return a.attack == 0 || a.defence == 0 }
	fight := func(a armies) discrete.Discrete[armies] {
		if over(a) {
			return discrete.Certain(a)
		}
		return bind.Map(rounds[min(a.attack, 3)][min(a.defence, 2)], func(lost armies) armies {
			return armies{a.attack - lost.attack, a.defence - lost.defence}
		})
	}
	start := discrete.Certain(armies{30, 30})
	var end bind.Ending[armies]
	var err error
	r.ours(1, func() { end, err = bind.Until(context.Background(), start, fight, over) })
	r.check(err == nil && end.Final.Equal(bind.Iterate(start, 60, fight)), "Iterate disagrees (%v)", err)
	r.within(10 * time.Millisecond)
}
