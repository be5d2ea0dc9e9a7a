package rates_test

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/bind/rates"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/capped"
	"github.com/odds/odds/internal/testkit/oracle"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

type jump = rates.Jump[int]

// A model lists the jumps of the states 0, 1, 2 and so on.
type model [][]jump

func (m model) jumps(s int) []jump { return m[s] }

func to(s int, num, den int64) jump { return jump{To: s, Rate: big.NewRat(num, den)} }

func is(want int) func(int) bool { return func(s int) bool { return s == want } }

var first = discrete.Certain(0)

// randomModel has jumps that repeat, stay put or have a rate of 0, and a ring through all states.
func randomModel(t *rapid.T) model {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	m, most := make(model, 2+r.IntN(6)), []int64{3, 1000, 1 << 62}[r.IntN(3)]
	for s := range m {
		m[s] = []jump{to((s+1)%len(m), 1+r.Int64N(most), 1+r.Int64N(most))}
		for range r.IntN(4) {
			m[s] = append(m[s], to(r.IntN(len(m)), r.Int64N(3)*r.Int64N(most), 1+r.Int64N(most)))
		}
	}
	return m
}

func zeros(n int) []*big.Rat {
	row := make([]*big.Rat, n)
	for i := range row {
		row[i] = new(big.Rat)
	}
	return row
}

// matrix returns the rate matrix Q, each row of which adds up to 0.
func (m model) matrix() [][]*big.Rat {
	q := make([][]*big.Rat, len(m))
	for s, jumps := range m {
		q[s] = zeros(len(m))
		for _, j := range jumps {
			q[s][j.To].Add(q[s][j.To], j.Rate)
			q[s][s].Sub(q[s][s], j.Rate)
		}
	}
	return q
}

func TestStationaryBalancesTheRateMatrix(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		m := randomModel(t)
		shares, q := proptest.Must(rates.Stationary(t.Context(), first, m.jumps)), m.matrix()
		for s := range m {
			proptest.Equal(t, discrete.Expect(shares, func(from int) *big.Rat { return q[from][s] }), new(big.Rat))
		}
	})
}

// State 1 is an end. The last state is one too, or else it has no jumps and stays for ever.
func TestUntilSolvesTheRateMatrix(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		m, lastEnds := randomModel(t), rapid.Bool().Draw(t, "the last state ends")
		last := len(m)
		m[0] = append(m[0], to(last, 1, 7))
		m = append(m, nil)
		done := func(s int) bool { return s == 1 || s == last && lastEnds }

		// Off the two, Q·x = -inside. On them, x = edge.
		q := m.matrix()
		solve := func(edge func(int) bool, inside []*big.Rat) []*big.Rat {
			b := zeros(len(m))
			for s := range m {
				if s != 1 && s != last {
					b[s].Neg(inside[s])
					continue
				}
				q[s] = zeros(len(m))
				q[s][s].SetInt64(1)
				if edge(s) {
					b[s].SetInt64(1)
				}
			}
			return oracle.Solve(q, b)
		}
		ends := solve(done, zeros(len(m)))
		time := solve(is(-1), ends)[0]

		end, err := rates.Until(t.Context(), first, m.jumps, done)
		if lastEnds {
			proptest.Equal(t, err, nil)
		} else {
			proptest.Fails(t, err, bind.ErrMayNotEnd, "rates.Until: the loop", fmt.Sprint("state ", last))
		}
		proptest.Equal(t, end.Final.Evidence(), ends[0])
		proptest.Equal(t, end.Final.Observe(is(1)).Evidence(), solve(is(1), zeros(len(m)))[0])
		proptest.Equal(t, end.MeanTime, time.Quo(time, ends[0]))
	})
}

func TestWhereAModelSettlesDependsOnItsJumps(t *testing.T) {
	m := model{{to(1, 1, 1), to(3, 3, 1)}, {to(2, 1, 100)}, {to(1, 1, 1)}, {to(0, 0, 1)}}
	start := discrete.Uniform(0, 9).Observe(is(0))
	proptest.Equal(t, proptest.Must(rates.Stationary(t.Context(), start, m.jumps)).String(), "{1: 25/101, 3: 3/4, 2: 1/404} with evidence 1/2")
}

