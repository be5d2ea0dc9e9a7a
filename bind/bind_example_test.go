package bind_test

import (
	"context"
	"fmt"
	"math/big"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

func ExampleMap() {
	fmt.Println(bind.Map(discrete.Between(1, 6), func(roll int) bool { return roll >= 5 }))
	// Output: {false: 2/3, true: 1/3}
}

func ExampleMap2() {
	d6 := discrete.Between(1, 6)
	fmt.Println(bind.Map2(d6, d6, func(a, b int) bool { return a == b }))
	// Output: {true: 1/6, false: 5/6}
}

func ExampleBind() {
	// Roll a d3, then a die with that many sides.
	fmt.Println(bind.Bind(discrete.Between(1, 3), func(sides int) discrete.Discrete[int] {
		return discrete.Between(1, sides)
	}))
	// Output: {1: 11/18, 2: 5/18, 3: 1/9}
}

func ExampleSelectMany() {
	// The same two rolls. How far short of its best did the second fall?
	fmt.Println(bind.SelectMany(discrete.Between(1, 3),
		func(sides int) discrete.Discrete[int] { return discrete.Between(1, sides) },
		func(sides, roll int) int { return sides - roll }))
	// Output: {0: 11/18, 1: 5/18, 2: 1/9}
}

func ExampleJoint() {
	fmt.Println(bind.Joint(discrete.Between(1, 2), func(sides int) discrete.Discrete[int] {
		return discrete.Between(1, sides)
	}))
	// Output: {(1, 1): 1/2, (2, 1): 1/4, (2, 2): 1/4}
}

func ExampleFold() {
	// Three links in a row fail with chances of 1, 5 and 10 percent.
	fmt.Println(bind.Fold(discrete.Certain(true), []int{1, 5, 10}, func(up bool, percent int) discrete.Discrete[bool] {
		return discrete.Weighted([]bool{up, false}, 100-percent, percent)
	}))
	// Output: {true: 16929/20000, false: 3071/20000}
}

func ExampleIterate() {
	fmt.Println(bind.Iterate(discrete.Certain(0), 3, func(at int) discrete.Discrete[int] {
		return discrete.Uniform(at-1, at+1)
	}))
	// Output: {-3: 1/8, -1: 3/8, 1: 3/8, 3: 1/8}
}

func ExampleObserve() {
	// A d4, d6 or d8 was rolled twice, and showed 5 and 2.
	roll := func(sides int) discrete.Discrete[int] { return discrete.Between(1, sides) }
	fmt.Println(bind.Observe(discrete.Uniform(4, 6, 8), roll, 5, 2))
	// Output: {6: 16/25, 8: 9/25} with evidence 25/1728
}

func ExampleObserveN() {
	// One coin in a thousand has two heads. This one showed ten in a row.
	flip := func(trick bool) discrete.Discrete[bool] { return discrete.Uniform(true, trick) }
	fmt.Println(bind.ObserveN(discrete.Bernoulli(1, 1000), flip, true, 10).Prob(true))
	// Output: 1024/2023
}

func ExampleScore() {
	// A family is met in proportion to its number of children.
	fmt.Println(bind.Score(discrete.Between(0, 3), func(children int) *big.Rat {
		return big.NewRat(int64(children), 3)
	}))
	// Output: {1: 1/6, 2: 1/3, 3: 1/2} with evidence 1/2
}

func ExamplePosterior() {
	roll := func(sides int) discrete.Discrete[int] { return discrete.Between(1, sides) }
	fmt.Println(bind.Posterior(discrete.Uniform(4, 6, 8), roll, 5, 2))
	_, err := bind.Posterior(discrete.Uniform(4, 6, 8), roll, 9)
	fmt.Println(err)
	// Output:
	// {6: 16/25, 8: 9/25} <nil>
	// bind.Posterior: no possible outcome: no outcome of the prior can give what was seen: [9]
}

func ExampleDo() {
	// Of two children, at least one is a girl. Are both?
	girl := discrete.Bernoulli(1, 2)
	fmt.Println(bind.Do(func(p *bind.Path) bool {
		elder, younger := bind.Draw(p, girl), bind.Draw(p, girl)
		p.Observe(elder || younger)
		return elder && younger
	}))
	// Output: {true: 1/3, false: 2/3} with evidence 3/4 <nil>
}

func ExampleUntil() {
	// Flip until there are three heads in a row.
	end, err := bind.Until(context.Background(), discrete.Certain(0),
		func(streak int) discrete.Discrete[int] { return discrete.Uniform(streak+1, 0) },
		func(streak int) bool { return streak == 3 })
	fmt.Println(end.MeanSteps.RatString(), err)
	// Output: 14 <nil>
}

func ExampleStationary() {
	// Each hour a server fails with chance 1/100, or is mended with chance 1/4.
	fmt.Println(bind.Stationary(context.Background(), discrete.Certain(true), func(up bool) discrete.Discrete[bool] {
		if up {
			return discrete.Bernoulli(99, 100)
		}
		return discrete.Bernoulli(1, 4)
	}))
	// Output: {true: 25/26, false: 1/26} <nil>
}

func ExampleEnding() {
	report := func(end bind.Ending[int], err error) { fmt.Println(end.Final, end.MeanSteps, err) }
	roll := func(int) discrete.Discrete[int] { return discrete.Between(1, 6) }
	report(bind.Until(context.Background(), discrete.Certain(0), roll, func(face int) bool { return face >= 5 }))
	// Output: {5: 1/2, 6: 1/2} 3/1 <nil>
}
