package bif_test

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/capped"
	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/network"
	"github.com/odds/odds/network/bif"
)

func written(nodes ...network.Node) string {
	var file strings.Builder
	return proptest.Must(&file, bif.Write(&file, nodes...)).String()
}

// checkRoundTrip holds that nodes, each a Var[string], read back with the same states, parents and chances.
func checkRoundTrip(t proptest.T, nodes ...network.Node) {
	t.Helper()
	again, err := read(written(nodes...))
	proptest.Equal(t, err, nil)
	for _, node := range nodes {
		v, twin := node.(network.Var[string]), proptest.Must(again.Var(node.Name()))
		proptest.Equal(t, twin.Values(), v.Values())
		proptest.Equal(t, slices.EqualFunc(twin.Parents(), v.Parents(), func(a, b network.Node) bool { return a.Name() == b.Name() }), true)
		proptest.Equal(t, belief(again, v.Name()), proptest.Must(network.Query(context.Background(), v)))
	}
}

// awkward are pieces of names that mean something in BIF.
var awkward = strings.Split("{ } ( ) [ ] , ; | // /* */ / * < table default property variable network probability 0.5 % \\ é \t \x01 \x85 \u00a0 \uFEFF", " ")

func TestWhatIsWrittenReadsBack(t *testing.T) {
	name := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(append(awkward, " ", "a")), 0, 3), func(pieces []string) string { return strings.Join(pieces, "") })
	proptest.Check(t, func(t *rapid.T) {
		var nodes []network.Node
		for _, own := range rapid.SliceOfNDistinct(name, 1, 5, rapid.ID).Draw(t, "names") {
			states := rapid.SliceOfNDistinct(name, 1, 3, rapid.ID).Draw(t, "states")
			var rows [3]discrete.Discrete[string]
			for i := range rows {
				some := states[rapid.IntRange(0, len(states)-1).Draw(t, "first"):]
				rows[i] = proptest.Must(discrete.FromBigInts(some, rapid.SliceOfN(gen.Weight(), len(some), len(some)).Draw(t, "weights")))
			}
			parents := rapid.Permutation(nodes).Draw(t, "parents")
			nodes = append(nodes, network.Define(own, func(w *network.World) discrete.Discrete[string] {
				row := 0
				for i := 0; i < len(parents) && row < 2; i++ { // stopping early makes hidden variables
					row += len(parents[i].(network.Var[string]).In(w)) % 2
				}
				return rows[row]
			}))
		}
		checkRoundTrip(t, nodes...)
		for _, row := range regexp.MustCompile(`(?m)^  (?:table|\(.*\)) ([\d., ]+);$`).FindAllStringSubmatch(written(nodes...), -1) {
			short := big.NewRat(1, 1)
			for number := range strings.SplitSeq(row[1], ", ") {
				chance, _ := new(big.Rat).SetString(number)
				short.Sub(short, chance)
			}
			if short.Sign() < 0 || short.Cmp(big.NewRat(1, 1e15)) > 0 {
				t.Fatalf("the row %s falls short of 1 by %v", row[1], short)
			}
		}
	})
}

// The stored file must always open, with these chances.
func TestAStoredFile(t *testing.T) {
	die := network.New("die", discrete.Uniform(1, 2, 3))
	coin := network.New("fair coin", discrete.Weighted([]string{"heads", "(edge)", ""}, 3, 1, 3))
	sum := network.Fold("sum", 0, []network.Var[int]{die, die}, func(sum, x int) int { return sum + x })
	win := network.Define("win", func(w *network.World) discrete.Discrete[bool] {
		if coin.In(w) == "heads" {
			return discrete.Bernoulli(sum.In(w), 7)
		}
		return discrete.Certain(false)
	})
	stored := sample("written/v1.bif")
	proptest.Equal(t, belief(proptest.Must(read(stored)), "win").Prob("true"), big.NewRat(12, 49))
	proptest.Equal(t, written(win), strings.ReplaceAll(stored, "\r\n", "\n"))
}

func TestWhatCannotBeWritten(t *testing.T) {
	fair := discrete.Bernoulli(1, 2)
	a := network.New("a", fair)
	var parts []network.Var[bool]
	for i := range 40 {
		parts = append(parts, network.New(fmt.Sprint("part", i), fair))
	}
	rare := func(places int64) network.Node {
		return network.New("rare", discrete.BernoulliRat(new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(places), nil))))
	}
	proptest.Must(read(written(rare(5000))))
	for _, c := range []struct {
		nodes    []network.Node
		sentinel error
		phrase   string
	}{
		{nil, discrete.ErrInvalid, "no nodes"},
		{[]network.Node{a, (*network.Var[int])(nil)}, discrete.ErrInvalid, "index 1"},
		{[]network.Node{network.Bind("a", a, discrete.Certain)}, discrete.ErrInvalid, "two of the variables are called a"},
		{[]network.Node{network.New("b", discrete.Uniform[any](1, "1"))}, discrete.ErrInvalid, "two of the states of b are called 1"},
		{[]network.Node{a, network.New(`5"`, fair)}, discrete.ErrInvalid, "has a quote"},
		{[]network.Node{network.New("b", discrete.Certain("x\ny"))}, discrete.ErrInvalid, "among the states of b"},
		{[]network.Node{network.New("\x00", fair)}, discrete.ErrInvalid, "zero byte"},
		{[]network.Node{rare(5001)}, discrete.ErrTooLarge, "5000 decimal places"},
		{[]network.Node{network.Fold("all", true, parts, func(all, up bool) bool { return all && up })}, discrete.ErrTooLarge, "all has 1099511627776 rows"},
	} {
		var file strings.Builder
		proptest.Fails(t, bif.Write(&file, c.nodes...), c.sentinel, "bif.Write", c.phrase)
		proptest.Equal(t, file.Len(), 0)
	}
	proptest.Fails(t, bif.Write(nil, a), discrete.ErrInvalid, "w is nil")
	r, w := io.Pipe()
	r.Close()
	proptest.Fails(t, bif.Write(w, a), io.ErrClosedPipe, "bif.Write")
}

func TestLongLabelsCannotPassWhatReadTakes(t *testing.T) {
	capped.Slow(t, 1<<30, func() {
		long, n := network.New("long", discrete.Certain(strings.Repeat("x", 1<<20))), network.New("n", discrete.Between(1, 200))
		both := network.Compute("both", func(w *network.World) bool { return len(long.In(w)) > n.In(w) })
		proptest.Fails(t, bif.Write(io.Discard, both), discrete.ErrTooLarge, "128 MiB")
	})
}
