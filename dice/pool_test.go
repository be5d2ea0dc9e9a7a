package dice_test

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"runtime/debug"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/discrete/discretetest"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

var (
	d6     = dice.D(6)
	loaded = discretetest.Of(rapid.IntRange(-2, 3))
	anyDie = rapid.OneOf(loaded, rapid.Map(rapid.IntRange(1, 4), dice.D))
)

// A hand is up to six faces, sorted.
type hand struct {
	n     int
	faces [6]int
}

func (h hand) with(face int) hand {
	h.faces[h.n] = face
	h.n++
	slices.Sort(h.faces[:h.n])
	return h
}

func (h hand) count(face int) int {
	return len(slices.DeleteFunc(h.faces[:h.n], func(f int) bool { return f != face }))
}

// A listed pool comes with every way that it can fall.
type listed struct {
	pool  dice.Pool[int]
	faces []int
	hands oracle.Measure[hand]
}

func listDice(pool dice.Pool[int], ds ...discrete.Discrete[int]) listed {
	l := listed{pool, nil, oracle.Certain(hand{})}
	for _, d := range ds {
		l.faces, l.hands = append(l.faces, d.Support()...), oracle.Map2(l.hands, oracle.Of(d), hand.with)
	}
	return l
}

func listCards(cards []int, n int) listed {
	hands := oracle.Measure[hand]{}
	for subset := range uint(1) << len(cards) {
		if bits.OnesCount(subset) == n {
			var h hand
			for i, card := range cards {
				if subset>>i&1 == 1 {
					h = h.with(card)
				}
			}
			hands.Add(h, big.NewRat(1, 1))
		}
	}
	return listed{dice.Deal(cards, n), cards, hands.Normalize()}
}

func pools(most int) *rapid.Generator[listed] {
	return rapid.OneOf(
		rapid.Custom(func(t *rapid.T) listed {
			n, d := rapid.IntRange(0, most).Draw(t, "n"), anyDie.Draw(t, "die")
			l := listDice(dice.Roll(n, d), slices.Repeat([]discrete.Discrete[int]{d}, n)...)
			l.faces = d.Support()
			return l
		}),
		rapid.Custom(func(t *rapid.T) listed {
			kinds := rapid.SliceOfN(anyDie, 1, 4).Draw(t, "kinds")
			ds := rapid.SliceOfN(rapid.SampledFrom(kinds), rapid.IntRange(0, most).Draw(t, "least"), most).Draw(t, "dice")
			return listDice(dice.Mixed(ds...), ds...)
		}),
		rapid.Custom(func(t *rapid.T) listed {
			cards := rapid.SliceOfN(rapid.IntRange(-2, 3), 0, 9).Draw(t, "cards")
			return listCards(cards, len(cards)-rapid.IntRange(max(0, len(cards)-most), len(cards)).Draw(t, "undealt"))
		}))
}

func ascendsAndAgrees(t proptest.T, got discrete.Discrete[int], want oracle.Measure[int]) {
	t.Helper()
	oracle.Agrees(t, got, want)
	proptest.Equal(t, slices.IsSorted(got.Support()), true)
}

func (l listed) drop(lowest, highest int) oracle.Measure[int] {
	return oracle.Map(l.hands, func(h hand) (sum int) {
		for _, face := range h.faces[lowest : h.n-highest] {
			sum += face
		}
		return sum
	})
}

func TestKeepingAgreesWithEnumeration(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		l := pools(5).Draw(t, "pool")
		n := l.pool.Len()
		for lowest := range n + 1 {
			ascendsAndAgrees(t, dice.Highest(l.pool, n-lowest), l.drop(lowest, 0))
			ascendsAndAgrees(t, dice.Lowest(l.pool, lowest), l.drop(0, n-lowest))
			for highest := 1; lowest+highest < n; highest++ {
				ascendsAndAgrees(t, dice.Drop(l.pool, lowest, highest), l.drop(lowest, highest))
			}
		}
	})
}

// A transcript records all that next is shown, so equal results mean equal calls.
func transcribe(s string, face, inA, inB int) string { return s + fmt.Sprint(face, inA, inB, ";") }

