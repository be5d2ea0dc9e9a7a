package bind_test

import (
	"fmt"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

func BenchmarkWalk(b *testing.B) {
	for b.Loop() {
		d := discrete.Certain(0)
		for range 200 {
			d = bind.Bind(d, func(at int) discrete.Discrete[int] { return discrete.Weighted([]int{at - 1, at, at + 1}, 2, 1, 3) })
		}
	}
}

func BenchmarkSmallBind(b *testing.B) {
	for b.Loop() {
		bind.Bind(d6, func(n int) discrete.Discrete[bool] { return discrete.Bernoulli(n, 6) })
	}
}

func BenchmarkLongIterate(b *testing.B) {
	step := perMille(990, 250)
	for b.Loop() {
		bind.Iterate(coin, 10_000, step)
	}
}

// One observation takes the path for small priors, and two do not.
func BenchmarkSmallObserve(b *testing.B) {
	sensor := []discrete.Discrete[bool]{discrete.Bernoulli(1, 20), discrete.Bernoulli(9, 10)}
	for _, seen := range [][]bool{{true}, {true, false}} {
		b.Run(fmt.Sprint(len(seen)), func(b *testing.B) {
			for b.Loop() {
				bind.Observe(d6, func(n int) discrete.Discrete[bool] { return sensor[n%2] }, seen...)
			}
		})
	}
}
