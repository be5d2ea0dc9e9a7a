package dice_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

// checkByRank expects ErrOverflow just when some roll's sum does not fit an int.
func checkByRank(t proptest.T, l listed, weights ...int) {
	t.Helper()
	fits := true
	want := oracle.Map(l.hands, func(h hand) int {
		sum := new(big.Int)
		for i, w := range weights {
			sum.Add(sum, new(big.Int).Mul(big.NewInt(int64(w)), big.NewInt(int64(h.faces[i]))))
		}
		fits = fits && sum.Cmp(big.NewInt(math.MinInt)) >= 0 && sum.Cmp(big.NewInt(math.MaxInt)) <= 0
		return int(sum.Int64())
	})
	if fits {
		ascendsAndAgrees(t, dice.ByRank(l.pool, weights...), want)
	} else {
		proptest.Panics(t, func() { dice.ByRank(l.pool, weights...) }, discrete.ErrOverflow, "dice.ByRank")
	}
}

func TestByRankAgreesWithEnumeration(t *testing.T) {
	huge := rapid.SampledFrom([]int{0, 1, -1, math.MaxInt / 7, math.MinInt / 5, math.MaxInt / 3, math.MinInt / 3, math.MaxInt, math.MinInt})
	proptest.Check(t, func(t *rapid.T) {
		l := pools(5).Draw(t, "pool")
		for _, weight := range []*rapid.Generator[int]{rapid.IntRange(0, 1), rapid.IntRange(-3, 3), huge} {
			checkByRank(t, l, rapid.SliceOfN(weight, l.pool.Len(), l.pool.Len()).Draw(t, "weights")...)
		}
	})
}

func TestByRankAtTheEdgesOfInt(t *testing.T) {
	for _, d := range []discrete.Discrete[int]{
		discrete.Uniform(math.MaxInt-5, math.MaxInt), // products overflow, and differences do not
		discrete.Uniform(math.MinInt, math.MinInt+5),
		discrete.Uniform(0, math.MaxInt), // the widest spread that fits
		discrete.Uniform(-1, math.MaxInt),
		discrete.Uniform(math.MinInt, 0, 1),
	} {
		l := listDice(dice.Roll(3, d), d, d, d)
		checkByRank(t, l, -1, 0, 1)
		checkByRank(t, l, 1, 0, -1)
		checkByRank(t, l, -3, 3, 0)
		checkByRank(t, l, 0, 2, 0)
	}
}

func TestOneOfManyDiceIsTheSameByEitherMethod(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		kinds := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(-3, 3), 1, 5), 1, 4).Draw(t, "faces")
		ds := make([]discrete.Discrete[int], rapid.IntRange(7, 26).Draw(t, "dice"))
		for i := range ds {
			ds[i] = discrete.Uniform(kinds[i%len(kinds)]...)
		}
		before := rapid.IntRange(1, len(ds)-2).Draw(t, "before")
		doubled := make([]int, len(ds)) // which takes ByRank through a sweep
		doubled[before] = 2
		kth := dice.Drop(dice.Mixed(ds...), before, len(ds)-1-before)
		proptest.Equal(t, bind.Map(kth, func(face int) int { return 2 * face }), dice.ByRank(dice.Mixed(ds...), doubled...))
		proptest.Equal(t, slices.IsSorted(kth.Support()), true)
	})
}

func TestTheMedianOfManyUnlikeDice(t *testing.T) {
	var coins []discrete.Discrete[int]
	for i := range 101 {
		coins = append(coins, discrete.Weighted([]int{0, 1}, 1+i, 50))
	}
	proptest.Equal(t, dice.Drop(dice.Mixed(coins...), 50, 50).Prob(1), discrete.AtLeast(discrete.Sum(coins...), 51))
}
