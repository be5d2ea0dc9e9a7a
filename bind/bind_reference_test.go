package bind_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
)

func matchesPosterior[T comparable](t *testing.T, d discrete.Discrete[T], id string) {
	t.Helper()
	proptest.MatchesAll(t, d.All(), id, "posterior")
	proptest.Matches(t, d.Evidence(), id, "evidence")
}

// perMille returns a coin whose chance depends on one fact.
func perMille(ifSo, ifNot int) func(bool) discrete.Discrete[bool] {
	return func(so bool) discrete.Discrete[bool] {
		if so {
			return discrete.Bernoulli(ifSo, 1000)
		}
		return discrete.Bernoulli(ifNot, 1000)
	}
}

func TestBirthday(t *testing.T) {
	const shared = -1
	distinct := bind.Iterate(discrete.Certain(0), 23, func(n int) discrete.Discrete[int] {
		if n == shared {
			return discrete.Certain(shared)
		}
		return discrete.Weighted([]int{shared, n + 1}, n, 365-n)
	})
	proptest.Matches(t, distinct.Prob(shared), "birthday_23", "p")
}

func TestBurglarAlarm(t *testing.T) {
	burglary, earthquake := discrete.Bernoulli(1, 1000), discrete.Bernoulli(2, 1000)
	alarm := map[bool]func(bool) discrete.Discrete[bool]{true: perMille(950, 940), false: perMille(290, 1)}
	john, mary := perMille(900, 50), perMille(700, 10)

	matchesPosterior(t, bind.Observe(burglary, func(burgled bool) discrete.Discrete[bool] {
		return bind.Bind(bind.Bind(earthquake, alarm[burgled]), func(rings bool) discrete.Discrete[bool] {
			return bind.Map2(john(rings), mary(rings), func(j, m bool) bool { return j && m })
		})
	}, true), "burglar-alarm")

	matchesPosterior(t, proptest.Must(bind.Do(func(p *bind.Path) bool {
		burgled := bind.Draw(p, burglary)
		rings := bind.Draw(p, alarm[burgled](bind.Draw(p, earthquake)))
		p.Observe(bind.Draw(p, john(rings)))
		p.Score(mary(rings).Prob(true))
		return burgled
	})), "burglar-alarm")
}

func TestMontyHall(t *testing.T) {
	doors := discrete.Between(1, 3)
	host := func(prize int) discrete.Discrete[int] {
		return doors.Given(func(door int) bool { return door != 1 && door != prize })
	}
	matchesPosterior(t, bind.Observe(doors, host, 3), "monty-hall")
	matchesPosterior(t, proptest.Must(bind.Do(func(p *bind.Path) int {
		prize := bind.Draw(p, doors)
		p.Observe(bind.Draw(p, host(prize)) == 3)
		return prize
	})), "monty-hall")
}

func TestMedicalTest(t *testing.T) {
	ill, positive := discrete.Bernoulli(1, 1000), perMille(990, 50)
	matchesPosterior(t, bind.Observe(ill, positive, true), "medical-test")
	proptest.Matches(t, proptest.Must(bind.Posterior(ill, positive, true, true)).Prob(true), "medical-test", "ill_after_two")
}

func TestUmbrella(t *testing.T) {
	const id = "umbrella-hmm-5"
	type week [5]bool
	seen, tomorrow, umbrella := week{true, true, false, true, true}, perMille(700, 300), perMille(900, 200)
	var filtered, smoothed []*big.Rat
	weeks := discrete.Certain(week{})
	for day := range seen {
		weeks = bind.SelectMany(weeks, func(w week) discrete.Discrete[bool] {
			if day == 0 {
				return bind.Observe(coin, umbrella, seen[day])
			}
			return bind.Observe(tomorrow(w[day-1]), umbrella, seen[day])
		}, func(w week, rain bool) week {
			w[day] = rain
			return w
		})
		filtered = append(filtered, weeks.ProbOf(func(w week) bool { return w[day] }))
	}
	for day := range seen {
		smoothed = append(smoothed, weeks.ProbOf(func(w week) bool { return w[day] }))
	}
	proptest.Equal(t, filtered, proptest.Answer[[]*big.Rat](t, id, "filtered"))
	proptest.Equal(t, smoothed, proptest.Answer[[]*big.Rat](t, id, "smoothed"))
	proptest.Equal(t, weeks.Modes(), []week{proptest.Answer[week](t, id, "map_path")})
	proptest.Matches(t, weeks.Prob(weeks.Modes()[0]), id, "map_probability")
	proptest.Matches(t, weeks.Evidence(), id, "evidence")
}

func TestObserveInOneBranch(t *testing.T) {
	matchesPosterior(t, bind.SelectMany(coin, func(heads bool) discrete.Discrete[bool] {
		return coin.Observe(func(second bool) bool { return second || !heads })
	}, func(first, _ bool) bool { return first }), "observe-in-one-branch")
}

func TestUnderflow(t *testing.T) {
	coins := map[string]discrete.Discrete[bool]{"1/3": discrete.Bernoulli(1, 3), "2/3": discrete.Bernoulli(2, 3)}
	flips := append(slices.Repeat([]bool{true, false}, 1000), true)
	matchesPosterior(t, bind.Observe(discrete.Uniform("1/3", "2/3"), func(name string) discrete.Discrete[bool] { return coins[name] }, flips...), "underflow")
}
