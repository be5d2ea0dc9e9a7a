package main

import (
	"github.com/odds/odds/bind"
	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
)

// smallRows are models of the size that people write by hand, beside the monad over maps of floats.
var smallRows = []row{
	{"Small Bind, 2 × 2", func(r *race) {
		ill, tests := discrete.Bernoulli(1, 100), [2]discrete.Discrete[bool]{discrete.Bernoulli(1, 20), discrete.Bernoulli(95, 100)}
		floatIll, floatTests := toFloats(ill), [2]floatMap[bool]{toFloats(tests[0]), toFloats(tests[1])}
		raceSmall(r, 2, 10_000, func() discrete.Discrete[bool] {
			return bind.Bind(ill, func(ill bool) discrete.Discrete[bool] { return tests[oneIf(ill)] })
		}, func() floatMap[bool] {
			return bindFloats(floatIll, func(ill bool) floatMap[bool] { return floatTests[oneIf(ill)] })
		})
	}},
	{"Small Bind, 3d6 nested", func(r *race) {
		type ints = discrete.Discrete[int]
		floatDie := toFloats(d6)
		raceSmall(r, 2, 100, func() ints {
			return bind.Bind(d6, func(a int) ints {
				return bind.Bind(d6, func(b int) ints { return bind.Bind(d6, func(c int) ints { return discrete.Certain(a + b + c) }) })
			})
		}, func() floatMap[int] {
			return bindFloats(floatDie, func(a int) floatMap[int] {
				return bindFloats(floatDie, func(b int) floatMap[int] {
					return bindFloats(floatDie, func(c int) floatMap[int] { return floatMap[int]{a + b + c: 1} })
				})
			})
		})
	}},
	{"Small Bind, a d20 with Observe inside", func(r *race) {
		floatDie := toFloats(d20)
		raceSmall(r, 2, 200, func() discrete.Discrete[int] {
			return bind.Bind(d20, func(a int) discrete.Discrete[int] { return d20.Observe(func(b int) bool { return b <= a }) })
		}, func() floatMap[int] {
			return bindFloats(floatDie, func(a int) floatMap[int] {
				return observeFloats(floatDie, func(b int) bool { return b <= a })
			})
		})
	}},
	{"Small Map, a d20 to a struct", func(r *race) {
		floatDie, hit := toFloats(d20), func(roll int) duel { return duel{10, 10 - roll/5, roll == 20} }
		raceSmall(r, 1.5, 5000, func() discrete.Discrete[duel] { return bind.Map(d20, hit) }, func() floatMap[duel] { return mapFloats(floatDie, hit) })
	}},
	{"Small Map2, 2 × 2", func(r *race) {
		raceMap2(r, 10_000, discrete.Bernoulli(1, 3), func(a, b bool) bool { return a && b })
	}},
	{"Small Map2, 2d6 to an array", func(r *race) {
		raceMap2(r, 2000, d6, func(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} })
	}},
	{"Small Map2, 52 × 52 cards", func(r *race) {
		type card struct {
			suit string
			rank int
		}
		deck := bind.Map2(discrete.Uniform("clubs", "diamonds", "hearts", "spades"), dice.D(13), func(s string, n int) card { return card{s, n} })
		raceMap2(r, 20, deck, func(a, b card) [2]card { return [2]card{a, b} })
	}},
	{"Small Fold, a duel of 20 rounds", func(r *race) {
		raceFold(r, 2, 1, duel{40, 40, false}, 20, d20, func(s duel, roll int) duel {
			switch {
			case s.hero <= 0 || s.orc <= 0:
			case roll > 10:
				s.orc, s.stunned = s.orc-(roll-10), roll == 20
			case s.stunned:
				s.stunned = false
			default:
				s.hero -= roll / 2
			}
			return s
		})
	}},
	{"Small Fold, 12 dice to an array", func(r *race) {
		raceFold(r, 1.5, 2, [6]int8{}, 12, d6, func(counts [6]int8, roll int) [6]int8 { counts[roll-1]++; return counts })
	}},
	{"Small Fold, the last 4 of 30 letters", func(r *race) {
		letters := discrete.Weighted([]string{"A", "C", "G", "T"}, 3, 2, 2, 3)
		raceFold(r, 1.2, 4, "", 30, letters, func(last, letter string) string { last += letter; return last[max(0, len(last)-4):] })
	}},
	{"Small Do, 20 coins", func(r *race) {
		coin := discrete.Between(0, 1)
		raceReplay(r, 0.25, 20, func() discrete.Discrete[int] { return coin })
	}},
	{"Small Do, 6d6, each built inside", func(r *race) {
		raceReplay(r, 0.2, 6, func() discrete.Discrete[int] { return dice.D(6) })
	}},
}

var d6, d20 = dice.D(6), dice.D(20)

type duel struct {
	hero, orc int
	stunned   bool
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// raceSmall times that many calls of each side together, so that collecting their garbage counts.
func raceSmall[T comparable](r *race, target float64, calls int, ours func() discrete.Discrete[T], theirs func() floatMap[T]) {
	var got discrete.Discrete[T]
	var rounded floatMap[T]
	r.ours(calls, func() {
		for range calls {
			got = ours()
		}
	})
	r.against("float map", target, func() {
		for range calls {
			rounded = theirs()
		}
	})
	r.check(rounded.matches(got), "the float map disagrees")
}

func raceMap2[A, B comparable](r *race, calls int, d discrete.Discrete[A], f func(A, A) B) {
	floats := toFloats(d)
	raceSmall(r, 2, calls, func() discrete.Discrete[B] { return bind.Map2(d, d, f) }, func() floatMap[B] { return map2Floats(floats, floats, f) })
}

// raceFold carries a state through that many draws from d.
func raceFold[S, X comparable](r *race, target float64, calls int, start S, steps int, d discrete.Discrete[X], next func(S, X) S) {
	floats := toFloats(d)
	raceSmall(r, target, calls, func() discrete.Discrete[S] {
		return bind.Fold(discrete.Certain(start), make([]struct{}, steps), func(s S, _ struct{}) discrete.Discrete[S] {
			return bind.Map(d, func(x X) S { return next(s, x) })
		})
	}, func() floatMap[S] {
		states := floatMap[S]{start: 1}
		for range steps {
			states = bindFloats(states, func(s S) floatMap[S] { return mapFloats(floats, func(x X) S { return next(s, x) }) })
		}
		return states
	})
}

// raceReplay sums that many draws from what die returns. The peer's die is built once.
func raceReplay(r *race, target float64, draws int, die func() discrete.Discrete[int]) {
	var got discrete.Discrete[int]
	r.ours(1, func() {
		got, _ = bind.Do(func(p *bind.Path) (sum int) {
			for range draws {
				sum += bind.Draw(p, die())
			}
			return sum
		})
	})
	var rounded floatMap[int]
	faces := toFloatList(die())
	r.against("float replay", target, func() {
		rounded = replayFloats(func(p *floatPath) (sum int) {
			for range draws {
				sum += p.draw(faces)
			}
			return sum
		})
	})
	r.check(rounded.matches(got), "the replay disagrees")
}
