package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/odds/odds/continuous"
	"github.com/odds/odds/internal/testkit/posteriors"
)

// The rows beside emcee count calls of the density and not seconds, as the calls are what a
// real model spends its time on, and Python's would be slower than Go's.
var metropolisRows = []row{
	metropolisRow("schools_noncentred", "eight schools"),
	metropolisRow("schools_centred", "eight schools, centred"),
	metropolisRow("banana_0.03", "a banana"),
	metropolisRow("funnel_2", "a funnel in 2 dimensions"),
	metropolisRow("funnel_10", "a funnel in 10 dimensions"),
	metropolisRow("normal_20", "a correlated normal in 20 dimensions"),
	metropolisRow("normal_50", "a correlated normal in 50 dimensions"),
	wideRow("a hierarchical normal model of 34", 5, func() posteriors.Model { return posteriors.Hierarchy(34, 2) }),
	wideRow("a hierarchical normal model of 66", 20, func() posteriors.Model { return posteriors.Hierarchy(66, 2) }),
	wideRow("a hierarchical normal model of 130", 100, func() posteriors.Model { return posteriors.Hierarchy(130, 2) }),
	wideRow("a linear regression of 34", 4, func() posteriors.Model { return posteriors.Regression(34) }),
	wideRow("a linear regression of 66", 18, func() posteriors.Model { return posteriors.Regression(66) }),
	wideRow("a linear regression of 130", 70, func() posteriors.Model { return posteriors.Regression(130) }),
	wideRow("7 angles, with 128 modes", 20, func() posteriors.Model { return posteriors.Angles(7) }),
}

// wideRow times one run with a zero Config but for bounds. Its density is cheap,
// so most of the time is the sampler's own.
func wideRow(title string, seconds time.Duration, model func() posteriors.Model) row {
	return row{"Metropolis, wide: " + title, func(r *race) {
		m, began := model(), time.Now()
		run, err := continuous.MetropolisN(context.Background(), rand.NewPCG(1, 2), m.Log, m.Start, continuous.Config{Lower: m.Lower, Upper: m.Upper})
		r.ops, r.seconds = 1, time.Since(began).Seconds()
		r.check(err == nil, "%v", err)
		for param := range m.Start {
			s := run.Summary(param)
			err := m.CheckMoments(param, s.Mean, s.SD, min(s.BulkESS, s.TailESS))
			r.check(err == nil, "%v", err)
		}
		r.within(seconds * time.Second)
	}}
}

func metropolisRow(name, title string) row {
	return row{"Metropolis, calls for each effective draw: " + title, func(r *race) {
		const peer, target = "emcee, DE move", 2
		c := posterior(r, name)
		ours := callsPerDraw(r, c)
		its, ratio, met := "not run: see -python", "", ""
		answer, _, ok := askPython[struct {
			Rate    float64
			Medians []float64
		}](r, "emcee_rate.py", c)
		if ok {
			for param, median := range answer.Medians {
				lower, upper := quantileOf(c, param, 0.25), quantileOf(c, param, 0.75)
				r.check(lower < median && median < upper, "emcee's median of parameter %d is %v", param, median)
			}
			calls := 1000 / answer.Rate
			its, ratio, met = threeFigures(calls)+" calls", threeFigures(calls/ours), verdict(calls/ours >= target)
		}
		fmt.Printf("| %s | %s calls | %s | %s | %s | %v | %s |\n", r.name, threeFigures(ours), peer, its, ratio, target, met)
	}}
}

func posterior(r *race, name string) posteriors.Case {
	data, err := os.ReadFile("../testdata/posteriors.json")
	r.check(err == nil, "%v", err)
	var file posteriors.File
	err = json.Unmarshal(data, &file)
	r.check(err == nil, "%v", err)
	return file.Cases[slices.IndexFunc(file.Cases, func(c posteriors.Case) bool { return c.Name == name })]
}

func quantileOf(c posteriors.Case, param int, p float64) float64 {
	return c.CDF[param].X[slices.Index(c.CDF[param].P, p)]
}

// callsPerDraw samples the case, checks the draws, and returns the calls that the
// worst parameter took for each effective draw, warm-up included.
func callsPerDraw(r *race, c posteriors.Case) float64 {
	calls, ess, logTarget := 0.0, math.Inf(1), posteriors.Targets[c.Name]
	run, err := continuous.MetropolisN(context.Background(), rand.NewPCG(1, 2), func(x []float64) float64 {
		calls++
		return logTarget(x)
	}, c.Start, continuous.Config{})
	r.check(err == nil, "%v", err)
	for param, cdf := range c.CDF {
		s := run.Summary(param)
		ess = min(ess, s.BulkESS)
		for i, x := range cdf.X {
			err := posteriors.CheckShare(run.Draws(param), min(s.BulkESS, s.TailESS), x, cdf.P[i])
			r.check(err == nil, "parameter %d: %v", param, err)
		}
	}
	return calls / ess
}
