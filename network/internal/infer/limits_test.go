package infer

import (
	"math/big"
	"testing"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/halt"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network/internal/graph"
	"github.com/odds/odds/network/internal/plan"
)

// chain returns the last of three variables of n values. Given the one before, each is uniform on a span.
func chain(n int32, second, third func(x int32) (from, to int32)) *graph.Variable {
	v := uniformOver(n, nil, func(int32) (int32, int32) { return 0, n })
	return uniformOver(n, uniformOver(n, v, second), third)
}

func uniformOver(n int32, parent *graph.Variable, span func(x int32) (from, to int32)) *graph.Variable {
	var given []*graph.Variable
	rows := int32(1)
	if parent != nil {
		given, rows = append(given, parent), n
	}
	law := graph.NewLaw(given, 0)
	for x := range rows {
		from, to := span(x)
		for value := from; value < to; value++ {
			law.Add([]int32{x}[:len(given)], value, weights.One, weights.Nat{big.Word(to - from)})
		}
	}
	return graph.Hidden("link", int(n), law)
}

// Two sparse tables have few terms if their zeros fall apart, and many if they
// meet in one value. No estimate can tell which.
func TestTheTrueZerosDecideWhatIsTooLarge(t *testing.T) {
	const n = 300
	same := func(x int32) (int32, int32) { return x, x + 1 }
	apart := chain(n, same, same)
	backToZero := func(x int32) (int32, int32) { // from 0 to any value, and from any other to 0
		if x == 0 {
			return 0, n
		}
		return 0, 1
	}
	meeting := chain(n, backToZero, backToZero)
	admit := func(last *graph.Variable) error {
		e := sumUp(t.Context(), []*graph.Variable{last}, nil, plan.Total, nil)
		e.maxBytes = 1 << 20
		// The plan multiplies the second law by the third first, as it must in a larger network.
		e.Fields, e.Roots = []uint64{0x1ff, 0x1ff << 9, 0x1ff << 18}, []int32{int32(len(e.leaves))}
		e.Tables = append(e.Tables[:len(e.leaves)], plan.Shape{X: 2, Y: 3, Scope: []int32{0, 2}})
		return halt.Catch(e.admit)
	}
	proptest.Equal(t, admit(apart), nil)
	proptest.Fails(t, admit(meeting), fault.ErrTooLarge, "over link;")
}
