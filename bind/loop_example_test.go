package bind_test

import (
	"context"
	"fmt"
	"math/big"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
)

// The mean total of the faces rolled, up to and including the first 6.
func ExampleMeanCost() {
	roll := func(int) discrete.Discrete[int] { return discrete.Between(1, 6) }
	total, err := bind.MeanCost(context.Background(), discrete.Certain(0), roll,
		func(face int) bool { return face == 6 },
		func(_, face int) *big.Rat { return big.NewRat(int64(face), 1) })
	fmt.Println(total.RatString(), err)
	// Output: 21 <nil>
}