func TestCallbacksAreCalledOnceAndMayReuseWhatTheyReturn(t *testing.T) {
	var asked, jumped []int
	reused := []jump{to(0, 0, 1), to(9, 0, 1)}
	end := proptest.Must(rates.Until(t.Context(), first, func(s int) []jump {
		jumped = append(jumped, s)
		reused[0].To = s + 1
		reused[0].Rate.SetFrac64(1, int64(s+2))
		return reused
	}, func(s int) bool {
		asked = append(asked, s)
		return s == 2
	}))
	proptest.Equal(t, end, rates.Ending[int]{Final: discrete.Certain(2), MeanTime: big.NewRat(5, 1)})
	proptest.Equal(t, [][]int{asked, jumped}, [][]int{{0, 1, 2}, {0, 1}})
	proptest.Equal(t, end.Equal(rates.Ending[int]{Final: end.Final, MeanTime: big.NewRat(4, 1)}), false)
}

func TestEqualNumbersAreOneState(t *testing.T) {
	flip := func(level *big.Rat) []rates.Jump[*big.Rat] {
		return []rates.Jump[*big.Rat]{{To: new(big.Rat).Inv(level), Rate: level}}
	}
	shares := proptest.Must(rates.Stationary(t.Context(), discrete.Certain(big.NewRat(2, 1)), flip))
	proptest.Equal(t, shares.Prob(big.NewRat(1, 2)), big.NewRat(4, 5))
}

func TestBadModels(t *testing.T) {
	var noContext context.Context
	until := func(ctx context.Context, start discrete.Discrete[int], jumps func(int) []jump, done func(int) bool) error {
		_, err := rates.Until(ctx, start, jumps, done)
		return err
	}
	ctx, good := t.Context(), model{{to(1, 1, 1)}}.jumps
	for phrase, err := range map[string]error{
		"ctx is nil":           until(noContext, first, good, is(1)),
		"jumps is nil":         until(ctx, first, nil, is(1)),
		"done is nil":          until(ctx, first, good, nil),
		"start is the zero":    until(ctx, discrete.Discrete[int]{}, good, is(1)),
		"from 0 to 1 is -1/2":  until(ctx, first, model{{to(1, -1, 2)}}.jumps, is(1)),
		"from 0 to 0 is <nil>": until(ctx, first, model{{{}}}.jumps, is(1)),
	} {
		proptest.Fails(t, err, discrete.ErrInvalid, "rates.Until: invalid", phrase)
	}
	_, err := rates.Stationary(ctx, discrete.Certain(0.0), func(float64) []rates.Jump[float64] {
		return []rates.Jump[float64]{{To: math.NaN(), Rate: big.NewRat(1, 1)}}
	})
	proptest.Fails(t, err, discrete.ErrInvalid, "rates.Stationary: invalid", "NaN")

	end, err := rates.Until(ctx, discrete.Impossible[int](), good, is(1))
	proptest.Fails(t, err, discrete.ErrEmpty, "start")
	proptest.Equal(t, end, rates.Ending[int]{Final: discrete.Impossible[int]()})
	proptest.Equal[any](t, proptest.Recovered(func() { rates.Stationary(ctx, first, func(int) []jump { panic("mine") }) }), "mine")
}

func TestCancellationIsNoticedAtEveryStage(t *testing.T) {
	m := model{{to(1, 1, 3)}, {to(0, 2, 1), to(2, 1, 5)}, {to(0, 1, 1)}}
	for name, solve := range map[string]func(context.Context) error{
		"rates.Until: context":      func(ctx context.Context) error { _, err := rates.Until(ctx, first, m.jumps, is(2)); return err },
		"rates.Stationary: context": func(ctx context.Context) error { _, err := rates.Stationary(ctx, first, m.jumps); return err },
	} {
		for checks := 0; ; checks++ {
			ctx := &proptest.Countdown{Context: t.Context(), Checks: checks}
			err := solve(ctx)
			if ctx.Checks >= 0 {
				proptest.Equal(t, err, nil)
				break
			}
			proptest.Fails(t, err, context.Canceled, name)
		}
	}
}

func TestRunawayModels(t *testing.T) {
	one := big.NewRat(1, 1)
	for name, jumps := range map[string]func(int) []jump{
		"a queue with no bound": func(s int) []jump { return []jump{to(s+1, 2, 3), to(max(s-1, 0), int64(s), 1)} },
		"many jumps to one state": func(s int) []jump {
			return slices.Repeat([]jump{{To: s + 1, Rate: one}}, 30)
		},
	} {
		t.Run(name, func(t *testing.T) {
			tier.Slow(t)
			capped.Within(t, 128<<20, func() {
				_, err := rates.Stationary(t.Context(), first, jumps)
				proptest.Fails(t, err, discrete.ErrTooLarge, "rates.Stationary", "GOMEMLIMIT")
			})
		})
	}
}
