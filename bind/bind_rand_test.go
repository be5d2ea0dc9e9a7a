package bind_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
)

type randomness interface {
	IntN(n int) int
	Perm(n int) []int
	Shuffle(n int, swap func(i, j int))
}

// proved returns the distribution of code, which also runs on a *rand.Rand.
func proved[T comparable](t *testing.T, code func(randomness) T) discrete.Discrete[T] {
	d := proptest.Must(bind.Do(func(p *bind.Path) T { return code(p) }))
	if sample := code(rand.New(rand.NewPCG(1, 2))); d.Weight(sample).Sign() == 0 {
		t.Errorf("a real source gave %v, which is on no path", sample)
	}
	return d
}

func TestPermAndShuffleAreFair(t *testing.T) {
	for n, orders := range []int64{1, 1, 2, 6, 24, 120} {
		perms := proved(t, func(r randomness) string { return fmt.Sprint(r.Perm(n)) })
		proptest.Equal(t, perms.Total(), big.NewInt(orders))
		proptest.Equal(t, perms.Len(), int(orders))
		proptest.Equal(t, perms, proved(t, func(r randomness) string {
			cards := []int{0, 1, 2, 3, 4}[:n]
			r.Shuffle(n, func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
			return fmt.Sprint(cards)
		}))
	}
}

func TestSwappingWithAnyCardIsBiased(t *testing.T) {
	got := proved(t, func(r randomness) string {
		cards := []byte("abc")
		for i := range cards {
			j := r.IntN(len(cards))
			cards[i], cards[j] = cards[j], cards[i]
		}
		return string(cards)
	})
	proptest.Equal(t, got, discrete.Weighted([]string{"abc", "acb", "bac", "bca", "cab", "cba"}, 4, 5, 5, 5, 4, 4))
}

func TestAReservoirHoldsEveryPairAlike(t *testing.T) {
	got := proved(t, func(r randomness) [2]int {
		kept := [2]int{0, 1}
		for item := 2; item < 6; item++ {
			place := r.IntN(item + 1)
			if place < len(kept) {
				kept[place] = item
			}
		}
		slices.Sort(kept[:])
		return kept
	})
	proptest.Equal(t, got.Len(), 15)
	proptest.Equal(t, got.Total(), big.NewInt(15))
}

func TestABalancerFollowsItsWeights(t *testing.T) {
	servers, shares := []string{"small", "drained", "large"}, []int{30_000, 0, 70_001}
	got := proved(t, func(r randomness) string {
		ticket, i := r.IntN(100_001), 0
		for ; ticket >= shares[i]; i++ {
			ticket -= shares[i]
		}
		return servers[i]
	})
	proptest.Equal(t, got, discrete.Weighted(servers, shares...))
}

func TestBadCallsForRandomness(t *testing.T) {
	runs := 0
	for _, c := range []struct {
		call     func(*bind.Path)
		sentinel error
		says     string
	}{
		{func(p *bind.Path) { p.IntN(0) }, discrete.ErrInvalid, "IntN: invalid argument: n is 0"},
		{func(p *bind.Path) { p.Perm(-1) }, discrete.ErrInvalid, "Perm: invalid argument: n is -1"},
		{func(p *bind.Path) { p.Shuffle(-1, func(int, int) {}) }, discrete.ErrInvalid, "Shuffle: invalid argument: n is -1"},
		{func(p *bind.Path) { p.Shuffle(2, nil) }, discrete.ErrInvalid, "swap is nil"},
		{func(p *bind.Path) { p.IntN(1 + runs) }, discrete.ErrInvalid, "draw number 1 was from another"},
		{func(p *bind.Path) { p.IntN(1<<24 + 1) }, discrete.ErrTooLarge, "16777216 paths"},
		{func(p *bind.Path) { p.Perm(11) }, discrete.ErrTooLarge, "11 things"},
		{func(p *bind.Path) { p.Perm(math.MaxInt) }, discrete.ErrTooLarge, "10 things or fewer"},
	} {
		runs = 0
		_, err := bind.Do(func(p *bind.Path) int { runs++; c.call(p); return 0 })
		proptest.Fails(t, err, c.sentinel, "bind.Do", c.says)
		proptest.Equal(t, runs <= 2, true)
	}
}

func ExamplePath_IntN() {
	// The code under test, which a *rand.Rand would drive in production.
	type source interface{ IntN(n int) int }
	backoff := func(r source) int { return 1 << r.IntN(1+r.IntN(3)) }

	fmt.Println(bind.Do(func(p *bind.Path) int { return backoff(p) }))
	// Output: {1: 11/18, 2: 5/18, 4: 1/9} <nil>
}

func ExamplePath_Perm() {
	ownHat, _ := bind.Do(func(p *bind.Path) bool {
		for guest, hat := range p.Perm(4) {
			if guest == hat {
				return true
			}
		}
		return false
	})
	fmt.Println(ownHat.Prob(true))
	// Output: 5/8
}

func ExamplePath_Shuffle() {
	top, _ := bind.Do(func(p *bind.Path) string {
		cards := []string{"ace", "king", "king"}
		p.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
		return cards[0]
	})
	fmt.Println(top.Prob("ace"))
	// Output: 1/3
}

func TestLimitCountsEveryDraw(t *testing.T) {
	evidence := func(model func(*bind.Path) int) *big.Rat { return proptest.Must(bind.Do(model)).Evidence() }
	proptest.Equal(t, evidence(func(p *bind.Path) int {
		p.IntN(1)
		p.Limit(4)
		for bind.Draw(p, coin) {
			p.Limit(100)
		}
		return 0
	}), big.NewRat(7, 8))
	proptest.Equal(t, evidence(func(p *bind.Path) int { p.Perm(3 + p.IntN(2)); p.Limit(3); return 0 }), big.NewRat(1, 2))
	_, err := bind.Do(func(p *bind.Path) int { p.Limit(-1); return 0 })
	proptest.Fails(t, err, discrete.ErrInvalid, "bind.Path.Limit", "draws is -1")
}

func TestAScoreAboveOneSaysToRescale(t *testing.T) {
	density := big.NewRat(3, 2)
	_, err := bind.Do(func(p *bind.Path) int { p.Score(density); return 0 })
	proptest.Fails(t, err, discrete.ErrInvalid, "density, rescale")
	proptest.Panics(t, func() { bind.Score(d6, func(int) *big.Rat { return density }) }, discrete.ErrInvalid, "density, rescale")
}
