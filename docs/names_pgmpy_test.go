//go:build full

package docs_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/network"
	"github.com/odds/odds/network/bif"
)

func TestNamesFromPgmpy(t *testing.T) {
	// In 20ths, (a, b) is (1, 1) with 8, (2, 1) with 6 and (2, 2) with 6.
	a := network.New("a", counted(1, 2, 3))
	b := network.Bind("b", a, func(a int) ints { return discrete.Between(1, a) })
	sum := network.Define("sum", func(w *network.World) ints { return discrete.Certain(a.In(w) + b.In(w)) })
	ctx := t.Context()

	t.Run("query", func(t *testing.T) {
		proptest.Equal(t, proptest.Must(network.Query(ctx, a, b.Is(1))).Normalize(), counted(1, 4, 3))
		beliefs := proptest.Must(network.Infer(ctx, []network.Node{b, sum}))
		proptest.Equal(t, b.Belief(beliefs), counted(1, 7, 3))
		proptest.Equal(t, sum.Belief(beliefs), counted(2, 4, 3, 3))
		pair := network.Compute("pair", func(w *network.World) [2]int { return [2]int{a.In(w), b.In(w)} })
		chance(t, proptest.Must(network.Query(ctx, pair)).Prob([2]int{2, 1}), "3/10")
	})
	t.Run("virtual_evidence", func(t *testing.T) {
		report := b.Score(func(b int) *big.Rat { return big.NewRat(int64(b), 3) })
		proptest.Equal(t, proptest.Must(network.Query(ctx, a, report)).Normalize(), counted(1, 4, 9))
	})
	t.Run("do", func(t *testing.T) {
		proptest.Equal(t, proptest.Must(network.Query(ctx, sum, b.Force(2))), counted(3, 2, 3))
	})
	t.Run("map_query", func(t *testing.T) {
		world, _, err := network.Explain(ctx, []network.Node{a, b})
		proptest.Equal(t, err, nil)
		proptest.Equal(t, a.In(world), 1)
		proptest.Equal(t, proptest.Must(network.Query(ctx, a)).Modes(), []int{2})
	})
	t.Run("get_state_probability", func(t *testing.T) {
		chance(t, proptest.Must(network.Query(ctx, sum, a.Is(2), b.Is(1))).Evidence(), "3/10")
	})
	t.Run("simulate", func(t *testing.T) {
		proptest.Equal(t, drawn(func(src rand.Source) int { return sum.In(network.Sample(src, sum)) }), []int{2, 3, 4})
	})
	t.Run("rejection_sample", func(t *testing.T) {
		worlds := proptest.Must(network.NewSampler(ctx, []network.Node{sum}, b.Is(1)))
		proptest.Equal(t, drawn(func(src rand.Source) int { return sum.In(worlds.Sample(src)) }), []int{2, 3})
	})
	t.Run("BeliefPropagation", func(t *testing.T) {
		estimates := proptest.Must(network.Estimate(ctx, nil, b.Is(1)))
		proptest.Equal(t, a.Chance(estimates, 1), 4.0/7, cmpopts.EquateApprox(1e-9, 0))
	})
	t.Run("get_parents", func(t *testing.T) {
		proptest.Equal(t, slices.Equal(sum.Parents(), []network.Node{a, b}), true)
	})
	t.Run("BIFWriter", func(t *testing.T) {
		var file strings.Builder
		proptest.Equal(t, bif.Write(&file, sum), nil)
		again := proptest.Must(proptest.Must(bif.Read(strings.NewReader(file.String()))).Var("sum"))
		chance(t, proptest.Must(network.Query(ctx, again)).Prob("2"), "2/5")
	})
	t.Run("to_graphviz", func(t *testing.T) {
		var dot strings.Builder
		proptest.Equal(t, network.WriteDOT(&dot, sum), nil)
		proptest.Equal(t, strings.Count(dot.String(), "->"), 3)
	})
	t.Run("BIFReader", func(t *testing.T) {
		file := `network n {} variable rain { type discrete [2] { yes, no }; } probability ( rain ) { table 0.2, 0.8; }`
		rain := proptest.Must(proptest.Must(bif.Read(strings.NewReader(file))).Var("rain"))
		chance(t, proptest.Must(network.Query(ctx, rain)).Prob("yes"), "1/5")
	})
}
