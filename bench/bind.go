package main

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"strconv"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

var bindRows = []row{
	{"Bind 1000 × 1000, shifted supports", func(r *race) {
		kernel := tenBit(1000, 1)
		raceBind(r, tenBit(1000, 2), 150, 3, func(a int) discrete.Discrete[int] { return discrete.Shift(kernel, a) })
	}},
	{"Bind 1000 × 1000, strings, shuffled", func(r *race) {
		kernel, random := tenBit(1000, 1), rand.New(rand.NewPCG(3, 0))
		raceBind(r, tenBit(1000, 2), 30, 1, func(a int) discrete.Discrete[string] {
			var names []string
			var ws []*big.Int
			for _, b := range random.Perm(kernel.Len()) {
				names, ws = append(names, "outcome "+strconv.Itoa(a+b)), append(ws, kernel.Weight(b))
			}
			d, err := discrete.FromBigInts(names, ws)
			r.check(err == nil, "%v", err)
			return d
		})
	}},
	{"Bind of Between(0, i), i < 1000", func(r *race) {
		raceBind(r, discrete.Between(0, 999), 200, 1, func(i int) discrete.Discrete[int] { return discrete.Between(0, i) })
	}},
	{"200 steps of a walk by Bind, a new Weighted each", raceWalk},
}

// tenBit returns a distribution over 0 to n-1 with random weights below 2^10.
func tenBit(n int, seed uint64) discrete.Discrete[int] {
	random, ws := rand.New(rand.NewPCG(seed, 0)), make([]int, n)
	for i := range ws {
		ws[i] = 1 + random.IntN(1023)
	}
	return discrete.Weighted(discrete.Between(0, n-1).Support(), ws...)
}

// raceBind builds every side's branches before it starts the clock.
func raceBind[B comparable](r *race, prior discrete.Discrete[int], overRats, overFloats float64, build func(int) discrete.Discrete[B]) {
	branches := make([]discrete.Discrete[B], prior.Len())
	for a := range branches {
		branches[a] = build(a)
	}
	var got discrete.Discrete[B]
	r.ours(1, func() { got = bind.Bind(prior, func(a int) discrete.Discrete[B] { return branches[a] }) })

	rats, floats := make([]ratMap[B], len(branches)), make([]floatMap[B], len(branches))
	for a, d := range branches {
		rats[a], floats[a] = maps.Collect(d.All()), toFloats(d)
	}
	ratPrior, floatPrior := maps.Collect(prior.All()), toFloats(prior)
	var exact ratMap[B]
	r.against("Rat map", overRats, func() { exact = bindRats(ratPrior, func(a int) ratMap[B] { return rats[a] }) })
	r.check(exact.matches(got), "the Rat map disagrees")
	var rounded floatMap[B]
	r.against("float map", overFloats, func() { rounded = bindFloats(floatPrior, func(a int) floatMap[B] { return floats[a] }) })
	r.check(rounded.matches(got), "the float map disagrees")
}

func raceWalk(r *race) {
	var got discrete.Discrete[int]
	r.ours(1, func() {
		got = discrete.Certain(0)
		for range 200 {
			got = bind.Bind(got, func(at int) discrete.Discrete[int] { return discrete.Weighted([]int{at - 1, at, at + 1}, 2, 1, 3) })
		}
	})
	var exact ratMap[int]
	r.against("Rat map", 35, func() {
		exact = ratMap[int]{0: big.NewRat(1, 1)}
		for range 200 {
			exact = bindRats(exact, func(at int) ratMap[int] {
				return ratMap[int]{at - 1: big.NewRat(2, 6), at: big.NewRat(1, 6), at + 1: big.NewRat(3, 6)}
			})
		}
	})
	r.check(exact.matches(got), "the Rat map disagrees")
}
