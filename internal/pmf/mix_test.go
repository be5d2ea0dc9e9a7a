package pmf

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/internal/fault"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
	"github.com/odds/odds/internal/weights"
)

func TestEveryMixtureAgreesWithFractions(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		prior, likelihood, modulus := dists.Draw(t, "prior"), likelihoods.Draw(t, "likelihood"), rapid.IntRange(1, 50).Draw(t, "modulus")
		wantFor := func(likelihood func(int) Dist[int], project func(a, b int) int) (want measure) {
			from := measureOf(prior)
			for _, a := range from.Outcomes {
				branch := measureOf(likelihood(a))
				for _, b := range branch.Outcomes {
					want.add(project(a, b), new(big.Rat).Mul(from.Masses[a], branch.Masses[b]))
				}
			}
			return want
		}
		merging, pair := func(a, b int) int { return (a + b) % modulus }, func(a, b int) int { return 1000*a + b }
		agrees(t, Bind(fault.Inner, prior, likelihood, nil), measureOf(prior).bind(likelihood))
		agrees(t, SelectMany(fault.Inner, prior, likelihood, merging), wantFor(likelihood, merging))
		agrees(t, Joint(fault.Inner, prior, likelihood, pair), wantFor(likelihood, pair))
		agrees(t, Map2(fault.Inner, prior, likelihood(0), merging), wantFor(func(int) Dist[int] { return likelihood(0) }, merging))
		agrees(t, Map(fault.Inner, prior, func(a int) int { return a % modulus }),
			measureOf(prior).bind(func(a int) Dist[int] { return certain(a % modulus) }))
	})
}

func TestMap2OnBothSidesOfFewPairs(t *testing.T) {
	for _, c := range [][2]Dist[int]{
		{between(1, 8), between(1, 8)}, {between(1, 5), between(1, 13)}, {between(1, 1), between(-64, -1)},
		{coinOver(1 << (weights.WordBits / 2)), coinOver(1<<(weights.WordBits/2) - 1)},
		{coinOver(1 << (weights.WordBits / 2)), coinOver(1 << (weights.WordBits / 2))},
	} {
		for _, modulus := range []int{3, 1000} {
			f := func(a, b int) int { return (20*a + b) % modulus }
			agrees(t, Map2(fault.Inner, c[0], c[1], f), measureOf(c[0]).bind(func(a int) Dist[int] {
				return Map(fault.Inner, c[1], func(b int) int { return f(a, b) })
			}))
		}
	}
}

func coinOver(total big.Word) Dist[int] {
	return Collect(fault.Inner, []int{0, 1}, weights.VecOf([]big.Word{1, total - 1}, 1))
}

// The sum is in words while the prior's total times the LCM fits one.
func TestMixtureAtTheEdgeOfAWord(t *testing.T) {
	third := ^big.Word(0) / 3
	for _, total := range []big.Word{third - 1, third, third + 1, third/2 + 1, ^big.Word(0)} {
		for late := range 3 {
			likelihood := func(a int) Dist[int] {
				if a == late {
					return coinOver(total)
				}
				return certain(a)
			}
			agrees(t, Bind(fault.Inner, between(0, 2), likelihood, nil), measureOf(between(0, 2)).bind(likelihood))
		}
	}
}

// These leave words for their size, end several rounds, and change the LCM between rounds.
func TestLargeMixturesAgreeWithFractions(t *testing.T) {
	tier.Medium(t)
	for name, c := range map[string]struct {
		branches   int
		likelihood func(int) Dist[int]
	}{
		"a round and one": {1<<12 + 1, func(a int) Dist[int] { return coinOver(^big.Word(0) - big.Word(a%2)) }},
		"just a round":    {1 << 12, func(a int) Dist[int] { return coinOver(^big.Word(0) - big.Word(a%2)) }},
		"tiny branches":   {coldEntries/2 + 999, func(a int) Dist[int] { return certain(a * 7919 % (coldEntries/2 + 1)) }},
		"a growing LCM":   {9000, func(a int) Dist[int] { return between(a, a+oneIn(100, a)*(a/150)) }},
		"some impossible": {9000, func(a int) Dist[int] {
			return Observe(between(5*a, 5*a+a%2*6), func(int) bool { return a%3 == 0 || a > 8200 && a < 8990 })
		}},
		"wide branches": {3, func(a int) Dist[int] { return between(a*20_000, a*20_000+coldEntries/4) }},
	} {
		t.Run(name, func(t *testing.T) {
			prior := between(0, c.branches-1)
			agrees(t, Bind(fault.Inner, prior, c.likelihood, nil), measureOf(prior).bind(c.likelihood))
		})
	}
}

func TestAMixtureNeverWritesToTheOutcomesOfABranch(t *testing.T) {
	withRoom := append(make([]int, 0, 8), 1, 2)
	first := New(withRoom, &fair[2])
	Bind(fault.Inner, between(0, 1), func(a int) Dist[int] { return []Dist[int]{first, certain(3)}[a] }, nil)
	proptest.Equal(t, withRoom[:3], []int{1, 2, 0})
}

func TestShortDistributionsShareABodyButNoCache(t *testing.T) {
	for _, n := range []int{Few, Few + 1} {
		up := between(0, n-1)
		down := Map(fault.Inner, up, func(v int) int { return -v })
		for range 20 { // enough questions to fill every cache
			proptest.Equal(t, []int{Position(up, 3), Position(down, -3), Position(down, 3)}, []int{3, 3, -1})
			proptest.Equal(t, []int{Reaching(up, weights.One), Reaching(down, weights.One)}, []int{0, 1 - n})
		}
	}
}

func TestEqualAgreesWithFractions(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		d, e := dists.Draw(t, "d"), dists.Draw(t, "e")
		if order := rapid.Permutation(weights.Consecutive(0, d.body.len)).Draw(t, "order"); rapid.Bool().Draw(t, "shuffled") {
			e = New(Select(d.outcomes, order), BodyWith(d.body.weights.Select(order), d.body.total, d.body.evidence))
			if rapid.Bool().Draw(t, "weights too") {
				e.body = d.body.ForOtherOutcomes()
			}
		}
		proptest.Equal(t, Equal(d, e), fmt.Sprint(measureOf(d).Masses) == fmt.Sprint(measureOf(e).Masses))
	})
}

func TestObserveAgreesWithFractions(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		d, out := dists.Draw(t, "d"), rapid.SliceOf(rapid.IntRange(0, Few)).Draw(t, "ruled out")
		agrees(t, Observe(d, func(v int) bool { return !slices.Contains(out, v) }), measureOf(d).bind(func(v int) Dist[int] {
			if slices.Contains(out, v) {
				return Impossible[int]()
			}
			return certain(v)
		}))
	})
}

func oneIn(n, a int) int { return a % n / (n - 1) }
