package bind_test

import (
	"fmt"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

// The flips that it takes to get two heads in a row.
func ExampleDuration() {
	flip := func(heads int) discrete.Discrete[int] { return discrete.Uniform(heads+1, 0) }
	flips := bind.Duration(discrete.Certain(0), 4, flip, func(heads int) bool { return heads == 2 })
	fmt.Println(flips)
	fmt.Println(flips.Within(3))
	fmt.Println(flips.Quantile(0.5))
	fmt.Println(flips.Quantile(0.9)) // which is past the limit
	// Output:
	// {2: 1/4, 3: 1/8, 4: 1/8, more than 4: 1/2}
	// 3/8
	// 4 true
	// 0 false
}

// The chance of three drops in 300 tries, at 1% each.
func ExampleWithin() {
	try := func(drops int) discrete.Discrete[int] { return discrete.Weighted([]int{drops + 1, drops}, 1, 99) }
	fmt.Println(bind.Within(discrete.Certain(0), 300, try, func(drops int) bool { return drops == 3 }).FloatString(3))
	// Output: 0.578
}
