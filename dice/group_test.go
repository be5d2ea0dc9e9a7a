package dice_test

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
)

var (
	ranks  = slices.Repeat(dice.D(13).Support(), 4)
	orders = rapid.SampledFrom([]dice.Order{dice.Ascending, dice.Descending})
)

func ignore(s, _ int, _ []int) int { return s }

// A seating is up to three hands.
type seating [3]hand

// agreesWithSeatings compares all that EvaluateGroup shows of g with every way that it can fall.
func agreesWithSeatings(t *rapid.T, g dice.Group[int], faces []int, all oracle.Measure[seating]) {
	order := orders.Draw(t, "order")
	faces = slices.Compact(slices.Sorted(slices.Values(faces)))
	if order == dice.Descending {
		slices.Reverse(faces)
	}
	got := dice.EvaluateGroup(g, order, "", func(s string, face int, counts []int) string {
		s += fmt.Sprint(face, counts)
		clear(counts) // which must reach no other call
		return s
	})
	oracle.Agrees(t, got, oracle.Map(all, func(hands seating) (s string) {
		for _, face := range faces {
			var counts []int
			for _, h := range hands[:g.Len()] {
				counts = append(counts, h.count(face))
			}
			s += fmt.Sprint(face, counts)
		}
		return s
	}))
}

func TestTogetherAgreesWithEnumeration(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		var members []dice.Pool[int]
		var faces []int
		all := oracle.Certain(seating{})
		for i, l := range rapid.SliceOfN(pools(2), 0, 3).Draw(t, "pools") {
			members, faces = append(members, l.pool), append(faces, l.faces...)
			all = oracle.Map2(all, l.hands, func(hands seating, h hand) seating {
				hands[i] = h
				return hands
			})
		}
		g := dice.Together(members...)
		proptest.Equal(t, g.Len(), len(members))
		clear(members)
		agreesWithSeatings(t, g, faces, all)
	})
}

func TestHandsAgreeWithEnumeration(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		cards := rapid.SliceOfN(rapid.IntRange(-1, 3), rapid.IntRange(0, 7).Draw(t, "least"), 7).Draw(t, "cards")
		var sizes []int
		for left, n := len(cards), rapid.IntRange(0, 3).Draw(t, "hands"); n > 0; n-- {
			size := min(left, 3-rapid.IntRange(0, 3).Draw(t, "short"))
			sizes, left = append(sizes, size), left-size
		}

		all := oracle.Measure[seating]{}
		var give func(cards []int, hands seating) // each card to a hand, or to none
		give = func(cards []int, hands seating) {
			if len(cards) == 0 {
				if slices.EqualFunc(hands[:len(sizes)], sizes, func(h hand, size int) bool { return h.n == size }) {
					all.Add(hands, big.NewRat(1, 1))
				}
				return
			}
			give(cards[1:], hands)
			for i, size := range sizes {
				if more := hands; hands[i].n < size {
					more[i] = hands[i].with(cards[0])
					give(cards[1:], more)
				}
			}
		}
		give(cards, seating{})

		g, faces := dice.Hands(cards, sizes...), slices.Clone(cards)
		proptest.Equal(t, fmt.Sprint(g), fmt.Sprint("group of ", len(sizes)))
		clear(cards)
		clear(sizes)
		agreesWithSeatings(t, g, faces, all.Normalize())
	})
}

func TestTheZeroGroupShowsNothing(t *testing.T) {
	proptest.Equal(t, dice.EvaluateGroup(dice.Group[int]{}, dice.Ascending, 7, func(int, int, []int) int { return 0 }), discrete.Certain(7))
}

// The hands could hold the cards in 2^80 ways, but for the deck.
func TestManyHandsWithFewCardsThatMatter(t *testing.T) {
	straws := append(make([]int, 78), 1, 1)
	for _, order := range []dice.Order{dice.Ascending, dice.Descending} {
		first := dice.EvaluateGroup(dice.Hands(straws, slices.Repeat([]int{1}, 80)...), order, 0, func(s, short int, counts []int) int {
			return s + short*counts[0]
		})
		proptest.Equal(t, first.Prob(1), big.NewRat(2, 80))
	}
}

// Totals of several words, in hands that fill one.
func TestLargeHandsAreHypergeometric(t *testing.T) {
	cards := slices.Concat(make([]int, 100), slices.Repeat([]int{1}, 60), slices.Repeat([]int{2}, 40))
	second := dice.EvaluateGroup(dice.Hands(cards, 15, 90), dice.Descending, 0, func(s, face int, counts []int) int {
		return s + face%2*counts[1]
	})
	proptest.Equal(t, second, discrete.Hypergeometric(200, 60, 90))
}

func TestTinyPoolsAllocateLittle(t *testing.T) {
	three, two := dice.Roll(3, d6), dice.Roll(2, d6)
	for most, call := range map[float64]func(){
		100: func() { dice.Evaluate(three, dice.Ascending, 0, func(s, _, n int) int { return max(s, n) }) },
		300: func() { dice.Versus(three, two, dice.Ascending, 0, func(s, _, a, b int) int { return s + min(a, b) }) },
	} {
		if got := testing.AllocsPerRun(3, call); got > most {
			t.Errorf("%v allocations, want at most %v", got, most)
		}
	}
}