func TestEvaluateAndVersusAgreeWithEnumeration(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		a, b := pools(4).Draw(t, "a"), pools(2).Draw(t, "b")
		order := rapid.SampledFrom([]dice.Order{dice.Ascending, dice.Descending}).Draw(t, "order")
		want := func(b listed) oracle.Measure[string] {
			faces := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.faces, b.faces))))
			if order == dice.Descending {
				slices.Reverse(faces)
			}
			return oracle.Map2(a.hands, b.hands, func(inA, inB hand) (s string) {
				for _, face := range faces {
					s = transcribe(s, face, inA.count(face), inB.count(face))
				}
				return s
			})
		}
		oracle.Agrees(t, dice.Versus(a.pool, b.pool, order, "", transcribe), want(b))
		oracle.Agrees(t, dice.Evaluate(a.pool, order, "", func(s string, face, count int) string {
			return transcribe(s, face, count, 0)
		}), want(listDice(dice.Pool[int]{})))
	})
}

func TestLargePoolsAgreeAcrossMethods(t *testing.T) {
	var ladder []discrete.Discrete[int]
	for sides := range 24 {
		ladder = append(ladder, dice.D(sides+1))
	}
	for _, p := range []dice.Pool[int]{dice.Roll(40, dice.D(10)), dice.Mixed(ladder...)} {
		type kept struct{ dice, sum int }
		swept := dice.Evaluate(p, dice.Descending, kept{}, func(k kept, face, count int) kept {
			count = min(count, 7-k.dice)
			return kept{k.dice + count, k.sum + count*face}
		})
		oracle.Agrees(t, dice.Highest(p, 7), oracle.Map(oracle.Of(swept), func(k kept) int { return k.sum }))
	}
	// Dice of different sizes never merge from below, so this must not sweep.
	proptest.Equal(t, dice.Lowest(dice.Mixed(ladder[1:]...), 1), discrete.Min(ladder[1:]...))
	proptest.Equal(t, dice.Highest(dice.Roll(math.MaxInt, dice.D(1)), 5e8), discrete.Certain[int](5e8))
}

// Every way to split these would be too many, but only the first two matter.
func TestAFewRanksOfManyKinds(t *testing.T) {
	var kinds []discrete.Discrete[int]
	for n := range 30 {
		kinds = append(kinds, discrete.Weighted([]int{0, 1, 2}, 50, 1, n+1))
	}
	p := dice.Mixed(kinds...)
	second := new(big.Rat).Sub(discrete.Mean(dice.Highest(p, 2)), discrete.Mean(dice.Highest(p, 1)))
	proptest.Equal(t, discrete.Mean(dice.Drop(p, 28, 1)), second)
}

func TestThousandsOfStates(t *testing.T) {
	faces := dice.D(100).Support()
	d := discrete.Weighted(faces, faces...)
	rolls := dice.Evaluate(dice.Roll(2, d), dice.Ascending, 0, func(roll, face, count int) int {
		for range count {
			roll = 1000*roll + face
		}
		return roll
	})
	proptest.Equal(t, rolls, bind.Map2(d, d, func(a, b int) int { return 1000*min(a, b) + max(a, b) }))
}

// Neither kind is too many until they count as one.
func TestKindsThatMergeAreRefusedTogether(t *testing.T) {
	both := dice.Mixed(slices.Repeat([]discrete.Discrete[int]{dice.D(4), dice.D(5)}, 40_000)...)
	proptest.Panics(t, func() { dice.Evaluate(both, dice.Descending, 0, func(s, _, _ int) int { return s }) }, discrete.ErrTooLarge)
}

