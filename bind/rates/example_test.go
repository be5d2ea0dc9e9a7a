package rates_test

import (
	"context"
	"fmt"
	"math/big"

	"github.com/odds/odds/bind/rates"
	"github.com/odds/odds/discrete"
)

func ExampleStationary() {
	// A machine fails once in 100 hours, and takes an hour to mend.
	jumps := func(state string) []rates.Jump[string] {
		if state == "up" {
			return []rates.Jump[string]{{To: "down", Rate: big.NewRat(1, 100)}}
		}
		return []rates.Jump[string]{{To: "up", Rate: big.NewRat(1, 1)}}
	}
	fmt.Println(rates.Stationary(context.Background(), discrete.Certain("up"), jumps))
	// Output: {up: 100/101, down: 1/101} <nil>
}

func ExampleUntil() {
	// Each of three bulbs lasts 1,000 hours on average. When is the room dark?
	burnOut := func(lit int) []rates.Jump[int] {
		return []rates.Jump[int]{{To: lit - 1, Rate: big.NewRat(int64(lit), 1000)}}
	}
	fmt.Println(rates.Until(context.Background(), discrete.Certain(3), burnOut, func(lit int) bool { return lit == 0 }))
	// Output: {0: 1} after a time of 5500/3 on average <nil>
}
