package network

import (
	"math/rand/v2"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/pmf"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/sampling"
)

// Sample returns one exact draw of nodes and all their ancestors, with no facts.
// It draws each variable after its parents, so it is quick even for a network
// that is too tangled to query. A nil src means the default source.
func Sample(src rand.Source, nodes ...Node) *World {
	vs, err := ancestry(nodes)
	fault.Op("network.Sample").Check(err)
	values := make(map[*graph.Variable]int, len(vs))
	var given []int32
	for _, v := range vs {
		given = given[:0]
		for _, parent := range v.Law.Given {
			given = append(given, int32(values[parent]))
		}
		row := v.Law.Row(given)
		values[v] = int(sampling.Pick(src, discrete.Discrete[int32](pmf.New(row.Values, row.Weights))))
	}
	return worldOf(visible(vs), values)
}