// A die that nearly always shows one face puts nearly the whole total in one sum.
func TestTotalsOnBothSidesOfAWord(t *testing.T) {
	for bits := uint(8); bits <= 33; bits++ {
		for _, likely := range []int{0, 15} {
			ws := slices.Repeat([]*big.Int{big.NewInt(1)}, 16)
			ws[likely] = new(big.Int).Sub(proptest.Pow2(bits), big.NewInt(15))
			d, err := discrete.FromBigInts(dice.D(16).Support(), ws)
			proptest.Equal(t, err, nil)
			pair := dice.Roll(2, d)
			proptest.Equal(t, dice.Highest(pair, 1), discrete.Max(d, d))
			proptest.Equal(t, dice.Evaluate(pair, dice.Ascending, 0, func(n, _, count int) int { return n + count }), discrete.Certain(2))
		}
	}
}

func TestSumsAtTheEdgesOfInt(t *testing.T) {
	wide := discrete.Uniform(math.MinInt/2, 0, math.MaxInt/2)
	l := listDice(dice.Roll(3, wide), wide, wide, wide)
	ascendsAndAgrees(t, dice.Highest(l.pool, 2), l.drop(1, 0))
	proptest.Panics(t, func() { dice.Highest(dice.Roll(4, wide), 3) }, discrete.ErrOverflow, "dice.Highest")

	low, zero := discrete.Uniform(math.MinInt, math.MinInt+1, math.MinInt/3, math.MinInt/7, 0), discrete.Certain(0)
	ds := []discrete.Discrete[int]{low, low, low, zero, zero, discrete.Certain(1)}
	l = listDice(dice.Mixed(ds...), ds...)
	ascendsAndAgrees(t, dice.Highest(l.pool, 4), l.drop(2, 0))

	cards := listCards([]int{math.MaxInt, math.MinInt, 0, 0}, 3)
	ascendsAndAgrees(t, dice.Highest(cards.pool, 2), cards.drop(1, 0))
	proptest.Panics(t, func() { dice.Lowest(dice.Deal([]int{1, 0, math.MaxInt}, 2), 2) }, discrete.ErrOverflow)
}

func TestAPoolKeepsItsOwnCards(t *testing.T) {
	cards := []int{3, 1, 2}
	p := dice.Deal(cards, 3)
	proptest.Equal(t, cards, []int{3, 1, 2})
	proptest.Equal(t, fmt.Sprint(p), "pool of 3")
	clear(cards)
	proptest.Equal(t, dice.Highest(p, 3), discrete.Certain(6))
}

func TestMisuse(t *testing.T) {
	four, observed := dice.Roll(4, d6), d6.Observe(isSix)
	count := func(s, _, n int) int { return s + n }
	for _, c := range []struct {
		call     func()
		op, says string
	}{
		{func() { dice.D(0) }, "D", "sides is 0"},
		{func() { dice.Roll(-1, d6) }, "Roll", "-1"},
		{func() { dice.Roll(1, observed) }, "Roll", "Given"},
		{func() { dice.Roll(1, discrete.Discrete[int]{}) }, "Roll", "zero"},
		{func() { dice.Mixed(d6, discrete.Impossible[int]()) }, "Mixed", "index 1 has evidence 0"},
		{func() { dice.Explode(observed, 1, isSix) }, "Explode", "evidence 1/6"},
		{func() { dice.Explode(d6, -1, isSix) }, "Explode", "-1"},
		{func() { dice.Reroll(observed, 1, isSix) }, "Reroll", "Given"},
		{func() { dice.Reroll(d6, -1, isSix) }, "Reroll", "-1"},
		{func() { dice.Deal([]int{1}, 2) }, "Deal", "n is 2"},
		{func() { dice.Deal([]float64{math.NaN()}, 1) }, "Deal", "NaN"},
		{func() { dice.Highest(four, 5) }, "Highest", "keep is 5"},
		{func() { dice.Lowest(four, -1) }, "Lowest", "keep is -1"},
		{func() { dice.Drop(four, 3, 2) }, "Drop", "highest is 2"},
		{func() { dice.ByRank(four, 1, 2, 3) }, "ByRank", "3 weights for a pool of 4"},
		{func() { dice.ByRank(four, 1, 2, 3, 4, 5) }, "ByRank", "5 weights"},
		{func() { dice.Hands([]int{1, 2, 3}, 2, 2) }, "Hands", "index 1 is 2, want from 0 to the 1 cards that are left of 3"},
		{func() { dice.Hands([]int{1, 2, 3}, 1, math.MaxInt, math.MaxInt, 2) }, "Hands", "index 1"},
		{func() { dice.Hands([]int{1}, -1, 2) }, "Hands", "index 0 is -1"},
		{func() { dice.Hands([]float64{math.NaN()}, 1) }, "Hands", "NaN"},
		{func() { dice.EvaluateGroup(dice.Together(four), dice.Ascending, 0, nil) }, "EvaluateGroup", "nil"},
		{func() { dice.EvaluateGroup(dice.Together(four), -1, 0, ignore) }, "EvaluateGroup", "order is -1"},
		{func() { dice.Versus(four, four, dice.Ascending, 0, nil) }, "Versus", "nil"},
		{func() {
			dice.Evaluate(dice.Pool[int]{}, dice.Ascending, math.NaN(), func(s float64, _, _ int) float64 { return s })
		}, "Evaluate", "NaN"},
		{func() { dice.Evaluate(four, 2, 0, count) }, "Evaluate", "order is 2"},
		{func() { dice.Evaluate(four, dice.Ascending, 0, nil) }, "Evaluate", "nil"},
		{func() { dice.Evaluate(four, dice.Ascending, 0, func(float64, int, int) float64 { return math.NaN() }) }, "Evaluate", "NaN"},
	} {
		proptest.Panics(t, c.call, discrete.ErrInvalid, "dice."+c.op+":", c.says)
	}
}

