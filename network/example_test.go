package network_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/network"
)

// lawn returns a small network: rain or a sprinkler wets the grass.
func lawn() (rain, sprinkler, wet network.Var[bool]) {
	rain = network.New("rain", discrete.Bernoulli(1, 5))
	sprinkler = network.Bind("sprinkler", rain, func(rain bool) discrete.Discrete[bool] {
		if rain {
			return discrete.Bernoulli(1, 10)
		}
		return discrete.Bernoulli(1, 2)
	})
	wet = network.Compute("wet", func(w *network.World) bool { return rain.In(w) || sprinkler.In(w) })
	return rain, sprinkler, wet
}

func Example() {
	burglary := network.New("burglary", discrete.Bernoulli(1, 1000))
	quake := network.New("quake", discrete.Bernoulli(2, 1000))
	alarm := network.Define("alarm", func(w *network.World) discrete.Discrete[bool] {
		if burglary.In(w) || quake.In(w) {
			return discrete.Bernoulli(9, 10)
		}
		return discrete.Bernoulli(1, 1000)
	})
	belief, err := network.Query(context.Background(), burglary, alarm.Is(true))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(belief.Prob(true), belief.Evidence())
	// Output: 50000/205289 1847601/500000000
}

func ExampleBind() {
	sides := network.New("sides", discrete.Uniform(2, 4))
	roll := network.Bind("roll", sides, func(sides int) discrete.Discrete[int] { return discrete.Between(1, sides) })
	fmt.Println(roll.Name(), roll.Values())
	fmt.Println(network.Query(context.Background(), sides, roll.Meets(func(n int) bool { return n <= 2 })))
	// Output:
	// roll [1 2 3 4]
	// {2: 2/3, 4: 1/3} with evidence 3/4 <nil>
}

func ExampleCompute() {
	a, b := network.New("a", discrete.Between(1, 6)), network.New("b", discrete.Between(1, 6))
	sum := network.Compute("sum", func(w *network.World) int { return a.In(w) + b.In(w) })
	fmt.Println(network.Query(context.Background(), a, sum.Is(11)))
	// Output: {5: 1/2, 6: 1/2} with evidence 1/18 <nil>
}

func ExampleFold() {
	disks := make([]network.Var[int], 40)
	for i := range disks {
		disks[i] = network.New(fmt.Sprint("disk ", i), discrete.Weighted([]int{0, 1}, 99, 1))
	}
	failed := network.Fold("failed", 0, disks, func(sum, disk int) int { return sum + disk })
	first, err := network.Query(context.Background(), disks[0], failed.Is(3))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(first.Prob(1))
	// Output: 3/40
}

func ExampleVar_Force() {
	rain, sprinkler, _ := lawn()
	fmt.Println(network.Query(context.Background(), rain, sprinkler.Is(true)))
	fmt.Println(network.Query(context.Background(), rain, sprinkler.Force(true)))
	// Output:
	// {true: 1/21, false: 20/21} with evidence 21/50 <nil>
	// {true: 1/5, false: 4/5} <nil>
}

func ExampleVar_Score() {
	rain, _, wet := lawn()
	looksWet := wet.Score(func(wet bool) *big.Rat {
		if wet {
			return big.NewRat(9, 10)
		}
		return big.NewRat(3, 10)
	})
	fmt.Println(network.Query(context.Background(), rain, looksWet))
	// Output: {true: 3/11, false: 8/11} with evidence 33/50 <nil>
}

func ExampleInfer() {
	rain, sprinkler, wet := lawn()
	facts := []network.Fact{wet.Is(true)}
	beliefs, err := network.Infer(context.Background(), []network.Node{rain, sprinkler}, facts...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rain.Belief(beliefs).Prob(true), sprinkler.Belief(beliefs).Prob(true))
	// Output: 1/3 7/10
}

func ExampleExplain() {
	rain, _, wet := lawn()
	world, chance, err := network.Explain(context.Background(), nil, wet.Is(true))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(world, chance, rain.In(world))
	// Output: {rain: false, sprinkler: true, wet: true} 2/3 false
}

func ExampleSample() {
	_, _, wet := lawn()
	fmt.Println(network.Sample(rand.NewPCG(1, 2), wet))
	// Output: {rain: false, sprinkler: false, wet: false}
}

