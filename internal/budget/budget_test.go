package budget_test

import (
	"math"
	"runtime/debug"
	"testing"

	"github.com/odds/odds/internal/budget"
	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/testkit/proptest"
)

func TestSharesFollowGosMemoryLimit(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(768 << 20))
	proptest.Equal(t, budget.Growing.Bytes(), 240<<20)
	proptest.Equal(t, budget.Outcomes.Count(), 12<<20)
	proptest.Fails(t, budget.Refusal("%d things", 3), fault.ErrTooLarge, "3 things", "768 MiB", "GOMEMLIMIT")

	debug.SetMemoryLimit(1 << 50)
	if n := budget.Outcomes.Count(); n <= 12<<20 || n > math.MaxInt32 {
		t.Errorf("a petabyte allows %d outcomes", n)
	}

	debug.SetMemoryLimit(math.MaxInt64)
	whole, isSet := budget.Whole(), budget.IsSet()
	proptest.Equal(t, isSet, false)
	proptest.Equal(t, whole, map[bool]int64{true: 4 << 30, false: 1 << 30}[math.MaxInt > math.MaxInt32])
}

func TestOnlySlicesThatAreSmallBesideTheBudgetDouble(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(512 << 20))
	const n = 2 << 20 // words, which are a 32nd of that
	proptest.Equal(t, []int{budget.Capacity(n, 0, 0, 8), budget.Capacity(n+4, 0, 0, 8), budget.Capacity(n+4, 3*n, 0, 8)}, []int{2 * n, n + n/4 + 6, 3 * n})
	proptest.Equal(t, []int{budget.Capacity(n, 0, n+1, 8), budget.Capacity(n, 0, n, 8)}, []int{n + 1, 2 * n})
}
