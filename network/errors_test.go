package network_test

import (
	"context"
	"io"
	"math"
	"math/big"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/network"
)

func TestBadFacts(t *testing.T) {
	sky := network.New("sky", discrete.Uniform("clear", "grey"))
	die := network.New("die", discrete.Between(1000, 1999))
	anything := network.New("anything", discrete.Uniform[any](1, "one"))
	var zero network.Var[string]
	for _, c := range []struct {
		fact    network.Fact
		phrases []string
	}{
		{sky.Is("gray"), []string{"Var.Is", "sky has no value gray", "clear, grey"}},
		{sky.Force("gray"), []string{"Var.Force", "clear, grey"}},
		{die.Is(19870), []string{" 1987, ", "and 960 more"}},
		{anything.Is([]int{1}), []string{"cannot be hashed"}},
		{sky.Meets(nil), []string{"event is nil"}},
		{sky.Score(nil), []string{"chance is nil"}},
		{sky.Score(func(string) *big.Rat { return nil }), []string{"sky: clear is nil"}},
		{sky.Score(func(string) *big.Rat { return big.NewRat(3, 2) }), []string{"Var.Score", "3/2", "density"}},
		{zero.Is(""), []string{"zero Var"}},
		{zero.Meets(func(string) bool { return true }), []string{"zero Var"}},
		{network.Fact{}, []string{"index 1 is the zero Fact"}},
	} {
		for _, err := range askAll(ctx, sky, sky.Is("grey"), c.fact) {
			proptest.Fails(t, err, discrete.ErrInvalid, c.phrases...)
		}
	}
}

func TestBadQuestions(t *testing.T) {
	a := network.New("a", discrete.Bernoulli(1, 2))
	var noContext context.Context
	for _, err := range askAll(noContext, a) {
		proptest.Fails(t, err, discrete.ErrInvalid, "ctx is nil")
	}
	for _, err := range askAll(ctx, network.Var[int]{}) {
		proptest.Fails(t, err, discrete.ErrInvalid, "zero Var")
	}
	type wrapped struct{ network.Node }
	for _, node := range []network.Node{nil, (*network.Var[int])(nil), wrapped{}, new(network.Var[int])} {
		proptest.Fails(t, network.WriteDOT(io.Discard, &a, node), discrete.ErrInvalid, "index 1")
		proptest.Fails(t, errorOf(network.Infer(ctx, []network.Node{node})), discrete.ErrInvalid, "index 0")
		proptest.Panics(t, func() { network.Sample(nil, node) }, discrete.ErrInvalid, "index 0")
	}
	proptest.Fails(t, network.WriteDOT(nil, a), discrete.ErrInvalid, "w is nil")
}

func TestFactsFromAnotherCopy(t *testing.T) {
	rain, _, wet := lawn()
	otherRain, otherSprinkler, otherWet := lawn()
	for _, fact := range []network.Fact{otherWet.Is(true), otherSprinkler.Force(true)} {
		for _, err := range askAll(ctx, rain, wet.Is(true), fact) {
			proptest.Fails(t, err, discrete.ErrInvalid, "its own rain", "another copy", "rename", "add it to nodes")
		}
	}

	// The copies are asked about, or joined, or their names say nothing.
	proptest.Must(network.Infer(ctx, nodesOf(rain, otherRain), otherWet.Is(true)))
	proptest.Must(network.Infer(ctx, nil, wet.Is(true), otherWet.Is(true)))
	both := network.Compute("both", func(w *network.World) bool { return wet.In(w) && otherWet.In(w) })
	query(rain, both.Force(true), otherWet.Is(true))
	heads := network.Fold("heads", 0, coins(2, discrete.Bernoulli(1, 2)), count)
	proptest.Equal(t, query(heads, coins(1, discrete.Bernoulli(1, 2))[0].Is(true)).Evidence(), big.NewRat(1, 2))
}

func TestAQuestionAboutNothing(t *testing.T) {
	world, chance, err := network.Explain(ctx, nil)
	proptest.Equal(t, err, nil)
	proptest.Equal(t, world.String(), "{}")
	proptest.Equal(t, chance, big.NewRat(1, 1))
	proptest.Must(network.Infer(ctx, nil))
	proptest.Equal(t, proptest.Must(network.Estimate(ctx, nil)).LogEvidence(), 0)
	proptest.Equal(t, proptest.Must(network.NewSampler(ctx, nil)).Sample(nil).String(), "{}")
}