func ExampleWriteDOT() {
	_, _, wet := lawn()
	err := network.WriteDOT(os.Stdout, wet)
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// digraph {
	// 	n0 [label="rain"]
	// 	n1 [label="sprinkler"]
	// 	n0 -> n1
	// 	n2 [label="wet"]
	// 	n0 -> n2
	// 	n1 -> n2
	// }
}

func ExampleBeliefs() {
	rain := network.New("rain", discrete.Bernoulli(1, 5))
	wet := network.Bind("wet", rain, func(rain bool) discrete.Discrete[bool] {
		if rain {
			return discrete.Certain(true)
		}
		return discrete.Bernoulli(1, 4)
	})
	chanceOfRain := func(b *network.Beliefs, _ error) *big.Rat { return rain.Belief(b).Prob(true) }
	fmt.Println(chanceOfRain(network.Infer(context.Background(), nil, wet.Is(true))))
	// Output: 1/2
}

func ExampleEstimate() {
	rain, _, wet := lawn()
	estimates, err := network.Estimate(context.Background(), nil, wet.Is(true))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.6f %.6f\n", rain.Chance(estimates, true), math.Exp(estimates.LogEvidence()))
	// Output: 0.333333 0.600000
}

func ExampleNewSampler() {
	_, _, wet := lawn()
	worlds, err := network.NewSampler(context.Background(), nil, wet.Is(true))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(worlds.Sample(rand.NewPCG(1, 2)))
	// Output: {rain: false, sprinkler: true, wet: true}
}

func ExampleVar_Parents() {
	_, _, wet := lawn()
	for _, parent := range wet.Parents() {
		fmt.Println(parent.Name(), len(parent.Parents()))
	}
	// Output:
	// rain 0
	// sprinkler 1
}

// The flow stops if the valve fails, or the pump and its spare both do.
func ExampleInfer_importance() {
	const p = 0.02
	valve := network.New("valve", discrete.BernoulliFloat(0.001))
	part := network.New("pump", discrete.BernoulliFloat(p))
	spare := network.New("spare", discrete.BernoulliFloat(0.1))
	top := network.Compute("no flow", func(w *network.World) bool { return valve.In(w) || part.In(w) && spare.In(w) })
	given, err := network.Infer(context.Background(), nil, top.Is(true))
	if err != nil {
		log.Fatal(err)
	}
	q, _ := part.Belief(given).Prob(true).Float64()
	risk, _ := top.Belief(given).Evidence().Float64()
	achievement, reduction := q/p, (1-p)/(1-q)
	birnbaum, fussellVesely := risk*(achievement-1/reduction), 1-1/reduction
	fmt.Printf("%.3f %.3f %.4f %.4f\n", achievement, reduction, birnbaum, fussellVesely)
	// Output: 33.656 2.998 0.0999 0.6664
}

func ExampleVar_Parents_refit() {
	rain := network.New("rain", discrete.Uniform("yes", "no"))
	grass := network.Bind("grass", rain, func(string) discrete.Discrete[string] { return discrete.Uniform("wet", "dry") })
	type record map[string]string
	records := []record{{"rain": "yes", "grass": "wet"}, {"rain": "no", "grass": "dry"}, {"rain": "no", "grass": "dry"}}

	fitted := map[network.Node]network.Var[string]{}
	var refit func(network.Node) network.Var[string]
	refit = func(node network.Node) network.Var[string] {
		if v, ok := fitted[node]; ok {
			return v
		}
		for _, parent := range node.Parents() {
			refit(parent)
		}
		fitted[node] = network.Define(node.Name(), func(w *network.World) discrete.Discrete[string] {
			agreeing, seen := slices.Clone(records), node.(network.Var[string]).Values()
			for _, parent := range node.Parents() {
				state := fitted[parent].In(w)
				agreeing = slices.DeleteFunc(agreeing, func(r record) bool { return r[parent.Name()] != state })
			}
			for _, r := range agreeing {
				seen = append(seen, r[node.Name()])
			}
			return discrete.Uniform(seen...)
		})
		return fitted[node]
	}
	fmt.Println(network.Query(context.Background(), refit(grass), refit(rain).Is("no")))
	// Output: {wet: 1/4, dry: 3/4} with evidence 3/5 <nil>
}

func ExampleVar_String() {
	rain := network.New("rain", discrete.Bernoulli(1, 5))
	wet := network.Bind("wet", rain, discrete.Certain)
	fmt.Println(wet, wet.Parents(), network.Var[int]{})
	// Output: wet [rain] no variable
}
