package main

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/sampling"
)

var aliasRows = []row{
	{"Alias.Sample, 10 outcomes", func(r *race) { raceAlias(r, 10, 4, sampleEach) }},
	{"Alias.Sample, 1,000 outcomes", func(r *race) { raceAlias(r, 1000, 12, sampleEach) }},
	{"Alias.Sample, 1,000,000 outcomes", func(r *race) { raceAlias(r, 1e6, 4, sampleEach) }},
	{"Alias.Fill, 1,000,000 outcomes", func(r *race) { raceAlias(r, 1e6, 15, (*sampling.Alias[int]).Fill) }},
}

func sampleEach(a *sampling.Alias[int], src rand.Source, dst []int) {
	for i := range dst {
		dst[i] = a.Sample(src)
	}
}

func raceAlias(r *race, outcomes int, target float64, fill func(*sampling.Alias[int], rand.Source, []int)) {
	d, draws := tenBit(outcomes, 1), make([]int, 1<<20)
	alias, err := sampling.NewAlias(d)
	r.check(err == nil, "%v", err)
	r.ours(len(draws), func() { fill(alias, rand.NewPCG(1, 2), draws) })
	err = discretetest.Fits(d, slices.Values(draws))
	r.check(err == nil, "%v", err)

	var ws []float64
	for _, w := range d.Weights() {
		ws = append(ws, float64(w.Int64()))
	}
	peer := distuv.NewCategorical(ws, rand.NewPCG(1, 2))
	r.against("gonum", target, func() {
		for i := range draws {
			draws[i] = int(peer.Rand())
		}
	})
}
