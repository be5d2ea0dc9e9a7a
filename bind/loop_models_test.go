//go:build full

package bind_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/odds/odds/bind"
	"github.com/odds/odds/discrete"
	"github.com/odds/odds/internal/testkit/models"
	"github.com/odds/odds/internal/testkit/proptest"
	"github.com/odds/odds/internal/testkit/tier"
)

// A question is a case of testdata/games.json.
type question struct {
	Model, Question string
	Parameters      struct {
		N, K, L, Max, TotalRuns, CrowdSize, Room int
		Attackers, Defenders, Serve0, Serve1     int
		Start, Goal, Least, Num, Den             int
		Reset                                    bool
	}
	Answer *big.Rat
	States int
}

// isSlow picks the cases that take more than a moment.
func (q question) isSlow() bool {
	return q.States > 10_000 || q.Model == "risk" || strings.HasPrefix(q.Model, "grid") && q.Parameters.N > 30
}

func TestPublishedAndIndependentAnswers(t *testing.T) {
	var file struct{ Cases []question }
	proptest.Load(t, "games.json", &file)
	for i, q := range file.Cases {
		t.Run(fmt.Sprint(i, " ", q.Model, " ", q.Question), func(t *testing.T) {
			if q.isSlow() {
				tier.Slow(t)
			}
			proptest.Equal(t, answer(t, q), q.Answer)
		})
	}
}

func answer(t *testing.T, q question) *big.Rat {
	p := q.Parameters
	switch q.Model {
	case "brp":
		return ask(t, q, models.BRP(uint16(p.N), uint16(p.Max)), func(s models.Transfer) bool {
			return map[string]bool{"p1": s.Report != 3, "p2": s.Report == 2, "p4": !s.Heard}[q.Question]
		})
	case "crowds":
		return ask(t, q, models.Crowds(uint8(p.TotalRuns), uint8(p.CrowdSize)), func(c models.Crowd) bool { return c.Seen[0] > 1 })
	case "egl":
		return answerEGL(t, q)
	case "haddad-monmege":
		return ask(t, q, models.HaddadMonmege(p.N), is(-p.N))
	case "herman":
		return ask(t, q, models.Herman(p.N), nil)
	case "herman-all":
		return ask(t, q, models.HermanAll(p.N), nil)
	case "leader_sync":
		c := models.Leader(p.N, p.K)
		return proptest.Must(bind.MeanCost(t.Context(), c.Start, c.Step, c.Done, func(from, _ models.Ring) *big.Rat { return models.OneIf(from.Phase == 0) }))
	case "nand":
		return ask(t, q, models.Nand(uint8(p.N), uint8(p.K)), func(b models.Bundle) bool { return 10*int(b.Ones) < p.N })
	case "knuth-yao":
		return ask(t, q, models.KnuthYao(), is(16))
	case "snakes":
		return ask(t, q, models.Snakes(), nil)
	case "grid":
		return ask(t, q, models.Grid(p.N, 1, 1, 1, 1), func(at [2]int) bool { return at[0] == 0 })
	case "grid-drift":
		return ask(t, q, models.Grid(p.N, 4, 1, 3, 2), func(at [2]int) bool { return at[0] == 0 })
	case "risk":
		return ask(t, q, models.Risk(p.Attackers, p.Defenders), func(armies [2]int) bool { return armies[1] == 0 })
	case "tennis":
		return ask(t, q, models.Tennis([2]int{p.Serve0, p.Serve1}), func(s models.Score) bool { return s.Sets[0] == 3 })
	case "monopoly":
		return longRun(t, models.Monopoly()).ProbOf(func(s [2]int) bool { return fmt.Sprint("square", s[0]) == q.Question })
	case "queue":
		if q.Question == "empty" {
			return longRun(t, models.Queue(p.Room)).Prob(0)
		}
		return discrete.Mean(longRun(t, models.Queue(p.Room)))
	case "tandem":
		return discrete.Mean(bind.Map(longRun(t, models.Tandem(p.Room)), func(s [2]int) int { return s[0] + s[1] }))
	case "consensus":
		return best(t, q, models.Consensus(p.N, p.K, strings.TrimSuffix(q.Question, "_min")))
	case "zeroconf":
		return best(t, q, models.Zeroconf(p.N, uint8(p.K), p.Reset))
	case "pig":
		return best(t, q, models.Pig(p.Goal))
	case "yahtzee":
		return best(t, q, models.Yahtzee(models.YahtzeeScores["five_alike"]))
	case "blackjack":
		return best(t, q, models.Blackjack())
	case "gambler":
		return best(t, q, models.Gambler(p.Start, p.Goal, p.Least, p.Num, p.Den))
	case "lake":
		return best(t, q, models.Lake(models.LakeMap(p.N)))
	}
	t.Fatalf("there is no model %q", q.Model)
	return nil
}

func answerEGL(t *testing.T, q question) *big.Rat {
	length, party := uint8(q.Parameters.L), strings.IndexByte("BA", q.Question[len(q.Question)-1])
	c := models.EGL(uint8(q.Parameters.N), length)
	if strings.HasPrefix(q.Question, "messages") {
		cost := models.EGLMessages(party, length)
		return proptest.Must(bind.MeanCost(t.Context(), c.Start, c.Step, c.Done, func(from, _ models.Signing) *big.Rat { return cost(from) }))
	}
	unfair, done := func(s models.Signing) bool { return s.Knows(party, length) && !s.Knows(1-party, length) }, c.Done
	c.Done = func(s models.Signing) bool { return done(s) || unfair(s) }
	return ask(t, q, c, unfair)
}

// ask returns the mean steps of a loop, or the chance of event at its end.
func ask[S comparable](t *testing.T, q question, c models.Chain[S], event func(S) bool) *big.Rat {
	end := proptest.Must(bind.Until(t.Context(), c.Start, c.Step, c.Done))
	if strings.Contains(q.Question, "steps") {
		return end.MeanSteps
	}
	return end.Final.ProbOf(event)
}

func longRun[S comparable](t *testing.T, c models.Chain[S]) discrete.Discrete[S] {
	return proptest.Must(bind.Stationary(t.Context(), c.Start, c.Step))
}

func best[S, A comparable](t *testing.T, q question, d models.Decision[S, A]) *big.Rat {
	g, solve := d.Game(), bind.Maximize[S, A]
	if strings.HasSuffix(q.Question, "_min") {
		solve = bind.Minimize[S, A]
	}
	if strings.HasPrefix(q.Question, "discounted") {
		g.Discount = big.NewRat(99, 100)
	}
	return proptest.Must(solve(t.Context(), d.Start, g)).Value
}
