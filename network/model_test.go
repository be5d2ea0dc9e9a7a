package network_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/internal/testkit/gen"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/network"
	"github.com/odds/odds/sampling"
)

var ctx = context.Background()

const maxVars, maxValues = 7, 3

type values [maxVars]int

// A model is one network twice: as variables, and as plain functions for bind.Do.
type model struct {
	vars   []network.Var[int]
	laws   []law
	facts  []network.Fact
	scores []func(values) *big.Rat
}

type law func(read func(i int) int) discrete.Discrete[int]

func drawRow(t *rapid.T) discrete.Discrete[int] {
	vs := rapid.SliceOfN(rapid.IntRange(0, maxValues-1), 1, 4).Draw(t, "outcomes")
	weight := rapid.OneOf(gen.Small(), gen.Small(), gen.Weight())
	return proptest.Must(discrete.FromBigInts(vs, rapid.SliceOfN(weight, len(vs), len(vs)).Draw(t, "weights")))
}

// drawWalk returns a function that reads some of the first n variables. Which it
// reads next, and whether it stops, depends on what it has read.
func drawWalk(t *rapid.T, n int) func(read func(int) int) int {
	const states, steps = 4, 5
	reads := rapid.SliceOfN(rapid.IntRange(-1, n-1), states*steps, states*steps).Draw(t, "reads")
	next := rapid.SliceOfN(rapid.IntRange(0, states-1), states*maxValues, states*maxValues).Draw(t, "next")
	return func(read func(int) int) (state int) {
		for step := 0; step < steps && reads[step*states+state] >= 0; step++ {
			state = next[state*maxValues+read(reads[step*states+state])]
		}
		return state % maxValues
	}
}

func (m *model) addVar(t *rapid.T) {
	n, name := len(m.vars), fmt.Sprint("v", len(m.vars))
	rows := []discrete.Discrete[int]{drawRow(t), drawRow(t), drawRow(t)}
	in := func(w *network.World) func(int) int { return func(i int) int { return m.vars[i].In(w) } }
	var v network.Var[int]
	var l law
	switch kind := rapid.SampledFrom([]string{"Define", "New", "Bind", "Compute", "Fold"}).Draw(t, "kind"); {
	case kind == "New" || n == 0:
		v, l = network.New(name, rows[0]), func(func(int) int) discrete.Discrete[int] { return rows[0] }
	case kind == "Bind":
		parent := rapid.IntRange(0, n-1).Draw(t, "parent")
		v = network.Bind(name, m.vars[parent], func(x int) discrete.Discrete[int] { return rows[x] })
		l = func(read func(int) int) discrete.Discrete[int] { return rows[read(parent)] }
	case kind == "Define":
		walk := drawWalk(t, n)
		l = func(read func(int) int) discrete.Discrete[int] { return rows[walk(read)] }
		v = network.Define(name, func(w *network.World) discrete.Discrete[int] { return l(in(w)) })
	case kind == "Compute":
		walk := drawWalk(t, n)
		l = func(read func(int) int) discrete.Discrete[int] { return discrete.Certain(walk(read)) }
		v = network.Compute(name, func(w *network.World) int { return walk(in(w)) })
	default:
		parents := rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 4).Draw(t, "parents")
		step := func(s, x int) int { return (2*s + x) % maxValues }
		var xs []network.Var[int]
		for _, parent := range parents {
			xs = append(xs, m.vars[parent])
		}
		v = network.Fold(name, 1, xs, step)
		l = func(read func(int) int) discrete.Discrete[int] {
			s := 1
			for _, parent := range parents {
				s = step(s, read(parent))
			}
			return discrete.Certain(s)
		}
	}
	m.vars, m.laws = append(m.vars, v), append(m.laws, l)
}

func (m *model) addFact(t *rapid.T) {
	i := rapid.IntRange(0, len(m.vars)-1).Draw(t, "about")
	v := m.vars[i]
	x := rapid.SampledFrom(v.Values()).Draw(t, "value")
	chance := func(y int) *big.Rat { return indicator(y == x) }
	switch rapid.SampledFrom([]string{"Score", "Meets", "Is", "Force"}).Draw(t, "fact") {
	case "Is":
		m.facts = append(m.facts, v.Is(x))
	case "Force":
		m.facts = append(m.facts, v.Force(x))
		m.laws[i] = func(func(int) int) discrete.Discrete[int] { return discrete.Certain(x) }
	case "Meets":
		m.facts = append(m.facts, v.Meets(func(y int) bool { return y != x }))
		chance = func(y int) *big.Rat { return indicator(y != x) }
	default:
		chance = drawRow(t).Prob
		m.facts = append(m.facts, v.Score(chance))
	}
	m.scores = append(m.scores, func(w values) *big.Rat { return chance(w[i]) })
}

