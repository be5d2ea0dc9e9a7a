package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"flag"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/network"
	"github.com/odds/odds/network/bif"
)

var networkFolder = flag.String("networks", "", "a `folder` with the standard networks, as alarm.bif or alarm.bif.gz")

var networkRows = slices.Concat(
	besidePyAgrum(2.5, 2.5, 2, "asia", "sachs", "child", "alarm", "insurance", "hepar2", "water", "pigs"),
	besidePyAgrum(1, 1, 10, "andes"),
	besidePyAgrum(0.5, 0.3, 10, "munin"),
	[]row{ // pyAgrum runs out of memory on link
		standardRow("Query", "link", func(r *race, s standard) { s.query(r); r.within(time.Second) }),
		standardRow("Infer", "link", func(r *race, s standard) { s.infer(r); r.within(5 * time.Second) }),
		standardRow("Estimate", "link", func(r *race, s standard) { s.estimate(r); r.within(time.Second) }),
		standardRow("Explain", "link", raceExplain),
		standardRow("Estimate", "diabetes", func(r *race, s standard) { s.compare(r, "all", 2, s.estimate(r)) }),
		standardRow("Explain", "diabetes", raceExplain),
		standardRow("Infer with no facts", "munin", raceNoFacts),
		standardRow("Infer with no facts", "link", raceNoFacts),
		standardRow("a draw given the facts", "alarm", raceDraws),
		standardRow("a draw given the facts", "andes", raceDraws),
		standardRow("a draw given the facts", "munin", raceDraws),
		standardRow("bif.Write", "munin", raceWrite),
	},
	networkModelRows,
)

// besidePyAgrum returns the rows of some networks, with the targets for Query, Infer and Estimate.
func besidePyAgrum(query, infer, estimate float64, names ...string) (rows []row) {
	for _, name := range names {
		rows = append(rows,
			standardRow("bif.Read", name, raceRead),
			standardRow("Query", name, func(r *race, s standard) { s.compare(r, "one", query, rounded(s.query(r))) }),
			standardRow("Infer", name, func(r *race, s standard) { s.compare(r, "all", infer, rounded(s.infer(r))) }),
			standardRow("Estimate", name, func(r *race, s standard) { s.compare(r, "all", estimate, s.estimate(r)) }),
			standardRow("Explain", name, raceExplain))
	}
	return rows
}

// A standard is a network from a file, with every leaf seen as in one seeded draw.
type standard struct {
	source string
	nodes  []network.Node
	target network.Var[string]
	facts  []network.Fact
	seen   map[string]int // each leaf's state, by its place
}

func standardRow(call, name string, run func(*race, standard)) row {
	return row{"Network " + name + ", " + call, func(r *race) {
		source, err := readStandard(name)
		if *networkFolder == "" || os.IsNotExist(err) {
			r.skip("not run: see -networks")
			return
		}
		r.check(err == nil, "%v", err)
		n, err := bif.Read(strings.NewReader(source))
		r.check(err == nil, "%v", err)
		var parents []network.Node
		for _, node := range n.Nodes() {
			parents = append(parents, node.Parents()...)
		}
		s := standard{source: source, nodes: n.Nodes(), target: parents[len(parents)/2].(network.Var[string]), seen: map[string]int{}}
		world := network.Sample(rand.NewPCG(1, 2), s.nodes...)
		for _, node := range s.nodes {
			if v := node.(network.Var[string]); !slices.Contains(parents, node) {
				s.facts, s.seen[v.Name()] = append(s.facts, v.Is(v.In(world))), slices.Index(v.Values(), v.In(world))
			}
		}
		run(r, s)
	}}
}

func readStandard(name string) (string, error) {
	path := filepath.Join(*networkFolder, name+".bif")
	source, err := os.ReadFile(path)
	if !os.IsNotExist(err) {
		return string(source), err
	}
	zipped, err := os.ReadFile(path + ".gz")
	if err != nil {
		return "", err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		return "", err
	}
	source, err = io.ReadAll(unzipped)
	return string(source), err
}

type pyAgrumJob struct {
	Task, Source, Target string
	Seen                 map[string]int
}

func raceRead(r *race, s standard) {
	var n *bif.Network
	r.ours(1, func() { n, _ = bif.Read(strings.NewReader(s.source)) })
	size, ok := againstPython[[]int](r, "pyAgrum", 2.5, "pyagrum_network.py", pyAgrumJob{Task: "read", Source: s.source})
	r.check(!ok || size[0] == len(n.Nodes()), "pyAgrum read %v variables", size)
}