func TestMisuse(t *testing.T) {
	fair := discrete.Bernoulli(1, 2)
	a, b := network.New("a", fair), network.New("b", fair)
	var zero network.Var[bool]
	var kept *network.World
	network.Compute("keeper", func(w *network.World) bool { kept = w; return a.In(w) })
	runs := 0
	for phrase, misuse := range map[string]func(){
		"its distribution is the zero Discrete": func() { network.New("x", coin{}) },
		"for a: false is the zero Discrete, which is no distribution, in the law of x": func() {
			network.Bind("x", a, func(a bool) coin { return map[bool]coin{true: fair}[a] })
		},
		"evidence 1/2, want 1; state what was seen as a fact, with Is or Score": func() {
			network.New("x", fair.Observe(func(x bool) bool { return x }))
		},
		"has evidence 0": func() { network.Define("x", func(*network.World) coin { return discrete.Impossible[bool]() }) },
		"network.Compute: invalid argument: outcome NaN": func() {
			network.Compute("x", func(*network.World) float64 { return math.NaN() })
		},
		"network.Fold: invalid argument: outcome NaN": func() {
			network.Fold("x", 0, []network.Var[bool]{a}, func(float64, bool) float64 { return math.NaN() })
		},
		"parent is the zero Var":                         func() { network.Bind("x", zero, discrete.Certain) },
		"xs[1] is the zero Var":                          func() { network.Fold("x", 0, []network.Var[bool]{a, zero}, count) },
		"Var.Values: invalid argument":                   func() { zero.Values() },
		"Var.Name: invalid argument":                     func() { zero.Name() },
		"Sample: invalid argument":                       func() { network.Sample(nil, zero) },
		"Bind: invalid argument: law is nil":             func() { network.Bind[bool, bool]("x", a, nil) },
		"Define: invalid argument: law is nil":           func() { network.Define[bool]("x", nil) },
		"f is nil":                                       func() { network.Compute[bool]("x", nil) },
		"step is nil":                                    func() { network.Fold[int, bool]("x", 0, nil, nil) },
		"Var.Parents: invalid argument":                  func() { zero.Parents() },
		"Chance: invalid argument: the Estimates is nil": func() { a.Chance(nil, true) },
		"LogEvidence: invalid argument":                  func() { (*network.Estimates)(nil).LogEvidence() },
		"Var.Chance: invalid argument: b is not among":   func() { b.Chance(proptest.Must(network.Estimate(ctx, nodesOf(a))), true) },
		"the World is nil":                               func() { a.In(nil) },
		"the Beliefs is nil":                             func() { a.Belief(nil) },
		"Var.In: invalid argument: b is not among":       func() { b.In(network.Sample(nil, a)) },
		"Var.Belief: invalid argument: b is not among":   func() { b.Belief(proptest.Must(network.Infer(ctx, nodesOf(a)))) },
		"a is read from a World whose law has returned":  func() { a.In(kept) },
		"b is read from a World whose law has returned": func() {
			var first *network.World
			network.Compute("x", func(w *network.World) bool {
				if first == nil {
					first = w
				}
				a.In(w)
				return b.In(first)
			})
		},
		"when run again": func() {
			network.Compute("x", func(w *network.World) bool { runs++; return []network.Var[bool]{a, b}[runs%2].In(w) })
		},
		"the same outcomes gave": func() { network.Compute("x", func(w *network.World) int { runs++; return count(runs, a.In(w)) }) },
	} {
		t.Run(phrase, func(t *testing.T) { proptest.Panics(t, misuse, discrete.ErrInvalid, phrase) })
	}
}

func TestAPanicOfTheLawPassesThrough(t *testing.T) {
	proptest.Equal(t, proptest.Recovered(func() { network.Compute("x", func(*network.World) int { panic("mine") }) }), any("mine"))
}

func TestALawMayReadInsideDo(t *testing.T) {
	sides := network.New("sides", discrete.Uniform(2, 3))
	total := network.Define("total", func(w *network.World) discrete.Discrete[int] {
		return proptest.Must(bind.Do(func(p *bind.Path) int {
			return bind.Draw(p, discrete.Between(1, 2)) + bind.Draw(p, discrete.Between(1, sides.In(w)))
		}))
	})
	proptest.Equal(t, query(total).Prob(5), big.NewRat(1, 12))
}

func TestValuesAreACopy(t *testing.T) {
	v := network.New("v", discrete.Uniform(1, 2))
	v.Values()[0] = 7
	proptest.Equal(t, v.Values(), []int{1, 2})
}
