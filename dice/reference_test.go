package dice_test

import (
	"math/bits"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/proptest"
)

func TestReferenceSums(t *testing.T) {
	for id, d := range map[string]discrete.Discrete[int]{
		"4d6_drop_lowest":   dice.Drop(dice.Roll(4, d6), 1, 0),
		"mixed_pool_keep2":  dice.Highest(dice.Mixed(dice.D(4), d6, dice.D(8), dice.D(10), dice.D(12)), 2),
		"explode_d6_depth2": dice.Explode(d6, 2, isSix),
		"reroll_once_2d6":   discrete.SumN(2, dice.Reroll(d6, 1, func(face int) bool { return face <= 2 })),
	} {
		proptest.MatchesAll(t, d.All(), id, "pmf")
		proptest.Matches(t, discrete.Mean(d), id, "mean")
		proptest.Matches(t, discrete.Variance(d), id, "variance")
	}
}

func TestRiskRound(t *testing.T) {
	const open = -1
	losses := dice.Versus(dice.Roll(1, d6), dice.Roll(2, d6), dice.Descending, open, func(lost, _, attack, defence int) int {
		switch {
		case lost != open || attack+defence == 0:
			return lost
		case defence > 0:
			return 0
		}
		return 1
	})
	proptest.MatchesAll(t, losses.All(), "risk_round_1v2", "pmf")
}

func TestPoker(t *testing.T) {
	// A card is 4·rank + suit, with the ace as rank 0.
	type seen struct {
		ranks, suits uint // as sets, until a pair or a second suit makes them moot
		ofRank       int
		matches      int // pairs of cards with one rank
	}
	hands := dice.Evaluate(dice.Deal(discrete.Between(0, 51).Support(), 5), dice.Ascending, seen{}, func(s seen, card, held int) seen {
		if card%4 == 0 {
			s.ofRank = 0
		}
		if held == 1 {
			s.ranks, s.suits = s.ranks|1<<(card/4), s.suits|1<<(card%4)
			s.matches, s.ofRank = s.matches+s.ofRank, s.ofRank+1
		}
		if bits.OnesCount(s.suits) > 1 {
			s.suits = 0b1111
		}
		if s.matches > 0 {
			s.ranks = 0
		}
		return s
	})
	categories := bind.Map(hands, func(s seen) string {
		if s.matches > 0 {
			return map[int]string{1: "pair", 2: "two_pair", 3: "three_kind", 4: "full_house", 6: "four_kind"}[s.matches]
		}
		straight, flush := s.ranks>>bits.TrailingZeros(s.ranks) == 0b11111 || s.ranks == 0b1111000000001, s.suits != 0b1111
		return map[[2]bool]string{
			{true, true}: "straight_flush", {true, false}: "straight", {false, true}: "flush", {false, false}: "high_card",
		}[[2]bool{straight, flush}]
	})
	proptest.Equal(t, categories.Len(), 9)
	for category, p := range categories.All() {
		proptest.Matches(t, p, "poker_5card", category)
	}
}
