package network

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/network/internal/infer"
	"github.com/odds/odds/sampling"
)

// Sample returns one exact draw of nodes and all their ancestors, with no facts.
// It draws each variable after its parents, so it is quick even for a network
// that is too tangled to query. A nil src means the default source.
func Sample(src rand.Source, nodes ...Node) *World {
	defer halt.Panic("network.Sample")
	vs, _ := ask(context.Background(), nodes, nil)
	return &World{vars: vs, values: infer.Forward(src, vs, slices.Repeat([]int32{-1}, len(vs)))}
}

// NewSampler returns a sampler of worlds, given the facts. Its draws are exact and
// independent, and however rare the facts are, each costs about as much as one of [Sample].
// Goroutines may share it.
//
// A world covers what [Infer] does, and the errors are Infer's. Setting up takes about
// as long as a [Query], and ctx governs only that.
func NewSampler(ctx context.Context, nodes []Node, facts ...Fact) (sampler sampling.Sampler[*World], err error) {
	defer halt.Return("network.NewSampler", &err)
	vs, known := ask(ctx, nodes, facts)
	inner := infer.NewSampler(ctx, vs, known)
	return sampling.Func[*World](func(src rand.Source) *World { return &World{vars: vs, values: inner.Draw(src)} }), nil
}
