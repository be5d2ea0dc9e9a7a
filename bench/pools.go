package main

import (
	"math/big"
	"math/bits"
	"time"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/dice"
	"github.com/odds/odds/discrete"
)

// icepool is not run here. Its times are those of version 2.2.2, recorded on the
// kind of machine that docs/performance.md names.
var poolRows = []row{
	{"Highest 10 of 100d100", func(r *race) { raceHighest(r, 10, 100, 100, 1.64) }},
	{"Highest 50 of 100d10", func(r *race) { raceHighest(r, 50, 100, 10, 0.53) }},
	{"Highest 20 of 60d30", func(r *race) { raceHighest(r, 20, 60, 30, 0.47) }},
	{"Evaluate, all five-card poker hands", racePoker},
}

func raceHighest(r *race, keep, n, sides int, icepool float64) {
	var got discrete.Discrete[int]
	r.ours(1, func() { got = dice.Highest(dice.Roll(n, dice.D(sides)), keep) })

	type kept struct{ dice, sum int }
	swept := dice.Evaluate(dice.Roll(n, dice.D(sides)), dice.Descending, kept{}, func(k kept, face, count int) kept {
		count = min(count, keep-k.dice)
		return kept{k.dice + count, k.sum + count*face}
	})
	r.check(got.Equal(bind.Map(swept, func(k kept) int { return k.sum })), "Evaluate disagrees")
	r.compare("icepool (recorded)", 50, icepool)
}

func racePoker(r *race) {
	// A card is 4·rank + suit, with the ace as rank 0.
	type hand struct {
		ranks           uint16 // emptied once no straight is possible
		suits           uint8  // filled once no flush is
		ofRank, matches uint8
	}
	type category struct {
		matches         uint8
		straight, flush bool
	}
	var got discrete.Discrete[category]
	r.ours(1, func() {
		hands := dice.Evaluate(dice.Deal(discrete.Between(0, 51).Support(), 5), dice.Ascending, hand{ranks: 1 << 15}, func(h hand, card, held int) hand {
			if card%4 == 0 {
				h.ofRank = 0
			}
			if held == 0 {
				return h
			}
			h.suits, h.matches, h.ofRank = h.suits|1<<(card%4), h.matches+h.ofRank, h.ofRank+1
			if bits.OnesCount8(h.suits) > 1 {
				h.suits = 0b1111
			}
			rank, soFar := uint16(1)<<(card/4), h.ranks&^(1<<15)
			if h.ranks != 0 && h.matches == 0 && (soFar == 0 || soFar&(rank>>1) != 0 || soFar == 1 && card/4 == 9) {
				h.ranks = soFar | rank
			} else {
				h.ranks = 0
			}
			return h
		})
		got = bind.Map(hands, func(h hand) category { return category{h.matches, h.ranks != 0, h.suits != 0b1111} })
	})
	for c, hands := range map[category]int64{
		{0, true, true}: 40, {matches: 6}: 624, {matches: 4}: 3744, {flush: true}: 5108, {straight: true}: 10200,
		{matches: 3}: 54912, {matches: 2}: 123552, {matches: 1}: 1098240, {}: 1302540,
	} {
		r.check(got.Prob(c).Cmp(big.NewRat(hands, 2598960)) == 0, "%+v has %v", c, got.Prob(c))
	}
	r.within(10 * time.Millisecond)
}
