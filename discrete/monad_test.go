//go:build go1.27

package discrete_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

// A d4 says which die to roll. Does that show more than 2?
func ExampleDiscrete_Bind() {
	die := func(sides int) discrete.Discrete[int] { return discrete.Between(1, sides) }
	fmt.Println(die(4).Bind(die).Map(func(roll int) bool { return roll > 2 }))
	// Output: {false: 19/24, true: 5/24}
}

func ExampleDiscrete_Map() {
	fmt.Println(discrete.Between(1, 6).Map(func(roll int) string { return []string{"miss", "hit"}[roll/5] }))
	// Output: {miss: 2/3, hit: 1/3}
}

// The gap between a d3 and a roll that is no higher.
func ExampleDiscrete_SelectMany() {
	upTo := func(most int) discrete.Discrete[int] { return discrete.Between(1, most) }
	fmt.Println(upTo(3).SelectMany(upTo, func(first, second int) int { return first - second }).ShowWeights())
	// Output:
	// 0:11
	// 1:5
	// 2:2
}

func TestMethodsAgreeWithTheOracle(t *testing.T) {
	ds := oracle.Observed(oracle.Small)
	proptest.Check(t, func(t *rapid.T) {
		d, k := ds.Draw(t, "d"), oracle.Kernel(ds).Draw(t, "k")
		oracle.Agrees(t, d.Bind(k.At), oracle.Bind(oracle.Of(d), k.Measure))
		oracle.Agrees(t, d.Map(even), oracle.Map(oracle.Of(d), even))
		oracle.Agrees(t, d.SelectMany(k.At, func(a, b int) bool { return a < b }), oracle.Bind(oracle.Of(d), func(a int) oracle.Measure[bool] {
			return oracle.Map(k.Measure(a), func(b int) bool { return a < b })
		}))
	})
}

func TestMethodsNameThemselves(t *testing.T) {
	var zero discrete.Discrete[int]
	missing, first := func(int) discrete.Discrete[int] { return zero }, func(a, _ int) int { return a }
	for op, calls := range map[string][]func(){
		"discrete.Bind": {func() { zero.Bind(discrete.Certain[int]) }, func() { d6.Bind(missing) }, func() { d6.Bind[int](nil) }},
		"discrete.Map":  {func() { zero.Map(even) }, func() { d6.Map(func(int) float64 { return math.NaN() }) }, func() { d6.Map[int](nil) }},
		"discrete.SelectMany": {
			func() { zero.SelectMany(discrete.Certain[int], first) }, func() { d6.SelectMany(missing, first) },
			func() { d6.SelectMany(nil, first) }, func() { d6.SelectMany[int, int](discrete.Certain, nil) },
		},
	} {
		for _, call := range calls {
			proptest.Panics(t, call, discrete.ErrInvalid, op)
		}
	}
}