func TestTooLargeIsRefusedAtOnce(t *testing.T) {
	const huge = math.MaxInt / 8
	var kinds []discrete.Discrete[int]
	for n := range 40 {
		kinds = append(kinds, discrete.Weighted([]int{0, 1}, 1, n+1))
	}
	count := func(s, _, n int) int { return s + n }
	for says, call := range map[string]func(){
		"dice.D":        func() { dice.D(huge) },
		"dice.Highest":  func() { dice.Highest(dice.Roll(huge, d6), 3) },
		"dice.Evaluate": func() { dice.Evaluate(dice.Roll(1e6, d6), dice.Ascending, 0, count) },
		"can be split":  func() { dice.Evaluate(dice.Mixed(kinds...), dice.Ascending, 0, count) },
		"GOMEMLIMIT": func() {
			dice.Versus(dice.Roll(1000, d6), dice.Roll(1000, d6), dice.Ascending, 0, func(s, _, _, _ int) int { return s })
		},
		"hands that the rule does not read": func() {
			dice.EvaluateGroup(dice.Hands(ranks, slices.Repeat([]int{5}, 10)...), dice.Ascending, 0, ignore)
		},
		"EvaluateGroup": func() {
			dice.EvaluateGroup(dice.Together(slices.Repeat([]dice.Pool[int]{dice.Roll(5, d6)}, 8)...), dice.Ascending, 0, ignore)
		},
		"dice.ByRank":  func() { dice.ByRank(dice.Mixed(kinds...), dice.D(40).Support()...) },
		"dice.Explode": func() { dice.Explode(d6, huge, isSix) },
		"Explode: too": func() { dice.Explode(d6, 60_000, isSix) },
		"dice.Reroll":  func() { dice.Reroll(d6, huge, isSix) },
	} {
		if bytes := proptest.Allocated(func() { proptest.Panics(t, call, discrete.ErrTooLarge, says) }); bytes > 4<<20 {
			t.Errorf("%s took %d bytes", says, bytes)
		}
	}
}

func TestAGroupOfManyPoolsNeedsNoDeepStack(t *testing.T) {
	const n = 50_000
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	pools := append(slices.Repeat([]dice.Pool[int]{dice.Roll(1, dice.D(1))}, n), dice.Roll(1, dice.D(2)))
	ones := dice.EvaluateGroup(dice.Together(pools...), dice.Descending, 0, func(_, _ int, counts []int) int {
		return len(slices.DeleteFunc(counts, func(count int) bool { return count == 0 }))
	})
	proptest.Equal(t, ones, discrete.Uniform(n, n+1))
}