func raceWrite(r *race, s standard) {
	var file strings.Builder
	r.ours(1, func() {
		file.Reset()
		err := bif.Write(&file, s.nodes...)
		r.check(err == nil, "%v", err)
	})
	again, err := bif.Read(strings.NewReader(file.String()))
	r.check(err == nil, "%v", err)
	target, _ := again.Var(s.target.Name())
	r.check(ask(r, target).Equal(ask(r, s.target)), "the file reads back as another network")
	r.within(time.Second)
}

func rounded(d discrete.Discrete[string]) func(string) float64 {
	return func(state string) float64 {
		p, _ := d.Prob(state).Float64()
		return p
	}
}

// compare allows for pyAgrum's single floats, and for rows that it does not divide by their sums.
func (s standard) compare(r *race, task string, target float64, chance func(state string) float64) {
	const tolerance = 1e-4
	want, _ := againstPython[[]float64](r, "pyAgrum", target, "pyagrum_network.py", pyAgrumJob{task, s.source, s.target.Name(), s.seen})
	for i, p := range want {
		got := chance(s.target.Values()[i])
		r.check(math.Abs(got-p) < tolerance, "pyAgrum has %g for %g", p, got)
	}
}

func (s standard) query(r *race) (belief discrete.Discrete[string]) {
	r.ours(1, func() { belief = ask(r, s.target, s.facts...) })
	other := ask(r, s.nodes[0].(network.Var[string]), s.facts...)
	r.check(belief.Evidence().Cmp(other.Evidence()) == 0, "two queries disagree on the evidence")
	return belief
}

func (s standard) infer(r *race) discrete.Discrete[string] {
	var beliefs *network.Beliefs
	r.ours(1, func() {
		beliefs = inferAll(r, s.nodes, s.facts...)
		for _, node := range s.nodes {
			node.(network.Var[string]).Belief(beliefs)
		}
	})
	r.check(s.target.Belief(beliefs).Equal(ask(r, s.target, s.facts...)), "Query disagrees")
	return s.target.Belief(beliefs)
}

func (s standard) estimate(r *race) func(state string) float64 {
	var estimates *network.Estimates
	r.ours(1, func() {
		estimates = estimateAll(r, s.nodes, s.facts...)
		for _, node := range s.nodes {
			v := node.(network.Var[string])
			for _, state := range v.Values() {
				v.Chance(estimates, state)
			}
		}
	})
	return func(state string) float64 { return s.target.Chance(estimates, state) }
}

// With no facts, Infer takes many small passes in place of one large one.
func raceNoFacts(r *race, s standard) {
	s.facts = nil
	s.infer(r)
	r.within(time.Second)
}

// A draw given the facts may take ten times as long as one with none.
func raceDraws(r *race, s standard) {
	const draws = 100
	src := rand.NewPCG(1, 2)
	sampler, err := network.NewSampler(context.Background(), s.nodes, s.facts...)
	r.check(err == nil, "%v", err)
	var world *network.World
	r.ours(draws, func() {
		for range draws {
			world = sampler.Sample(src)
		}
	})
	for _, node := range s.nodes {
		v := node.(network.Var[string])
		state, isSeen := s.seen[v.Name()]
		r.check(!isSeen || v.In(world) == v.Values()[state], "a draw has %s against the facts", v.Name())
	}
	r.against("network.Sample", 0.1, func() {
		for range draws {
			network.Sample(src, s.nodes...)
		}
	})
}

func raceExplain(r *race, s standard) {
	var world *network.World
	var chance *big.Rat
	var err error
	r.ours(1, func() { world, chance, err = network.Explain(context.Background(), s.nodes, s.facts...) })
	r.check(err == nil, "%v", err)
	whole := slices.Clone(s.facts)
	for _, node := range s.nodes {
		v := node.(network.Var[string])
		whole = append(whole, v.Is(v.In(world)))
	}
	chance.Mul(chance, ask(r, s.target, s.facts...).Evidence())
	r.check(chance.Cmp(ask(r, s.target, whole...).Evidence()) == 0, "Query gives the world another chance")
	r.within(time.Second)
}

func ask[T comparable](r *race, v network.Var[T], facts ...network.Fact) discrete.Discrete[T] {
	belief, err := network.Query(context.Background(), v, facts...)
	r.check(err == nil, "%v", err)
	return belief
}

func inferAll(r *race, nodes []network.Node, facts ...network.Fact) *network.Beliefs {
	beliefs, err := network.Infer(context.Background(), nodes, facts...)
	r.check(err == nil, "%v", err)
	return beliefs
}

func estimateAll(r *race, nodes []network.Node, facts ...network.Fact) *network.Estimates {
	estimates, err := network.Estimate(context.Background(), nodes, facts...)
	r.check(err == nil, "%v", err)
	return estimates
}