func indicator(holds bool) *big.Rat {
	if holds {
		return big.NewRat(1, 1)
	}
	return new(big.Rat)
}

func drawModel(t *rapid.T, maxFacts int) *model {
	m := new(model)
	for range maxVars - rapid.IntRange(0, maxVars-1).Draw(t, "fewer") {
		m.addVar(t)
	}
	for range rapid.IntRange(0, maxFacts).Draw(t, "facts") {
		m.addFact(t)
	}
	return m
}

func (m *model) joint() (discrete.Discrete[values], error) {
	return bind.Do(func(p *bind.Path) (w values) {
		for i, l := range m.laws {
			w[i] = bind.Draw(p, l(func(j int) int { return w[j] }))
		}
		for _, score := range m.scores {
			p.Score(score(w))
		}
		return w
	})
}

func (m *model) valuesIn(world *network.World) (w values) {
	for i, v := range m.vars {
		w[i] = v.In(world)
	}
	return w
}

func nodesOf[T comparable](vs ...network.Var[T]) []network.Node {
	nodes := make([]network.Node, len(vs))
	for i, v := range vs {
		nodes[i] = v
	}
	return nodes
}

func TestEveryAnswerIsThatOfDo(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		for range 3 {
			checkAgainstDo(t, drawModel(t, 3))
		}
	})
}

func checkAgainstDo(t *rapid.T, m *model) {
	joint, err := m.joint()
	beliefs, inferErr := network.Infer(ctx, nodesOf(m.vars...), m.facts...)
	world, chance, explainErr := network.Explain(ctx, nodesOf(m.vars...), m.facts...)
	estimates, estimateErr := network.Estimate(ctx, nodesOf(m.vars...), m.facts...)
	if errors.Is(err, discrete.ErrEmpty) {
		for _, err := range append(askAll(ctx, m.vars[0], m.facts...), inferErr, explainErr, estimateErr) {
			proptest.Fails(t, err, discrete.ErrEmpty, "cannot all hold")
		}
		return
	}
	proptest.Equal(t, errors.Join(err, inferErr, explainErr, estimateErr), nil)
	checkLogEvidence(t, estimates, logOf(joint.Evidence()))
	for i, v := range m.vars {
		want := bind.Map(joint, func(w values) int { return w[i] })
		got := proptest.Must(network.Query(ctx, v, m.facts...))
		proptest.Equal(t, got, want)
		proptest.Equal(t, v.Belief(beliefs), want)
		for x := range maxValues + 1 {
			checkChance(t, v.Chance(estimates, x), want.Prob(x))
		}
		proptest.Equal(t, got.Support(), slices.DeleteFunc(v.Values(), func(x int) bool { return want.Weight(x).Sign() == 0 }))
	}
	likeliest := slices.MaxFunc(joint.Support(), func(a, b values) int { return joint.Weight(a).Cmp(joint.Weight(b)) })
	proptest.Equal(t, chance, joint.Prob(likeliest))
	proptest.Equal(t, joint.Prob(m.valuesIn(world)), chance)
}

func TestSamplesArePossible(t *testing.T) {
	src := rand.NewPCG(1, 2)
	proptest.Check(t, func(t *rapid.T) {
		m := drawModel(t, 0)
		joint := proptest.Must(m.joint())
		for range 10 {
			if w := m.valuesIn(network.Sample(src, nodesOf(m.vars...)...)); joint.Weight(w).Sign() == 0 {
				t.Fatalf("drew %v, which is impossible", w)
			}
		}
	})
}

func TestASamplerDrawsFromTheJoint(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		m := drawModel(t, 3)
		if _, err := m.joint(); err != nil {
			return
		}
		whole := network.Compute("whole", m.valuesIn)
		sampler := proptest.Must(network.NewSampler(ctx, nodesOf(m.vars...), m.facts...))
		draws := sampling.Draws(rand.NewPCG(1, 2), sampling.Map(sampler, m.valuesIn), 400)
		proptest.Equal(t, discretetest.Fits(query(whole, m.facts...), draws), nil)
	})
}

func coins(n int, d coin) []network.Var[bool] {
	vs := make([]network.Var[bool], n)
	for i := range vs {
		vs[i] = network.New("coin", d)
	}
	return vs
}

func count(n int, up bool) int {
	if up {
		return n + 1
	}
	return n
}
