package plan

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/testkit/proptest"
)

var ctx = context.Background()

func noHints() [][]int32 { return nil }

// drawProblem returns dense tables, one for each variable and some before it.
func drawProblem(t *rapid.T) *Problem {
	p := &Problem{Sizes: rapid.SliceOfN(rapid.IntRange(2, 5), 8, 24).Draw(t, "sizes"), Leaves: []Shape{{Entries: 1}}}
	p.Keep = rapid.Int32Range(-1, int32(len(p.Sizes)-1)).Draw(t, "keep")
	p.Goal = rapid.SampledFrom([]Goal{Total, Marginals, Draws, Maximum}).Draw(t, "goal")
	p.InFloats = rapid.Bool().Draw(t, "floats")
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	for v := range p.Sizes {
		scope := []int32{int32(v)}
		for _, parent := range random.Perm(v)[:min(v, random.IntN(4))] {
			scope = append(scope, int32(parent))
		}
		p.Leaves = append(p.Leaves, Shape{Scope: scope, Entries: p.size(scope), Bits: float64(random.IntN(200))})
	}
	return p
}

func TestEachVariableIsSummedOutJustWhenNoOtherTableHasIt(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		problem := drawProblem(t)
		draft := problem.Draft(ctx, noHints)
		first := draft.Nanos
		p := draft.Finish(ctx)
		if p.Nanos > first {
			t.Fatalf("the search raised the cost from %g to %g", first, p.Nanos)
		}
		waiting := map[int32]bool{}
		for n := Unit + 1; n < len(p.Leaves); n++ {
			waiting[int32(n)] = true
		}
		for n := len(p.Leaves); n < len(p.Tables); n++ {
			table := p.Tables[n]
			for _, factor := range []int32{table.X, table.Y} {
				proptest.Equal(t, waiting[factor], factor != Unit)
				delete(waiting, factor)
			}
			var taken uint64
			for _, v := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Tables[table.X].Scope, p.Tables[table.Y].Scope)))) {
				needed := v == p.Keep
				for other := range waiting {
					needed = needed || slices.Contains(p.Tables[other].Scope, v)
				}
				proptest.Equal(t, slices.Contains(table.Scope, v), needed)
				proptest.Equal(t, taken&p.Fields[v], 0)
				taken |= p.Fields[v]
			}
			waiting[int32(n)] = true
		}
		proptest.Equal(t, len(waiting), len(p.Roots))
		if bound := p.Bound(ctx); bound.Bytes != p.Bytes {
			t.Fatalf("with no zeros, the bound is %g bytes but the estimate %g", bound.Bytes, p.Bytes)
		}
	})
}

func TestTheOrderTakesTheLeastFill(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		p := drawProblem(t)
		n := int32(len(p.Sizes))
		joined, gone := map[[2]int32]bool{}, map[int32]bool{}
		join := func(vs []int32) {
			for _, a := range vs {
				for _, b := range vs {
					joined[[2]int32{a, b}] = a != b
				}
			}
		}
		fill := func(v int32) (neighbours []int32, weight int) {
			for a := range n {
				if !gone[a] && joined[[2]int32{v, a}] {
					for _, b := range neighbours {
						if !joined[[2]int32{a, b}] {
							weight += p.Sizes[a] * p.Sizes[b]
						}
					}
					neighbours = append(neighbours, a)
				}
			}
			return neighbours, weight
		}
		for _, leaf := range p.Leaves {
			join(leaf.Scope)
		}
		order := p.order(ctx, nil)
		for i, v := range order {
			neighbours, least := fill(v)
			for _, later := range order[i:] {
				if _, other := fill(later); other < least {
					t.Fatalf("took %d with fill %d, before %d with %d", v, least, later, other)
				}
			}
			join(neighbours)
			gone[v] = true
		}
	})
}

func TestAnOrderHasEveryVariableHoweverDenseTheGraph(t *testing.T) {
	const n = keyBits + 5
	p := &Problem{Sizes: slices.Repeat([]int{2}, n), Keep: 3, Leaves: []Shape{{Entries: 1}}}
	var want []int32
	for a := range int32(n) {
		for b := range a {
			p.Leaves = append(p.Leaves, Shape{Scope: []int32{a, b}, Entries: 4, Bits: 1000})
		}
		want = append(want, a)
	}
	proptest.Equal(t, slices.Sorted(slices.Values(p.order(ctx, nil))), slices.Delete(want, 3, 4))
	for _, p.Goal = range []Goal{Total, Marginals} {
		proptest.Equal(t, p.Draft(ctx, noHints).Nanos, math.Inf(1))
	}
}

// Long numbers on one end of a chain should be multiplied in last, which no order of elimination knows.
func TestAnnealingSeesTheLengthsOfNumbers(t *testing.T) {
	const n, size = 30, 40
	p := &Problem{Sizes: slices.Repeat([]int{size}, n), Keep: -1, Leaves: []Shape{{Entries: 1}}}
	for v := range int32(n - 1) {
		p.Leaves = append(p.Leaves, Shape{Scope: []int32{v, v + 1}, Entries: size * size, Bits: 10})
	}
	p.Leaves = append(p.Leaves, Shape{Scope: []int32{0}, Entries: size, Bits: 1e5}, Shape{Scope: []int32{n - 1}, Entries: size, Bits: 10})
	draft := p.Draft(ctx, noHints)
	if annealed := draft.annealed(ctx, rand.New(rand.NewPCG(1, 2))); annealed.Nanos > draft.Nanos/2 {
		t.Fatalf("annealing took the cost from %g only to %g", draft.Nanos, annealed.Nanos)
	}
}
