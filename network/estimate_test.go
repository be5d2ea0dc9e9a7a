package network_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
	"github.com/odds/odds/internal/weights"
	"github.com/odds/odds/network"
)

const tolerance = 1e-9

func checkChance(t proptest.T, got float64, exact *big.Rat) {
	t.Helper()
	want, _ := exact.Float64()
	if !(math.Abs(got-want) <= tolerance*want || exact.Sign() > 0 && max(got, want) < 1e-300) {
		t.Fatalf("the chance is %g, want %g", got, want)
	}
}

func logOf(p *big.Rat) float64 { return weights.LogRatio(p.Num().Bits(), p.Denom().Bits()) }

func checkLogEvidence(t proptest.T, e *network.Estimates, want float64) {
	t.Helper()
	if got := e.LogEvidence(); !(math.Abs(got-want) <= tolerance*max(1, -want)) || got > 0 {
		t.Fatalf("the log evidence is %g, want %g", got, want)
	}
}

// Halfway through the facts, one value is behind the other by a factor of 10^950.
func TestSensorsThatPullOneWayAndThenTheOther(t *testing.T) {
	const each = 1000
	law := percent(90, 10)
	for _, onAChain := range []bool{false, true} {
		cause := network.New("cause", discrete.Bernoulli(1, 4))
		var facts []network.Fact
		for i, at := 0, cause; i <= 2*each; i++ {
			facts = append(facts, network.Bind("sensor", at, law).Is(i <= each))
			if onAChain {
				at = network.Bind("copy", at, discrete.Certain)
			}
		}
		estimates := proptest.Must(network.Estimate(ctx, nil, facts...))
		checkChance(t, cause.Chance(estimates, true), big.NewRat(3, 4))
		checkLogEvidence(t, estimates, each*math.Log(0.09)+math.Log(0.3))
	}
}

func TestAnEstimateFromChancesFarBelowAnyFloat(t *testing.T) {
	rare := network.New("rare", discrete.BernoulliRat(pow(1, 10, 5000)))
	sign := network.Bind("sign", rare, func(rare bool) coin {
		if rare {
			return discrete.Certain(true)
		}
		return discrete.BernoulliRat(pow(1, 10, 5290))
	})
	estimates, want := proptest.Must(network.Estimate(ctx, nil, sign.Is(true))), query(rare, sign.Is(true))
	checkChance(t, rare.Chance(estimates, false), want.Prob(false))
	checkLogEvidence(t, estimates, -5000*math.Ln10)
}

func umbrellaOn(day int) bool { return day*day%7 < 2 }

// weather returns a hidden Markov model of that many days after the first, and what was seen on each.
func weather(n int) (days []network.Var[bool], facts []network.Fact) {
	move, show := percent(70, 30), percent(90, 20)
	days = append(days, network.New("rain", discrete.Bernoulli(1, 2)))
	for day := 1; day <= n; day++ {
		days = append(days, network.Bind("rain", days[day-1], move))
		facts = append(facts, network.Bind("umbrella", days[day], show).Is(umbrellaOn(day)))
	}
	return days, facts
}

// It is held to the forward algorithm, and to an exact answer for the days that still bear on an early one.
func TestAnEstimateOfALongChain(t *testing.T) {
	tier.Slow(t)
	const n = 100_000
	days, facts := weather(n)
	estimates := proptest.Must(network.Estimate(ctx, nil, facts...))
	rain, logEvidence := 0.5, 0.0
	for day := 1; day <= n; day++ {
		rain = 0.3 + 0.4*rain
		wet, dry := 0.1*rain, 0.8*(1-rain)
		if umbrellaOn(day) {
			wet, dry = 0.9*rain, 0.2*(1-rain)
		}
		rain, logEvidence = wet/(wet+dry), logEvidence+math.Log(wet+dry)
	}
	checkChance(t, days[n].Chance(estimates, true), new(big.Rat).SetFloat64(rain))
	checkChance(t, days[5].Chance(estimates, true), query(days[5], facts[:100]...).Prob(true))
	checkLogEvidence(t, estimates, logEvidence)
}

func TestTheChanceOfAnEqualNumberInsideIsRefused(t *testing.T) {
	type share struct{ of *big.Rat }
	v := network.New("v", discrete.Certain(share{big.NewRat(1, 2)}))
	e := proptest.Must(network.Estimate(t.Context(), []network.Node{v}))
	proptest.Equal(t, v.Chance(e, share{big.NewRat(1, 3)}), 0)
	proptest.Panics(t, func() { v.Chance(e, share{big.NewRat(1, 2)}) }, discrete.ErrInvalid, "network.Var.Chance", "address")
}
